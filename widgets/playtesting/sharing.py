"""A link for other people's devices, with its QR code."""

from playtests import answering
from sessions.people import invitations
from sessions.session import Session
from widgets.core.pages import RECORDER, route_of
from widgets.core.panel import Panel
from widgets.core.qr import qr_code
from widgets.core.visitor import Visitor

_PAGES = {invitations.RECORD: (RECORDER, "invite"), invitations.FEEDBACK: ("play/feedback", "for")}


class SharedLink(Panel):
    template = "playtesting/sharing.html"

    def __init__(self, visitor: Visitor, session: Session, purpose: str, player: str = "") -> None:
        notebook, parameter = _PAGES[purpose]
        self.purpose, self.served, self.on_lan = purpose, bool(visitor.origin), bool(visitor.lan)
        if player:
            token = answering.personal_token(session, player)
        else:
            token = invitations.token_for(session, purpose)
        self.player, self.path = player, f"{route_of(notebook)}?{parameter}={token}"
        self.on_site = visitor.on_site
        self.url = visitor.base_url + self.path
        self.qr_code = qr_code(self.url)
