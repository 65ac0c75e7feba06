"""The rules in force on one page, and forms for a table without a laptop."""

from collections.abc import Hashable

from playtests import feedback
from playtests.design import Design
from sessions.alternating import is_others_turn
from sessions.versions import STANDARD
from widgets.core.bookmarks import current_playtest
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.games.rules_sheet import RulesSheet


class PlaytestPaper(Panel):
    template = "playtesting/paper.html"

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.design = visitor, Design(visitor.log)
        self._chosen = visitor.query.get("version")
        self.refresh()

    def refresh(self) -> Hashable:
        versions, session = self.design.versions(), current_playtest(self.visitor)
        version = versions.get(self._chosen or "") or (session.version if session else STANDARD)
        self.versions = {name: name for name in versions}
        self.aid = RulesSheet(version, self.visitor.log)
        self.actions = feedback.actions_of(version.rules)
        self.alternating = session.versions if session and version in session.versions else ()
        about = self.aid.preface, self.aid.parent, self.alternating
        return version, tuple(versions), self.design.questions, about

    def order(self, deals: int) -> list[tuple[int, str]]:
        """Each deal's number, with the version to deal."""
        versions = self.alternating
        return [(deal + 1, versions[is_others_turn(deal)].name) for deal in range(deals)]

    def choose(self, form: Form) -> None:
        self._chosen = form.choice("version", self.versions)
