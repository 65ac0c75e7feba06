"""The page that searches for better rules, and hands the best to people to play."""

from collections.abc import Hashable
from functools import partial
from typing import Any
from urllib.parse import urlencode

from engine.trinity import ACTIONS, Action
from engine.trinity.rules import MAX_PLAYERS
from playtests.design import Design
from playtests.simulation.judges import JUDGE_WORDS
from playtests.simulation.plans import SWEEPS
from playtests.simulation.running import Runner
from playtests.simulation.searching.goals import GOALS
from playtests.simulation.searching.latest import Offer, keep, kept
from playtests.simulation.searching.search import Search
from playtests.simulation.searching.space import Space
from sessions.store.log import Log
from sessions.versions import Version
from widgets.core.formats import link
from widgets.core.panel import Form, Go, Panel
from widgets.core.visitor import Visitor
from widgets.dashboards.job import Job
from widgets.playtesting.versions import IDEAS


class RulesSearch(Panel):
    template = "lab/search.html"
    ticking = True
    goals, judges = GOALS, JUDGE_WORDS

    def __init__(self, visitor: Visitor) -> None:
        self.log = visitor.log
        self.design, self.job = Design(self.log), Job(self.log)
        self.first_version = visitor.query.get("version")
        self.options = {name: option.label for name, option in SWEEPS.items()}
        self.table_sizes = {size: size for size in range(2, MAX_PLAYERS + 1)}
        self.efforts = {100: "Quick", 300: "Usual", 1000: "Thorough"}
        self.notice = ""
        self._read_at: object = None
        self.refresh()

    def refresh(self) -> Hashable:
        if self._read_at != (edition := self.log.database.version()):
            self._read_at, self.versions = edition, self.design.versions()
            self.found = kept(self.log)
        return self.job.state, self.notice, self._read_at

    @property
    def caption(self) -> str:
        return "searching" if self.job.runner else "Search for better rules"

    @property
    def own_actions(self) -> dict[str, Action]:
        """The designer's own, as last saved, and the kit's ideas."""
        saved = (each for version in self.versions.values() for each in version.rules.actions)
        return IDEAS | {action.name: action for action in saved if not action.is_published}

    @property
    def names(self) -> dict[str, str]:
        return {name: name for name in self.versions}

    @property
    def published(self) -> list[str]:
        return [action.name for action in ACTIONS]

    @property
    def tab_state(self) -> dict[str, str]:
        return self.job.tab_state

    def resume(self, state: Form) -> None:
        self.job.resume(state)

    def start(self, form: Form) -> None:
        base = self.versions[form.choice("base", self.versions)]
        played = {action.name: action for action in base.rules.actions}
        offered = {action.name: action for action in ACTIONS} | self.own_actions | played
        space = Space.of(
            base.rules,
            form.whole("players", "The number of players"),
            [option for option in self.options if form.flag(f"vary {option}")],
            [action for name, action in offered.items() if form.flag(f"action {name}")],
        )
        goals = [goal for goal in GOALS if form.flag(f"goal {goal}")]
        search = Search(
            space, goals, form.whole("effort", "The effort"), form.whole("seed", "The seed")
        )
        self.notice = ""
        self.job.start(partial(self._search, base, search.check()))

    def _search(self, base: Version, search: Search, log: Log, runner: Runner) -> None:
        table = search.run(runner)
        if table.empty:
            self.notice = "Stopped before any version had been tried."
        else:
            keep(log, base, search.space.players, table)

    def saved_as(self, offer: Offer) -> str | None:
        alike = (name for name, each in self.versions.items() if each.rules == offer.version.rules)
        return next(alike, None)

    def save(self, changes: str) -> str:
        return f"“{self._saved(changes)}” is under Versions, ready for a playtest."

    def play(self, changes: str) -> Go:
        return Go(f"{link('play/trinity')}?{urlencode({'version': self._saved(changes)})}")

    def _saved(self, changes: str) -> str:
        """The name of a version with these rules, which is made if there is none."""
        self.refresh()
        if self.found:
            for offer in self.found.offers:
                if offer.changes == changes:
                    return self.design.adopt(offer.version, parent=self.found.base).name
        raise ValueError("A newer search has replaced that one.")

    def change(self, goal: str, row: dict[str, Any]) -> str:
        """The interval of the change in a goal."""
        scale, unit = (100, " pts") if GOALS[goal].is_share else (1, "")
        low, high = (f"{round(scale * row[end], 1) + 0:+.1f}" for end in ("low", "high"))
        return f"{low} to {high}{unit}".replace("-", "−")
