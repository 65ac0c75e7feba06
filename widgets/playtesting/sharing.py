"""A link for other people's devices, with its QR code."""

from sessions.people import invitations
from sessions.session import Session
from widgets.core import network
from widgets.core.pages import RECORDER, route_of
from widgets.core.panel import Panel
from widgets.core.visitor import Visitor, is_served

_PAGES = {invitations.RECORD: (RECORDER, "invite"), invitations.FEEDBACK: ("play/feedback", "for")}


class SharedLink(Panel):
    template = "playtesting/sharing.html"

    def __init__(self, visitor: Visitor, session: Session, purpose: str) -> None:
        notebook, parameter = _PAGES[purpose]
        self.purpose, self.served, self.on_lan = purpose, is_served(), network.is_on_lan()
        self.path = f"{route_of(notebook)}?{parameter}={invitations.token_for(session, purpose)}"
        self.url = network.base_url(visitor) + self.path
        self.qr_code = network.qr_code(self.url)
