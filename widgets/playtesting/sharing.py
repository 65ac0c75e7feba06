"""A link for other people's devices, with its QR code."""

from sessions.people import invitations
from sessions.session import Session
from widgets.core.pages import RECORDER, route_of
from widgets.core.panel import Panel
from widgets.core.qr import qr_code
from widgets.core.visitor import Visitor

_PAGES = {invitations.RECORD: (RECORDER, "invite"), invitations.FEEDBACK: ("play/feedback", "for")}


class SharedLink(Panel):
    template = "playtesting/sharing.html"

    def __init__(self, visitor: Visitor, session: Session, purpose: str) -> None:
        notebook, parameter = _PAGES[purpose]
        self.purpose, self.served, self.on_lan = purpose, bool(visitor.origin), bool(visitor.lan)
        self.path = f"{route_of(notebook)}?{parameter}={invitations.token_for(session, purpose)}"
        self.url = visitor.base_url + self.path
        self.qr_code = qr_code(self.url)
