"""Whose games of Liar's Poker a page shows. Its value is their frames, and follows the log."""

from collections.abc import Hashable

from engine.words import counted
from playtests.exporting.spreadsheet import to_csv
from playtests.exporting.tidy import plain_rows
from playtests.frames.liars import LiarsFrames, TableRows, read_liars
from sessions.store.log import Log, StreamInfo
from widgets.core.formats import day
from widgets.core.panel import Download, Form, Panel
from widgets.core.visitor import Visitor
from widgets.dashboards.filters import in_report
from widgets.dashboards.loading import LogWatcher


def _fingerprint(log: Log) -> Hashable:
    """Changes with any move, and with any name."""
    tables = "SELECT count(*), sum(head) FROM streams WHERE kind = 'liars'"
    names = "SELECT count(*), total(at) FROM personal WHERE key = 'profile'"
    return *log.database.run(tables), *log.database.run(names), len(log.aliases.all())


class LiarsFilters(Panel):
    template = "dashboards/liars_filters.html"
    ticking = True
    key = "filters"

    def __init__(self, visitor: Visitor, given: LiarsFrames | None) -> None:
        self.log, self._given = visitor.log, given
        self.is_live = not in_report.get()
        self._watcher = None if given else LogWatcher(self.log, _fingerprint)
        self._replayed: dict[StreamInfo, TableRows] = {}
        self.address, self._updates = {"class": visitor.query.get("class", "")}, 0
        self._load()

    @property
    def value(self) -> LiarsFrames:
        return self.frames

    @property
    def caption(self) -> str:
        return counted(len(self.frames.claims), "claim")

    def refresh(self) -> Hashable:
        if self._watcher:
            self._watcher.on_change(self._load)
        return self._updates

    def _load(self) -> None:
        self.everything = self._given or read_liars(self.log, self._replayed)
        sessions = self.everything.sessions[::-1]
        groups = sessions[sessions["kind"] != "practice"].to_dict("records")
        titles = {each["session"]: f"{each['name']}, {day(each['date'])}" for each in groups}
        self.options = {"": "Everyone"} | titles
        self.go_to(self.key, Form(self.address))

    def go_to(self, _key: str, address: Form) -> None:
        chosen = address.text("class") if address.text("class") in self.options else ""
        self.address, self.frames = {"class": chosen}, self.everything.where(session=chosen)
        self._updates += 1

    def choose_class(self, form: Form) -> None:
        self.go_to(self.key, form)

    def download_claims(self) -> Download:
        """Yes and no are 1 and 0, so that a spreadsheet can average them."""
        claims = self.frames.anonymous_claims().round({"chance": 6})
        claims = claims.astype(dict.fromkeys(claims.select_dtypes(bool).columns, int))
        return Download("liars-poker-claims.csv", to_csv(list(claims.columns), plain_rows(claims)))
