"""The box in which a code is typed."""

from collections.abc import Hashable

from sessions.classes.arriving import arrive
from sessions.rooms import presence
from sessions.rooms.members import Member, RemovedError
from sessions.store.database import StorageError
from widgets.core.formats import link
from widgets.core.notice import storage_message
from widgets.core.panel import Form, Go, Panel
from widgets.core.visitor import Visitor


class Door(Panel):
    template = "rooms/door.html"

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.refusal = self.unsaved_code = ""
        self._waits_to_be_let_back = False

    @property
    def member(self) -> Member | None:
        return self.visitor.member()

    def refresh(self) -> Hashable:
        member = self.member
        if self._waits_to_be_let_back and member and member.player in member.room.members:
            self.refusal, self._waits_to_be_let_back = "", False
        return member and (member.player, member.room.head)

    def enter(self, code: str) -> None:
        visitor = self.visitor
        self.refusal = self.unsaved_code = ""
        self._waits_to_be_let_back = False
        try:
            arrive(visitor.log, code, visitor.device, visitor.address)
            presence.mark(visitor.log, visitor.device, visitor.notebook)  # before its first ping
        except ValueError as error:
            self.refusal, self._waits_to_be_let_back = str(error), isinstance(error, RemovedError)
        except StorageError as error:
            self.refusal = storage_message(error, visitor)
            self.unsaved_code = code

    def try_again(self) -> Go | None:
        return self.join(Form({"code": self.unsaved_code}))

    def join(self, form: Form) -> Go | None:
        self.enter(form.text("code"))
        return None if self.refusal or self.visitor.notebook != "home" else Go(link("play/room"))
