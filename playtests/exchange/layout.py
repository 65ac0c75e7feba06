"""Finding the table in a grid: its header, which column is which, and the rows that hold data."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from playtests.exchange import headers, values
from playtests.exchange.files import HEADER_WITHIN, Grid, Row, cell_text

Value = TypeVar("Value")
_ABOUT = ("session", "date", "timestamp", "place", "version")
_USED = {
    "deals": (*_ABOUT, "deal", "players", "duration", "winner", "first", "notes"),
    "actions": (
        *_ABOUT,
        "deal",
        "round",
        "seat",
        "action",
        "target",
        "duration",
        "cards",
        "amount",
    ),
    "feedback": (*_ABOUT, "player"),
}
_NEEDED = {"deals": ("deal", "duration"), "actions": ("deal", "action"), "feedback": ()}
_TOTALS = {"total", "totals", "sum", "average", "mean", "median", "grand total"}


class Line(NamedTuple):
    """One row. A column is given by its name or by its place."""

    layout: "Layout"
    number: int
    cells: Row

    @property
    def where(self) -> str:
        return f"{self.layout.grid.name}, row {self.number}"

    def _place(self, column: str | int) -> int:
        return (
            column if isinstance(column, int) else self.layout.places.get(column, len(self.cells))
        )

    def cell(self, column: str | int) -> Any:
        place = self._place(column)
        empty = place >= len(self.cells) or values.is_blank(self.cells[place])
        return None if empty else self.cells[place]

    def read(self, column: str | int, reader: Callable[[Any], Value]) -> Value | None:
        if (cell := self.cell(column)) is None:
            return None
        try:
            return reader(cell)
        except ValueError as error:
            cause = str(error).removesuffix(".")
            raise self.fault(column, f"“{cell_text(cell)[:40]}” {cause}") from None

    def fault(self, column: str | int, cause: str) -> ValueError:
        header = self.layout.header[self._place(column)]
        return ValueError(f"{self.where}, column “{header}”: {cause}.")


class Layout:
    def __init__(self, grid: Grid, top: int, kind: str) -> None:
        self.grid, self.kind = grid, kind
        self.header = [cell_text(cell) for cell in grid.rows[top]]
        self.places = self._find_columns()
        self.require(*_NEEDED[kind])
        self.skipped: list[str] = []
        self.lines = list(self._body(top))

    @classmethod
    def find(cls, grid: Grid) -> "Layout | None":
        """The header is the row, near the top, that has the most columns that we know."""
        rows = grid.rows[:HEADER_WITHIN]
        kinds = {top: kind for top, row in enumerate(rows) if (kind := headers.kind_of(row))}
        top = max(kinds, key=lambda each: headers.likeness(rows[each]), default=None)
        return None if top is None else cls(grid, top, kinds[top])

    def _find_columns(self) -> dict[str, int]:
        texts = [text.lower() for text in self.header]
        named = [headers.column_of(text) for text in self.header]
        if self.kind == "actions" and "seat" not in named:
            named = ["seat" if column == "player" else column for column in named]
        places: dict[str, int] = {}
        for place, (text, column) in enumerate(zip(texts, named, strict=True)):
            is_outranked_synonym = column in texts and column != text
            is_time_of_day = text == "time" and named.count("duration") > 1
            if (
                not column
                or column not in _USED[self.kind]
                or is_outranked_synonym
                or is_time_of_day
            ):
                continue
            if column in places:
                raise ValueError(
                    f"{self.grid.name}: the columns “{self.header[places[column]]}” and "
                    f"“{self.header[place]}” both look like the {column}. Rename or remove one."
                )
            places[column] = place
        return places

    def require(self, *columns: str, remedy: str = "Add one") -> None:
        if missing := [column for column in columns if column not in self.places]:
            raise ValueError(
                f"{self.grid.name} looks like a sheet of {self.kind}, but has no {missing[0]} "
                f"column among: {', '.join(filter(None, self.header))}. {remedy}."
            )

    def _body(self, top: int) -> Iterator[Line]:
        above: dict[int, Any] = {}
        repeated = [self.places[column] for column in ("session", "date") if column in self.places]
        for number, row in enumerate(self.grid.rows[top + 1 :], top + 2):
            line = Line(self, number, [*row, *[None] * (len(self.header) - len(row))])
            texts = [cell_text(cell) for cell in row]
            filled = [text for text in texts if not values.is_blank(text)]
            if not filled or texts == self.header:
                continue
            if line.cell("session") is not None:
                above = {place: line.cell(place) for place in repeated}
            if self._is_an_aside(line, filled):
                self.skipped.append(f"Skipped row {number}: “{filled[0][:40]}”.")
                continue
            if any(texts[len(self.header) :]):
                raise ValueError(
                    f"{line.where}: it has more cells than the header. Put quotation marks round "
                    "any value that holds the separator."
                )
            for place in above if self.kind != "feedback" else ():
                # As in merged cells, a blank playtest repeats the one above, with its date.
                above[place] = line.cells[place] = line.cell(place) or above[place]
            yield line

    def _is_an_aside(self, line: Line, filled: list[str]) -> bool:
        """A heading, a remark or a row of totals."""
        if filled[0].lower().rstrip(":") in _TOTALS and line.cell("date") is None:
            return True
        has_data = self.kind == "feedback" or line.cell("deal") is not None
        return len(filled) == 1 and (filled[0].startswith("#") or not has_data)
