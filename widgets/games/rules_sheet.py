"""A version's rules on one page."""

from sessions.versions import Version, changes
from widgets.core.panel import Panel


class RulesSheet(Panel):
    template = "games/rules_sheet.html"

    def __init__(self, version: Version) -> None:
        self.version, self.changed = version, changes(version.rules)
