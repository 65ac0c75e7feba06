"""The rules in force on one page, and forms for a table without a laptop."""

from playtests import feedback
from playtests.design import Design
from sessions.versions import STANDARD
from widgets.core.bookmarks import chosen_version, current_playtest, version_names
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.games.rules_sheet import RulesSheet


class PlaytestPaper(Panel):
    template = "playtesting/paper.html"
    actions = feedback.ACTIONS

    def __init__(self, visitor: Visitor) -> None:
        session = current_playtest(visitor)
        self.visitor, self.versions = visitor, version_names(visitor)
        self.aid = RulesSheet(session.version if session else STANDARD)
        self.questions = Design(visitor.log).questions

    def choose(self, form: Form) -> None:
        self.aid = RulesSheet(chosen_version(self.visitor, form))
