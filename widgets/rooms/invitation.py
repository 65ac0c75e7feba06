"""What a room's host shows: the code, the link and its QR code."""

from sessions.rooms.room import Room
from widgets.core.pages import route_of
from widgets.core.panel import Form, Panel
from widgets.core.qr import qr_code
from widgets.core.visitor import Visitor


class Invitation(Panel):
    template = "rooms/invitation.html"

    def __init__(self, visitor: Visitor, room: Room) -> None:
        self.visitor, self.room = visitor, room
        self.served = bool(visitor.origin)
        self.projecting = False
        self._use(visitor.base_url)

    def _use(self, base: str) -> None:
        self.base = base
        self.url = f"{base}{route_of('play/room')}?code={self.room.code}"
        self.qr_code = qr_code(self.url)

    @property
    def addresses(self) -> dict[str, str]:
        found = self.visitor.addresses()
        usable = [address.url for address in found] or [self.visitor.origin]
        if self.base not in usable:  # the Wi-Fi changed, or other devices were let in or shut out
            self._use(usable[0])
        return {address.url: f"{address.url} ({address.interface})" for address in found}

    def choose_address(self, form: Form) -> None:
        self._use(form.choice("address", self.addresses))

    def project(self, projecting: bool) -> None:
        self.projecting = projecting
