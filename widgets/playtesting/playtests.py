"""The designer's list of playtests, and the page of one."""

from collections.abc import Hashable

from playtests import feedback
from sessions.people import invitations
from sessions.rooms.room import Room
from sessions.session import EXPERIENCE, Session, playtests_in
from sessions.store.personal import Record
from widgets.core.bookmarks import current_playtest, make_current, start_hosting
from widgets.core.confirm import Confirm
from widgets.core.formats import link
from widgets.core.panel import Form, Go, Panel
from widgets.core.visitor import Visitor
from widgets.playtesting.details import Details, add_players
from widgets.playtesting.sharing import SharedLink


class Playtests(Panel):
    template = "playtesting/playtests.html"
    experiences = EXPERIENCE

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.log, self.confirm = visitor, visitor.log, Confirm()
        session = current_playtest(visitor)
        self.open(session.id if session else None)

    def refresh(self) -> Hashable:
        if self.session and not self.session.exists:
            self.open(None)
        return self.log.database.version()

    def open(self, session: str | None) -> None:
        self.session = Session(self.log, session) if session else None
        self.details = Details(self.visitor, self.open, self.session)
        self.link: SharedLink | None = None

    def choose(self, session: str) -> None:
        make_current(self.visitor, session)
        self.open(session)

    def everything(self) -> list[Session]:
        return playtests_in(self.log)[::-1]

    @property
    def opened(self) -> Session:
        if self.session is None:
            raise ValueError("Open a playtest first.")
        return self.session

    def players(self) -> list[Record]:
        return self.log.personal.find("profile", self.opened.id)

    def respondents(self) -> set[str]:
        return feedback.respondents(self.opened)

    def add_players(self, form: Form) -> None:
        add_players(self.opened, form.text("players"))

    def edit_player(self, player: str, form: Form) -> None:
        self.opened.edit_player(player, form.text("name"), form.text("experience") or None)

    def erase_player(self, player: str) -> None:
        self.log.personal.erase(self.opened.id, player)

    def share(self, purpose: str) -> None:
        is_open = self.link and self.link.purpose == purpose
        self.link = None if is_open else SharedLink(self.visitor, self.opened, purpose)

    def withdraw(self) -> str:
        invitations.withdraw(self.opened, invitations.RECORD)
        self.link = None
        return "That link no longer works."

    def open_room(self) -> Go:
        if not Room.of(self.log, self.opened.id):
            Room.open(self.opened)
        start_hosting(self.visitor, self.opened.id)
        return Go(link("host/rooms"))

    def delete(self, session: str) -> None:
        from playtests.frames.cache import erase_playtests  # it loads pandas

        erase_playtests(self.log, session)
