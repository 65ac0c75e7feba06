"""The dashboard's page on Liar's Poker."""

from collections.abc import Hashable

from playtests.bluffing import questions
from playtests.bluffing.exporting import claims_csv
from playtests.bluffing.frames import TableRows, read_liars
from sessions.store.log import Log, StreamInfo
from widgets.analysis.card import Card, Cards
from widgets.core.panel import Download, Form, Panel

_MOST_PLAYERS = 60


def liars_fingerprint(log: Log) -> Hashable:
    tables = "SELECT count(*), sum(head) FROM streams WHERE kind = 'liars'"
    return tuple(log.database.run(tables)[0])


class LiarsPage(Panel):
    template = "analysis/liars.html"
    most_players = _MOST_PLAYERS

    def __init__(self, log: Log, session: str = "") -> None:
        self.log, self.session = log, session
        self._kept: dict[StreamInfo, TableRows] = {}
        self.update()

    def update(self) -> None:
        self.everything = read_liars(self.log, self._kept)
        groups = self.everything.sessions[::-1]
        groups = groups[groups["kind"] != "practice"]
        titles = (f"{each.name}, {each.date}" for each in groups.itertuples())
        self.options = {"": "Everyone"} | dict(zip(groups["session"], titles, strict=True))
        self._show(self.session if self.session in self.options else "")

    def _show(self, session: str) -> None:
        self.session, self.frames = session, self.everything.where(session=session)
        self.players = questions.by_player(self.frames)
        self.totals = self.players.drop(columns="name").sum().to_dict()
        self.cards = Cards([Card(*each, self.frames) for each in questions.INQUIRIES.items()])

    def choose_group(self, form: Form) -> None:
        self._show(form.choice("group", self.options))

    def download_claims(self) -> Download:
        return Download("liars-poker-claims.csv", claims_csv(self.frames))
