"""A version's rules on one page."""

from engine.trinity import ACTIONS, Action
from playtests.journal import Entry, Journal
from sessions.store.log import Log
from sessions.versions import Version, each_change
from widgets.core.panel import Panel
from widgets.games.narration import on_screen

_PHASES = {
    "cards": "everyone takes one card action",
    "betting": "there is betting",
    "either": "everyone either takes one card action or bets",
}


class RulesSheet(Panel):
    template = "games/rules_sheet.html"

    def __init__(self, version: Version, log: Log | None = None) -> None:
        """The ``log`` gives it the designer's opening words, and its parent."""
        entry = Journal(log)[version.rules] if log else Entry()
        self.preface, self.parent = entry.preface, entry.parent
        self.version, self.changed = version, version.rules.changes()
        self.left_out = [each.name for each in ACTIONS if each.name not in version.rules.named]

    @property
    def a_round(self) -> str:
        return ", and then ".join(_PHASES[phase] for phase in self.version.rules.phases)

    @property
    def news(self) -> list[str]:
        if self.parent is None:
            return []
        return each_change(self.version.rules, self.parent.rules)

    def meaning(self, action: Action) -> str:
        return on_screen(str(action))

    def novelty(self, action: Action) -> str | None:
        if action in ACTIONS:
            return None
        return "changed" if action.is_published else "new"
