"""The designer's list of playtests, and the page of one."""

from collections.abc import Hashable

from sessions.alternating import is_others_turn
from sessions.people import invitations
from sessions.rooms.room import Room
from sessions.session import Session, playtests_in
from widgets.core.bookmarks import current_playtest, make_current, start_hosting
from widgets.core.confirm import Confirm
from widgets.core.formats import link
from widgets.core.panel import Form, Go, Panel
from widgets.core.visitor import Visitor
from widgets.playtesting.details import Details
from widgets.playtesting.merging import Merging
from widgets.playtesting.players import Players
from widgets.playtesting.sharing import SharedLink


class Playtests(Panel):
    template = "playtesting/playtests.html"

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.log = visitor, visitor.log
        self.confirm = Confirm()
        self._was_proposed = "version" in visitor.query  # by a link from the journal
        if self._was_proposed:
            self.open(None)
        else:
            self._open_current()

    @property
    def tab_state(self) -> dict[str, str]:
        """A reload must not propose again a playtest that has been started."""
        return {"playtest": self.session.id} if self.session and self._was_proposed else {}

    def resume(self, state: Form) -> None:
        if self._was_proposed and state.flag("playtest"):
            self._open_current()

    def _open_current(self) -> None:
        session = current_playtest(self.visitor)
        self.open(session.id if session else None)

    def refresh(self) -> Hashable:
        if self.session and not self.session.exists:
            self.open(None)
        if self.session and self.log.aliases.current(self.session.id) != self.session.id:
            self.open(self.log.aliases.current(self.session.id))  # it has been merged into that
        if self.session:
            self.session.refresh()
        return self.log.database.version()

    def open(self, session: str | None) -> None:
        self.session = Session(self.log, session) if session else None
        self.details = Details(self.visitor, self.open, self.session)
        self.players = Players(self.visitor, self.session) if self.session else None
        self.merging = Merging(self.session) if self.session else None
        self.link: SharedLink | None = None

    def choose(self, session: str) -> None:
        make_current(self.visitor, session)
        self.open(session)

    def order(self) -> str:
        return " ".join("AB"[is_others_turn(deal)] for deal in range(12))

    def everything(self) -> list[Session]:
        return playtests_in(self.log)[::-1]

    @property
    def opened(self) -> Session:
        if self.session is None:
            raise ValueError("Open a playtest first.")
        return self.session

    @property
    def shared(self) -> str | None:
        return self.link.purpose if self.link else None

    def share(self, purpose: str) -> None:
        is_open = self.shared == purpose
        self.link = None if is_open else SharedLink(self.visitor, self.opened, purpose)

    def withdraw(self) -> str:
        invitations.withdraw(self.opened, self.shared or invitations.RECORD)
        self.link = None
        return "That link no longer works."

    def open_room(self) -> Go:
        if not Room.of(self.log, self.opened.id):
            Room.open(self.opened)
        start_hosting(self.visitor, self.opened.id)
        return Go(link("host/rooms"))

    def delete(self, session: str) -> None:
        from playtests.erasing import delete_playtest  # it loads pandas

        delete_playtest(self.log, session)
