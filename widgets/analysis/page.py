"""The dashboard's frame: its pages, its filters, and keeping up with the log."""

import time
from collections.abc import Hashable
from datetime import date
from typing import Any

from engine.words import counted
from playtests.analysis.inquiries import PAGES
from playtests.frames.frames import Frames
from playtests.frames.reading import collector_paused, fingerprint, read_frames
from playtests.simulation.made_up import add_example, remove_example
from playtests.simulation.studies import kept_studies
from sessions.session import PEOPLE_SOURCES
from widgets.analysis.charted import Charted
from widgets.analysis.claims import Claims
from widgets.analysis.comparison import Comparison, bodies_to_compare, sides_of
from widgets.analysis.debrief import Debrief, Trials
from widgets.analysis.liars import LiarsPage, liars_fingerprint
from widgets.analysis.report import SOURCES, report
from widgets.analysis.sessions import Sessions
from widgets.core.panel import Download, Form, Panel, toggle_in
from widgets.core.visitor import Visitor

_LEAST_REST_SECONDS = 1.0
_MOST_LISTED, _MOST_CHIPS = 200, 12
LIARS = "Liar’s Poker"


class Dashboard(Panel):
    template = "analysis/page.html"
    ticking = True
    sources = SOURCES
    pages = ("Debrief", *PAGES, "Claims", "Compare", "Sessions", LIARS)
    liars = LIARS

    def __init__(self, visitor: Visitor) -> None:
        self.log, self.page = visitor.log, "Debrief"
        self.trials = Trials(self.log)
        self.compared: tuple[str, ...] = ()
        self.source = (
            visitor.query.get("source", "") if visitor.query.get("source") in SOURCES else ""
        )
        self.filters: dict[str, Any] = {}
        self.body: Panel | None = None
        self._next_look = 0.0
        self._load()
        has_only_liars = self.body is None and not self.source and self.has_liars
        if has_only_liars or visitor.query.get("game") == "liars":
            self.page, self.body = LIARS, LiarsPage(self.log, visitor.query.get("class", ""))

    @property
    def has_liars(self) -> bool:
        return liars_fingerprint(self.log) != (0, None)

    @property
    def value(self) -> Frames:
        return self.frames

    @property
    def gist(self) -> str:
        return f"{self.page}, {SOURCES[self.source]}, {counted(len(self.frames.finished), 'deal')}"

    @property
    def tab_state(self) -> dict[str, str]:
        filters = {name: str(value) for name, value in self.filters.items()}
        group = {"group": self.body.session} if isinstance(self.body, LiarsPage) else {}
        return {"page": self.page, "source": self.source, **filters, **group}

    def resume(self, state: Form) -> None:
        """A filter on something that has since been deleted is dropped."""
        if (source := state.choice("source", SOURCES)) != self.source:
            self.choose_source(source)
        if (page := state.choice("page", self.pages)) != self.page:
            self.page, self.body = page, None
        offered = {name: each for name, each in self.options().items() if state.text(name) in each}
        self._use_filters(state, offered)
        if "," in state.text("session"):
            self._show_playtests(state.text("session").split(","))
        if self.page == LIARS:
            self.body = LiarsPage(self.log, state.text("group"))

    def refresh(self) -> Hashable:
        """A big log is read again less often, so that the page stays free for taps."""
        if (began := time.monotonic()) > self._next_look:
            if self._look() != self._fingerprint:
                self._load()
            self._rest_after(began)
        return self._fingerprint, self.trials.state

    def _look(self) -> Hashable:
        of_liars = liars_fingerprint(self.log) if self.page == LIARS else self.has_liars
        return fingerprint(self.log), of_liars

    def _load(self) -> None:
        began, self._fingerprint = time.monotonic(), self._look()
        source = None if self.source in ("", *PEOPLE_SOURCES) else self.source
        with collector_paused():
            self.everything = read_frames(self.log, source)
            self._show_playtests(self.nights)
        self._rest_after(began)

    def _rest_after(self, began: float) -> None:
        now = time.monotonic()
        self._next_look = now + max(_LEAST_REST_SECONDS, 5 * (now - began))

    def _filter(self) -> None:
        source = self.source if self.source in PEOPLE_SOURCES else None
        filters: dict[str, Any] = self.filters | {"session": self.nights}
        self.frames = self.everything.where(source=source, **filters)
        self._arrange(self.body)

    def _arrange(self, before: Panel | None) -> None:
        """What someone had searched for, chosen or opened survives new data."""
        if isinstance(before, Comparison):
            self.compared = before.chosen
        if isinstance(before, LiarsPage):
            before.update()
        elif self.page == LIARS:
            self.body = LiarsPage(self.log)
        elif self.frames.sessions.empty:
            self.body = None
        elif isinstance(before, Sessions | Debrief):
            before.update(self.frames)
        elif self.page == "Debrief":
            self.body = Debrief(self.frames, self.log, self.trials, self._compare)
        elif self.page == "Sessions":
            self.body = Sessions(self.frames, self.log)
        elif self.page == "Compare":
            self.body = Comparison(sides_of(self._bodies()), self.compared)
        elif self.page == "Claims":
            self.body = Claims(self.frames)
        else:
            self.body = charted = Charted(self.page, self.frames, kept_studies(self.log))
            charted.sought = before.sought if isinstance(before, Charted) else ""

    def _compare(self, *sides: str) -> None:
        self.compared = sides
        self.show("Compare")

    @property
    def nights(self) -> list[str]:
        """The playtests that are chosen, if not all."""
        return [each for each in self.filters.get("session", "").split(",") if each]

    def latest(self) -> dict[str, str]:
        sessions = self.everything.sessions.sort_values("date", kind="stable")[::-1][:_MOST_CHIPS]
        days = sessions["date"].dt.strftime(", %d %b").fillna("").str.replace(", 0", ", ")
        return dict(zip(sessions["session"], sessions["name"] + days, strict=True))

    def toggle_playtest(self, session: str) -> None:
        """With none, all are shown."""
        nights = self.nights if session else []
        if session:
            toggle_in(nights, session)
        self._show_playtests(nights)

    def _show_playtests(self, nights: list[str]) -> None:
        """A merged playtest gives way to the one that took it in, and a deleted one is dropped."""
        known = set(self.everything.sessions["session"].tolist())
        current = dict.fromkeys(map(self.log.aliases.current, nights))
        self.filters["session"] = ",".join(each for each in current if each in known)
        self.filters = {name: value for name, value in self.filters.items() if value}
        self._filter()

    def _bodies(self) -> dict[str, Frames]:
        return bodies_to_compare(self.log, self.frames, self.source, self.filters)

    def options(self) -> dict[str, dict[str, str]]:
        deals, sessions = self.everything.deals, self.everything.sessions[::-1][:_MOST_LISTED]
        days = sessions["date"].dt.strftime(", %Y-%m-%d").fillna("")
        return {
            "version": {"": "All"} | {name: name for name in deals["version"].unique()},
            "players": {"": "Any"}
            | {f"{n:.0f}": f"{n:.0f}" for n in sorted(deals["players"].dropna().unique())},
            "session": {"": "All"}
            | ({self.filters["session"]: f"{len(self.nights)} chosen"} if self.nights[1:] else {})
            | dict(zip(sessions["session"], sessions["name"] + days, strict=True)),
        }

    def show(self, page: str) -> None:
        if isinstance(self.body, Comparison):
            self.compared = self.body.chosen
        self.page = page
        self._arrange(None)

    def choose_source(self, source: str) -> None:
        self.source, self.filters = source, {}
        self._load()

    def set_filters(self, form: Form) -> None:
        if (source := form.choice("source", SOURCES)) != self.source:
            return self.choose_source(source)
        return self._use_filters(form, self.options())

    def _use_filters(self, form: Form, options: dict[str, dict[str, str]]) -> None:
        chosen: dict[str, Any] = {name: form.choice(name, each) for name, each in options.items()}
        chosen["players"] = int(chosen.get("players") or 0)
        chosen |= {
            end: form.text(end) and date.fromisoformat(form.text(end)) for end in ("since", "until")
        }
        self.filters = {name: value for name, value in chosen.items() if value}
        self._filter()

    def show_example(self) -> None:
        add_example(self.log)
        self.choose_source("example")

    def remove_example(self) -> None:
        remove_example(self.log)
        self.choose_source("")

    def download_report(self) -> Download:
        options = self.options()
        scope = [
            SOURCES[self.source],
            *(
                f"{name}: {options.get(name, {}).get(str(v), v)}"
                for name, v in self.filters.items()
            ),
        ]
        name = "made-up-report.html" if self.frames.is_example else "trinity-report.html"
        compared = self.body.chosen if isinstance(self.body, Comparison) else self.compared
        studies = kept_studies(self.log)
        return Download(
            name, report(self.frames, self._bodies(), studies, " · ".join(scope), compared)
        )
