"""The rules in force on one page, and forms for a table without a laptop."""

from collections.abc import Hashable, Sequence
from itertools import chain

from engine.words import listed
from playtests import feedback
from playtests.design import Design
from sessions.alternating import is_others_turn
from sessions.versions import STANDARD, Version
from widgets.core.bookmarks import current_playtest
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.games.rules_sheet import RulesSheet


class PlaytestPaper(Panel):
    template = "playtesting/paper.html"
    rows_on_a_page = 18
    """The tally sheet's two tables share them."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.design = visitor, Design(visitor.log)
        self.chosen = visitor.query.get("version", "")
        """A version's name, or nothing for the playtest's own."""
        self.refresh()

    def refresh(self) -> Hashable:
        versions, session = self.design.versions(), current_playtest(self.visitor)
        usual = session.version if session else STANDARD
        self.version = versions.get(self.chosen, usual)
        self.names = {name: name for name in versions}
        if session and session.other:
            both = listed(version.name for version in session.versions)
            self.names = {"": both} | self.names
        self.played: Sequence[Version] = (self.version,)
        """The chosen version, or both if the playtest alternates it with another."""
        if session and self.version in session.versions:
            self.played = session.versions
        # A version that was asked for by name is printed alone, as its rulebook.
        printed = (self.version,) if self.chosen in versions else self.played
        self.sheets = [RulesSheet(version, self.visitor.log) for version in printed]
        rulebooks = tuple((sheet.version, sheet.preface, sheet.parent) for sheet in self.sheets)
        return rulebooks, self.played, tuple(versions), self.design.questions

    @property
    def actions(self) -> tuple[str, ...]:
        return feedback.actions_in(self.played)

    @property
    def tally(self) -> tuple[list[str], list[list[object]]]:
        """The tally sheet's headings, and the cells that are filled in already."""
        to_fill_in = ["Players", "First", "Duration", "Winner", "Notes"]
        if len(self.played) == 1:
            return ["Deal", *to_fill_in], [[deal + 1] for deal in range(9)]
        order = [self.played[is_others_turn(deal)].name for deal in range(12)]
        return ["Deal", "Version", *to_fill_in], [list(row) for row in enumerate(order, 1)]

    @property
    def how_to_write_actions(self) -> str:
        """Numbers will do only if they mean the same under each version."""
        first, *others = ([action.name for action in each.rules.actions] for each in self.played)
        if any(names != first for names in others):
            return f"Write the action’s name: {', '.join(dict.fromkeys(chain(first, *others)))}."
        numbered = ", ".join(f"{number} {name}" for number, name in enumerate(first, 1))
        return f"Write the action’s name or number: {numbered}."

    def choose(self, form: Form) -> None:
        self.chosen = form.choice("version", self.names)
