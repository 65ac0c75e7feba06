"""On any page, tells the host that a room's member is here, and follows the host's lead."""

from sessions.people import devices
from sessions.rooms import presence
from sessions.rooms.members import Member
from widgets.core.formats import link
from widgets.core.panel import Go
from widgets.core.visitor import Visitor

SEND_LASTS_SECONDS = 3600
"""For how long a Send waits for someone whose page was closed."""
_FOLLOWED = "followed"


class CheckIn:
    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self._heard: dict[str, int] = {}
        """For each room, how many Sends this page has dealt with."""

    def __call__(self) -> Go | None:
        """Called every few seconds while the page is in view."""
        if self.visitor.member():
            presence.mark(self.visitor.log, self.visitor.device, self.visitor.notebook)
        return self.follow()

    def follow(self) -> Go | None:
        """Where the host has sent this page since it last asked, if anywhere."""
        visitor, member = self.visitor, self.visitor.member()
        if member is None:
            return None
        room, player = member
        if visitor.is_on_a_hosts_page or player not in room.members:
            return None
        if room.id not in self._heard:
            self._heard[room.id] = self._heard_before(member)
        send, sent = room.last_send(player, self._heard[room.id]), len(room.sends)
        if send is None:
            return None
        devices.remember(visitor.log, visitor.device, _FOLLOWED, room.session.id, player, sent=sent)
        self._heard[room.id] = sent
        is_there = send.notebook == visitor.notebook and not send.place
        return None if is_there else Go(link(send.notebook, send.place))

    def _heard_before(self, member: Member) -> int:
        log, (room, player) = self.visitor.log, member
        lapsed = sum(log.now() - send.at > SEND_LASTS_SECONDS for send in room.sends)
        record = devices.recall(log, self.visitor.device, _FOLLOWED)
        followed = record.body["sent"] if record and record.player == player else 0
        return max(lapsed, followed, room.sent_before[player])
