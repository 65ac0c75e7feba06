"""A version's rules on one page."""

from engine.trinity import ACTIONS, Action
from sessions.versions import Version
from widgets.core.panel import Panel
from widgets.games.narration import on_screen


class RulesSheet(Panel):
    template = "games/rules_sheet.html"

    def __init__(self, version: Version) -> None:
        self.version, self.changed = version, version.rules.changes()
        self.left_out = [each.name for each in ACTIONS if each.name not in version.rules.named]

    def meaning(self, action: Action) -> str:
        return on_screen(str(action))

    def novelty(self, action: Action) -> str | None:
        if action in ACTIONS:
            return None
        return "changed" if action.is_published else "new"
