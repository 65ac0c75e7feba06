"""A playtest's players: their names, their personal links, and erasing them."""

from playtests import answering, feedback
from sessions.people import invitations
from sessions.session import EXPERIENCE, Session
from sessions.store.personal import Record
from widgets.core.confirm import Confirm
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.playtesting.details import add_players
from widgets.playtesting.sharing import SharedLink


class Players(Panel):
    template = "playtesting/players.html"
    experiences = {"": "Not asked"} | EXPERIENCE

    def __init__(self, visitor: Visitor, session: Session) -> None:
        self.visitor, self.session = visitor, session
        self.confirm = Confirm()
        self.opened: str | None = None
        self.link: SharedLink | None = None

    def profiles(self) -> list[Record]:
        return self.session.log.personal.find("profile", self.session.id)

    def respondents(self) -> set[str]:
        return feedback.respondents(self.session)

    def add_players(self, form: Form) -> None:
        add_players(self.session, form.text("players"))

    def edit_player(self, player: str, form: Form) -> None:
        self.session.edit_player(player, form.text("name"), form.text("experience") or None)

    def toggle_player(self, player: str) -> None:
        self.opened = None if player == self.opened else player
        self.link = None

    def share_with(self, player: str) -> None:
        self.link = SharedLink(self.visitor, self.session, invitations.FEEDBACK, player)

    def release(self, player: str) -> str:
        answering.release(self.session, player)
        self.link = None
        return "That name can answer afresh."

    def others(self, player: str) -> dict[str, str]:
        return {each: name for each, name in self.session.names().items() if each != player}

    def merge_player(self, player: str, form: Form) -> str:
        from playtests.importing.merging import merge_players  # it loads pandas

        kept = form.choice("same", self.others(player))
        merge_players(self.session.log, self.session.id, player, kept)
        return "Merged. You can take it back under In and out."

    def erase_player(self, player: str) -> None:
        feedback.erase_player(self.session, player)
