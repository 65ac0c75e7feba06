"""A link for other people's devices, with its QR code."""

from markupsafe import Markup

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
        self.visitor, self.purpose = visitor, purpose
        self.player = player
        self.served = bool(visitor.origin)
        if player:
            token = answering.personal_token(session, player)
        else:
            token = invitations.token_for(session, purpose)
        self._notebook, self.query = notebook, f"?{parameter}={token}"

    @property
    def url(self) -> str:
        return self.visitor.base_url + route_of(self._notebook) + self.query

    @property
    def qr_code(self) -> Markup:
        return qr_code(self.url)
