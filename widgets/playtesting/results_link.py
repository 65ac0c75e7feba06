"""A read-only link to the results, for a co-designer."""

from collections.abc import Hashable

from markupsafe import Markup

from sessions.people import invitations
from widgets.core.confirm import Confirm
from widgets.core.panel import Panel
from widgets.core.qr import qr_code
from widgets.core.visitor import Visitor


class ResultsLink(Panel):
    template = "playtesting/results_link.html"

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.confirm = visitor, Confirm()

    def refresh(self) -> Hashable:
        return self.value, self.visitor.others_are_let_in

    @property
    def value(self) -> str | None:
        token = invitations.results_token(self.visitor.log)
        return f"{self.visitor.base_url}/results?for={token}" if token else None

    @property
    def qr_code(self) -> Markup:
        return qr_code(self.value or "")

    def share(self) -> None:
        invitations.share_results(self.visitor.log)

    def withdraw(self) -> str:
        invitations.withdraw_results(self.visitor.log)
        return "The link no longer works."
