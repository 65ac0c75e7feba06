"""On any page, tells the host that a room's member is here, and follows the host's lead."""

from engine.languages.catalogues import LANGUAGES
from sessions.rooms import presence
from sessions.rooms.members import Member
from sessions.rooms.room import Room
from widgets.core.formats import link
from widgets.core.pages import is_translated
from widgets.core.panel import Go
from widgets.core.visitor import Visitor

SEND_LASTS_SECONDS = 3600
"""For how long a Send waits for someone whose page was closed."""
_FRESH_SECONDS = 10


class CheckIn:
    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self._heard: dict[str, int] = {}
        """For each room, how many Sends this page has dealt with."""
        self.is_leaving = False
        """Once a page is on its way elsewhere, to open it again would only call it back."""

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
        send = room.last_send(player, self._dealt_with(member))
        if send is None:
            return self._open_again() if self._is_in_another_language(room) else None
        self._heard[room.id] = len(room.sends)
        visitor.log.personal.put(
            room.session.id, player, f"followed/{room.id}", sent=len(room.sends)
        )
        is_there = send.notebook == visitor.notebook and not send.place
        return None if is_there else Go(link(send.notebook, send.place))

    def _open_again(self) -> Go | None:
        was_leaving, self.is_leaving = self.is_leaving, True
        return None if was_leaving else Go(link(self.visitor.notebook))

    def _is_in_another_language(self, room: Room) -> bool:
        """As when someone has just joined. Opened again, the page will be in the room's."""
        visitor = self.visitor
        follows_the_room = is_translated(visitor.notebook) and not visitor.has_chosen_language
        return follows_the_room and room.language in LANGUAGES.keys() - {visitor.language}

    def _dealt_with(self, member: Member) -> int:
        """How many of the room's Sends are past: followed in any tab or device, or too old."""
        log, (room, player) = self.visitor.log, member
        if self._heard.get(room.id) == len(room.sends):
            return len(room.sends)
        ages = [log.now() - send.at for send in room.sends]
        followed = log.personal.get(room.session.id, player, f"followed/{room.id}").get("sent", 0)
        if room.id in self._heard:  # pages that are open side by side all follow a fresh Send
            followed = min(followed, sum(age > _FRESH_SECONDS for age in ages))
        lapsed = sum(age > SEND_LASTS_SECONDS for age in ages)
        past = max(self._heard.get(room.id, 0), followed, lapsed, room.sent_before[player])
        self._heard[room.id] = past
        return int(past)
