"""The box in which a code is typed."""

from sessions.rooms.members import Member, enter
from widgets.core.formats import link
from widgets.core.panel import Form, Go, Panel
from widgets.core.visitor import Visitor


class Door(Panel):
    template = "rooms/door.html"

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.member: Member | None = visitor.member()
        self.refusal = ""

    def enter(self, code: str) -> None:
        visitor = self.visitor
        try:
            self.member, self.refusal = (
                enter(visitor.log, code, visitor.device, visitor.address),
                "",
            )
        except ValueError as error:
            self.refusal = str(error)

    def join(self, form: Form) -> Go | None:
        self.enter(form.text("code"))
        return None if self.refusal or self.visitor.notebook != "home" else Go(link("play/room"))
