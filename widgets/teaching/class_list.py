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

MOST_BYTES = 1_000_000


def read_list(name: str, content: bytes, encoding: str | None = None) -> list[roster.Entry]:
    """From CSV, a workbook's first sheet with anything in it, or plain lines."""
    from playtests.exchange.cells import Allowance, cell_text
    from playtests.exchange.files import grids  # it loads chardet, which students never need

    if len(content) > MOST_BYTES:
        raise ValueError(f"{name} is too big for a class list: the limit is 1 MB.")

    def texts(row: list[object]) -> list[str]:
        return [cell_text(cell) for cell in row]

    def likeness(row: list[object]) -> float:
        return len(roster.columns_in(texts(row))) + min(len(row), 2) / 10

    sheets = grids(name, content, encoding, likeness, Allowance())
    sheet = next((each for each in sheets if any(each.rows)), None)
    separator = ", " if sheet and sheet.form.endswith("commas") else " "  # as in "North, Zoe"
    return roster.entries_in([texts(row) for row in sheet.rows] if sheet else [], separator)


class ClassList(Panel):
    template = "teaching/class_list.html"
    most_bytes = MOST_BYTES

    def __init__(self, visitor: Visitor, room: Room, back: Callable[[], None]) -> None:
        self.visitor, self.room, self.back = visitor, room, back
        self.entries: list[roster.Entry] = []
        self._codes: dict[str, Markup] = {}

    @property
    def address(self) -> str:
        return self.visitor.base_url + route_of("play/room")

    def paste(self, form: Form) -> None:
        self.entries = read_list("The list", form.text("list").encode(errors="replace"), "utf-8")

    def upload(self, form: Form) -> None:
        for name, content in form.files()[:1]:
            self.entries = read_list(name, content)

    @property
    def matches(self) -> list[str | None]:
        return roster.matches(self.room, self.entries)

    def cancel(self) -> None:
        self.entries = []

    def enrol(self) -> str:
        roster.enrol(self.room, self.entries)
        count, self.entries = len(self.entries), []
        return f"{counted(count, 'student')} can now have a slip."

    @property
    def members(self) -> list[Member]:
        """One slip for each student, however many rows they have."""
        everyone = one_row_each(self.room)
        return sorted(everyone, key=lambda member: (member.note or member.name).casefold())

    def qr_code(self, code: str) -> Markup:
        if code not in self._codes:
            self._codes[code] = qr_code(f"{self.address}?code={code}")
        return self._codes[code]
