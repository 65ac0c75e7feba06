"""The rules in force on one page, and forms for a table without a laptop."""

from collections.abc import Hashable

from playtests import feedback
from playtests.design import Design
from sessions.versions import STANDARD
from widgets.core.bookmarks import current_playtest
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.games.rules_sheet import RulesSheet


class PlaytestPaper(Panel):
    template = "playtesting/paper.html"

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.design = visitor, Design(visitor.log)
        self._chosen: str | None = None
        self.refresh()

    def refresh(self) -> Hashable:
        versions, session = self.design.versions(), current_playtest(self.visitor)
        version = versions.get(self._chosen or "") or (session.version if session else STANDARD)
        self.versions, self.aid = {name: name for name in versions}, RulesSheet(version)
        self.actions = feedback.actions_of(version.rules)
        return version, tuple(versions), self.design.questions

    def choose(self, form: Form) -> None:
        self._chosen = form.choice("version", self.versions)
