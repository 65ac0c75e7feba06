"""The dashboard's frame: its pages, its filters, and keeping up with the log."""

import time
from collections.abc import Hashable
from datetime import date
from typing import Any

from engine.words import counted
from playtests.analysis.inquiries import PAGES
from playtests.frames.frames import Frames
from playtests.frames.reading import fingerprint, read_frames
from playtests.simulation.made_up import add_example, remove_example
from sessions.session import PEOPLE_SOURCES
from widgets.analysis.charted import Charted
from widgets.analysis.comparison import Comparison, bodies_to_compare, sides_of
from widgets.analysis.overview import Overview
from widgets.analysis.report import SOURCES, report
from widgets.analysis.sessions import Sessions
from widgets.core.panel import Download, Form, Panel
from widgets.core.visitor import Visitor

_LEAST_REST_SECONDS = 1.0
_MOST_LISTED = 200


class Dashboard(Panel):
    template = "analysis/page.html"
    ticking = True
    sources = SOURCES
    pages = ("Overview", *PAGES, "Compare", "Sessions")

    def __init__(self, visitor: Visitor) -> None:
        self.log, self.page = visitor.log, "Overview"
        self.source = (
            visitor.query.get("source", "") if visitor.query.get("source") in SOURCES else ""
        )
        self.filters: dict[str, Any] = {}
        self.body: Panel | None = None
        self._next_look = 0.0
        self._load()

    @property
    def value(self) -> Frames:
        return self.frames

    @property
    def gist(self) -> str:
        return f"{self.page}, {SOURCES[self.source]}, {counted(len(self.frames.finished), 'deal')}"

    @property
    def tab_state(self) -> dict[str, str]:
        filters = {name: str(value) for name, value in self.filters.items()}
        return {"page": self.page, "source": self.source, **filters}

    def resume(self, state: Form) -> None:
        """A filter on something that has since been deleted is dropped."""
        if (source := state.choice("source", SOURCES)) != self.source:
            self.choose_source(source)
        if (page := state.choice("page", self.pages)) != self.page:
            self.page, self.body = page, None
        offered = {name: each for name, each in self.options().items() if state.text(name) in each}
        self._use_filters(state, offered)

    def refresh(self) -> Hashable:
        """A big log is read again less often, so that the page stays free for taps."""
        if (began := time.monotonic()) > self._next_look:
            if fingerprint(self.log) != self._fingerprint:
                self._load()
            self._rest_after(began)
        return self._fingerprint

    def _load(self) -> None:
        began, self._fingerprint = time.monotonic(), fingerprint(self.log)
        self.everything = read_frames(
            self.log, None if self.source in ("", *PEOPLE_SOURCES) else self.source
        )
        self._filter()
        self._rest_after(began)

    def _rest_after(self, began: float) -> None:
        now = time.monotonic()
        self._next_look = now + max(_LEAST_REST_SECONDS, 5 * (now - began))

    def _filter(self) -> None:
        source = self.source if self.source in PEOPLE_SOURCES else None
        self.frames = self.everything.where(source=source, **self.filters)
        self._arrange(self.body)

    def _arrange(self, before: Panel | None) -> None:
        """What someone had searched for, chosen or opened survives new data."""
        if self.frames.sessions.empty:
            self.body = None
        elif isinstance(before, Sessions):
            before.update(self.frames)
        elif self.page == "Sessions":
            self.body = Sessions(self.frames, self.log)
        elif self.page == "Compare":
            chosen = before.chosen if isinstance(before, Comparison) else ()
            self.body = Comparison(sides_of(self._bodies()), chosen)
        elif self.page == "Overview":
            self.body = Overview(self.frames)
        else:
            self.body = charted = Charted(self.page, self.frames)
            charted.sought = before.sought if isinstance(before, Charted) else ""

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
            | dict(zip(sessions["session"], sessions["name"] + days, strict=True)),
        }

    def show(self, page: str) -> None:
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
        return Download(name, report(self.frames, self._bodies(), " · ".join(scope)))
