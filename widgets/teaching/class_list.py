"""Taking in a class list, and printing each student's slip."""

from collections.abc import Callable

from markupsafe import Markup

from engine.words import counted
from sessions.classes import roster
from sessions.classes.joining import one_row_each
from sessions.rooms.members import Member
from sessions.rooms.room import Room
from widgets.core.pages import route_of
from widgets.core.panel import Form, Panel
from widgets.core.qr import qr_code
from widgets.core.visitor import Visitor
from widgets.teaching.list_file import MOST_BYTES, ListFile


class ClassList(Panel):
    template = "teaching/class_list.html"
    most_bytes = MOST_BYTES

    def __init__(self, visitor: Visitor, room: Room, back: Callable[[], None]) -> None:
        self.visitor = visitor
        self.room = room
        self.back = back
        self.file: ListFile | None = None
        self._codes: dict[str, Markup] = {}

    @property
    def address(self) -> str:
        return self.visitor.base_url + route_of("play/room")

    def paste(self, form: Form) -> None:
        self.file = ListFile("The list", form.text("list").encode(errors="replace"), "utf-8")

    def upload(self, form: Form) -> None:
        if files := form.files():
            self.file = ListFile(*files[0])

    def entries(self, file: ListFile) -> tuple[list[roster.Entry], str]:
        """The students on it, or else what is wrong with it."""
        try:
            return file.read.checked_entries(), ""
        except ValueError as error:
            return [], str(error)

    def matches(self, entries: list[roster.Entry]) -> list[str | None]:
        return roster.matches(self.room, entries)

    def cancel(self) -> None:
        self.file = None

    def enrol(self) -> str:
        entries = self.file.read.checked_entries() if self.file else []
        roster.enrol(self.room, entries)
        self.file = None
        return f"{counted(len(entries), 'student')} can now have a slip."

    @property
    def members(self) -> list[Member]:
        """One slip for each student, however many rows they have."""
        everyone = one_row_each(self.room)
        return sorted(everyone, key=lambda member: (member.note or member.name).casefold())

    def qr_code(self, code: str) -> Markup:
        if code not in self._codes:
            self._codes[code] = qr_code(f"{self.address}?code={code}")
        return self._codes[code]
