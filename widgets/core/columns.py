"""How each column of a table is read, for the user to check and change."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from sessions.sheets.kinds import LEFT_OUT, Kind
from widgets.core.panel import Form, Panel

if TYPE_CHECKING:  # the reader loads libraries that students' pages never need
    from sessions.sheets.columns import Column
    from sessions.sheets.table import Preview

ENCODINGS = {
    "": "Work it out",
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "mac-roman": "Western European, old Mac",
    "cp850": "Western European, DOS",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}


class Menu(NamedTuple):
    name: str
    label: str
    options: Mapping[str, str]
    current: str


class Columns(Panel):
    template = "core/columns.html"

    def __init__(
        self,
        key: int,
        preview: "Preview",
        roles: Mapping[str, str],
        choose: Callable[[int, Kind], None],
    ) -> None:
        """``key`` tells it from the other tables on its page. ``choose`` gets a column's place."""
        self.key, self.preview, self._choose = key, preview, choose
        self.roles = {**roles, LEFT_OUT: "Leave it out"}

    def columns(self, folded: bool) -> list[tuple[int, "Column"]]:
        """Those that are surely of no use are folded away, or they would bury the others."""

        def is_folded(column: "Column") -> bool:
            is_settled = bool(column.note) and not (column.is_chosen or column.is_unsure)
            return column.role == LEFT_OUT and is_settled

        used = [
            each for each in enumerate(self.preview.columns) if each[1].heading or each[1].cells
        ]
        return [(place, column) for place, column in used if is_folded(column) == folded]

    def menus(self, column: "Column") -> list[Menu]:
        return [Menu("role", "What “{}” is", self.roles, column.role)]

    def kind_in(self, form: Form, column: "Column") -> Kind:
        return Kind(form.choice("role", self.roles))

    def set_kind(self, key: int, place: int, form: Form) -> None:
        self._choose(place, self.kind_in(form, self.preview.columns[place]))
