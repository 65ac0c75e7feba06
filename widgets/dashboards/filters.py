"""Which play a dashboard shows. Its value is the frames as filtered, and follows the log."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from contextvars import ContextVar
from datetime import date

from engine.words import counted, listed
from playtests.frames.frames import Frames
from playtests.frames.reading import fingerprint
from playtests.simulation.example import add_example, remove_example
from sessions.session import PEOPLE_SOURCES
from widgets.core.formats import day
from widgets.core.panel import Download, Form, Panel, toggle_in
from widgets.core.visitor import Visitor
from widgets.dashboards.loading import LogWatcher, frames_in

in_report: ContextVar[bool] = ContextVar("in a report", default=False)
SOURCES = {
    "": "People’s play",
    "screen": "On screens",
    "table": "At real tables",
    "sheet": "From sheets",
    "simulation": "Simulations",
    "example": "Made-up example",
}
_NAMES = ("source", "version", "players", "session", "since", "until", "pool")
_MOST_BUTTONS = 12
"""The latest playtests each have a button, and older ones are in a list."""
_MOST_LISTED = 200
_MOST_NAMED = 4
"""In the line that says what is shown."""


class Filters(Panel):
    template = "dashboards/filters.html"
    ticking = True
    key = "filters"

    def __init__(
        self,
        visitor: Visitor,
        given: Frames | None,
        make_report: Callable[[Frames | None, dict[str, str]], bytes],
    ) -> None:
        """With frames ``given``, it narrows those and leaves the log alone."""
        self.log, self.given = visitor.log, given
        self._make_report = make_report
        self.is_live = not in_report.get()
        self.sources = {"": "These frames"} if given else SOURCES
        self._watcher = None if given else LogWatcher(self.log, fingerprint)
        self.address = dict.fromkeys(_NAMES, "")
        """Each filter as the page's address has it. Playtests are separated by commas."""
        self._updates = 0
        self._choose(Form(visitor.query), reload=True)

    @property
    def value(self) -> Frames:
        return self.frames

    @property
    def caption(self) -> str:
        return f"{self.sources[self.source]}, {counted(len(self.frames.finished), 'deal')}"

    @property
    def source(self) -> str:
        return self.address["source"]

    @property
    def playtests(self) -> list[str]:
        """Those that are chosen, if not all."""
        return [each for each in self.address["session"].split(",") if each]

    @property
    def is_filtered(self) -> bool:
        return any(value for name, value in self.address.items() if name not in ("source", "pool"))

    def refresh(self) -> Hashable:
        if self._watcher:
            self._watcher.on_change(lambda: self._change(reload=True))
        return self._updates

    def _change(self, reload: bool = False, **changes: str) -> None:
        self._choose(Form(self.address | changes), reload)

    def _choose(self, wanted: Form, reload: bool = False) -> None:
        """A filter on something that is not there, or has since been deleted, is dropped."""
        source = wanted.text("source") if wanted.text("source") in self.sources else ""
        if reload or source != self.source:
            self.everything = self.given or frames_in(self.log, source)
        self.address = dict.fromkeys(_NAMES, "") | {"source": source}
        for name, options in self.options().items():
            if wanted.text(name) in options:
                self.address[name] = wanted.text(name)
        self.address["session"] = self._known_playtests(wanted.text("session"))
        for end in ("since", "until"):
            self.address[end] = _as_a_day(wanted.text(end))
        self.unpooled = self.frames = self._narrowed()
        if wanted.flag("pool"):
            self.address["pool"], self.frames = "yes", self.unpooled.pooled()
        self._updates += 1

    def _known_playtests(self, ids: str) -> str:
        """One that has been merged stands for the playtest that it is now part of."""
        known = set(self.everything.sessions["session"].tolist())
        current = dict.fromkeys(map(self.log.aliases.current, ids.split(",")))
        return ",".join(each for each in current if each in known)

    def _narrowed(self) -> Frames:
        chosen = self.address
        return self.everything.where(
            source=self.source if self.source in PEOPLE_SOURCES else None,
            version=chosen["version"],
            players=int(chosen["players"] or 0),
            since=chosen["since"],
            until=chosen["until"],
            session=self.playtests,
        )

    def options(self) -> dict[str, dict[str, str]]:
        sizes = [
            f"{size:.0f}" for size in sorted(self.everything.deals["players"].dropna().unique())
        ]
        return {
            "version": {"": "Each one"} | {name: name for name in self.everything.versions},
            "players": {"": "Any number"} | {size: size for size in sizes},
        }

    def _titles(self, frames: Frames, most: int) -> dict[str, str]:
        """The latest playtests."""
        sessions = frames.sessions.sort_values("date", kind="stable", na_position="first")
        rows = sessions[["session", "name", "date", "place"]][::-1][:most].to_numpy()
        if frames.is_simulation:
            versions = sessions.set_index("session")["version"]
            return {id_: f"{name}, {versions[id_]}, {place}" for id_, name, _, place in rows}
        return {id_: f"{name}, {day(held)}" for id_, name, held, _ in rows}

    def playtest_buttons(self) -> dict[str, str]:
        chosen = self.everything.where(session=self.playtests) if self.playtests else None
        older = self._titles(chosen, _MOST_LISTED) if chosen else {}
        return self._titles(self.everything, _MOST_BUTTONS) | older

    def older_playtests(self) -> dict[str, str]:
        buttons = self.playtest_buttons()
        listed_too = self._titles(self.everything, _MOST_LISTED).items()
        return {playtest: title for playtest, title in listed_too if playtest not in buttons}

    def in_words(self) -> str:
        """What is shown."""
        chosen = self.address
        parts = [] if self.given else [self.sources[self.source]]
        if chosen["version"]:
            parts.append(chosen["version"])
        if chosen["players"]:
            parts.append(f"{chosen['players']} players")
        for end, word in (("since", "from"), ("until", "to")):
            if chosen[end]:
                parts.append(f"{word} {day(date.fromisoformat(chosen[end]))}")
        if chosen["pool"]:
            parts.append("versions pooled")
        parts.append(
            f"{counted(len(self.frames.finished), 'deal')} in {self._playtests_in_words()}"
        )
        return " · ".join(parts)

    def _playtests_in_words(self) -> str:
        """A page names a few that were chosen. A report names all, if there are not too many."""
        frames = self.frames
        if self.is_live:
            most = _MOST_NAMED if self.playtests else 0
        else:
            most = _MOST_LISTED if self.playtests else _MOST_BUTTONS
        if 0 < len(frames.sessions) <= most:
            return listed(f"“{title}”" for title in reversed(self._titles(frames, most).values()))
        return counted(len(frames.sessions), "run" if frames.is_simulation else "playtest")

    def go_to(self, _key: str, address: Form) -> None:
        self._choose(address)

    def set_filters(self, form: Form) -> None:
        if form.text("source") != self.source:
            return self.show_all(form.text("source"))
        typed = {name: form.text(name) for name in _NAMES if name != "session"}
        return self._change(False, **typed, session=",".join([*self.playtests, form.text("older")]))

    def toggle_playtest(self, playtest: str) -> None:
        """With none chosen, all are shown."""
        chosen = self.playtests if playtest else []
        toggle_in(chosen, playtest)
        self._change(session=",".join(chosen))

    def show_all(self, source: str) -> None:
        self._choose(Form({"source": source}), reload=True)

    def show_example(self) -> None:
        add_example(self.log)
        self.show_all("example")

    def remove_example(self) -> None:
        remove_example(self.log)
        self.show_all("")

    def download_report(self) -> Download:
        name = "made-up-report.html" if self.frames.is_example else "trinity-report.html"
        return Download(name, self._make_report(self.given, self.address))


def _as_a_day(text: str) -> str:
    with suppress(ValueError):
        return date.fromisoformat(text).isoformat()
    return ""
