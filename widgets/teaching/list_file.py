"""A class list or a gradebook that the teacher has chosen, and how it is read."""

from typing import TYPE_CHECKING

from sessions.sheets.kinds import Kind
from widgets.core.columns import ENCODINGS, Columns
from widgets.core.panel import Form, Panel

if TYPE_CHECKING:  # the reader loads libraries that students' pages never need
    from sessions.classes.class_lists import ClassTable

MOST_BYTES = 1_000_000
_MOST_HEADER_ROW = 10


class ListFile(Panel):
    template = "teaching/list_file.html"
    encodings = ENCODINGS
    header_rows = {"": "Work it out", "0": "It has none"} | {
        str(row): f"Row {row}" for row in range(1, _MOST_HEADER_ROW + 1)
    }

    def __init__(self, name: str, content: bytes, encoding: str = "") -> None:
        self.name = name
        self.content = content
        self.is_pasted = bool(encoding)
        self.encoding, self.header_row = encoding, ""
        self._chosen: dict[int, Kind] = {}
        self.read = self._read()

    def _read(self) -> "ClassTable":
        from sessions.classes.class_lists import read_list
        from sessions.sheets.header import header_range

        header = header_range(self.header_row) if self.header_row else None
        return read_list(self.name, self.content, self.encoding or None, header, self._chosen)

    @property
    def columns(self) -> Columns:
        from sessions.classes.list_columns import ROLES

        return Columns(0, self.read.table.preview(), ROLES, self._choose)

    @property
    def is_encoding_a_guess(self) -> bool:
        return not self.encoding and self.read.is_in_a_code_page

    @property
    def needs_a_look(self) -> bool:
        is_changed = self._chosen or self.header_row or (self.encoding and not self.is_pasted)
        is_unsure = any(each.is_unsure for each in self.read.table.columns)
        return bool(is_changed) or is_unsure or self.is_encoding_a_guess

    def _choose(self, place: int, kind: Kind) -> None:
        if kind.role == "id":  # there is only one
            self._chosen = {at: each for at, each in self._chosen.items() if each.role != "id"}
        self._chosen[place] = kind
        self.read = self._read()

    def read_as(self, form: Form) -> None:
        before = self.encoding
        self.header_row = form.choice("header", self.header_rows)
        if not self.is_pasted:
            self.encoding = form.choice("encoding", ENCODINGS)
        try:
            self.read = self._read()
        except ValueError:
            self.encoding = before
            raise ValueError("The file is not in that encoding.") from None
