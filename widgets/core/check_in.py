"""On any page, tells the host that a room's member is here, and follows the host's lead."""

from sessions.rooms import presence
from sessions.rooms.members import Member
from widgets.core.formats import link
from widgets.core.panel import Go
from widgets.core.visitor import Visitor


class CheckIn:
    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self._member: Member | None = None
        self._sent = 0
        self._find_member()

    def _find_member(self) -> None:
        self._member = self.visitor.member()
        self._sent = len(self._member.room.sent_to) if self._member else 0

    def __call__(self) -> Go | None:
        """Called every few seconds while the page is in view."""
        if self._member is None:
            self._find_member()
        if self._member is None:
            return None
        visitor, room = self.visitor, self._member.room
        presence.mark(visitor.log, visitor.device, visitor.notebook)
        room.refresh()
        hosting = visitor.notebook.startswith("host/")
        if len(room.sent_to) == self._sent or hosting or self._member.player not in room.members:
            return None
        return None if room.sent_to[-1] == visitor.notebook else Go(link(room.sent_to[-1]))
