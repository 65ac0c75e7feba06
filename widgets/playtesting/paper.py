"""The rules in force on one page, and forms for a table without a laptop."""

from playtests import feedback
from playtests.design import Design
from playtests.versions import STANDARD, Version, changes
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.playtesting.current import chosen_version, current_playtest, version_names


class RulesAid(Panel):
    template = "playtesting/aid.html"

    def __init__(self, version: Version) -> None:
        self.version, self.changed = version, changes(version.rules)


class PlaytestPaper(Panel):
    template = "playtesting/paper.html"
    actions = feedback.ACTIONS

    def __init__(self, visitor: Visitor) -> None:
        session = current_playtest(visitor)
        self.visitor, self.versions = visitor, version_names(visitor)
        self.aid = RulesAid(session.version if session else STANDARD)
        self.questions = Design(visitor.log).questions

    def choose(self, form: Form) -> None:
        self.aid = RulesAid(chosen_version(self.visitor, form))
