"""The table in a grid: its columns, and the rows that hold data."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import compress, zip_longest
from typing import Any, NamedTuple

from sessions.sheets.cells import Grid, cell_text, without_addresses
from sessions.sheets.columns import Column
from sessions.sheets.header import columns_under
from sessions.sheets.kinds import LEFT_OUT, Kind
from sessions.sheets.limits import Allowance
from sessions.sheets.shapes import Shape, shape_of

_BLANKS = {"", "-", "--", "–", "—", "?", "n/a", "n.a.", "na", "#n/a", "null", "nan", "unknown"}
_TOTALS = {"total", "totals", "sum", "average", "mean", "median", "grand total"}
_REMARKS = ("#", "```")
_MOST_LISTED = 10


class Preview(NamedTuple):
    """How one table was understood. Its columns hold only a few cells, as samples."""

    name: str
    holds: str
    rows: int
    layout: str
    columns: list[Column]


class Table:
    def __init__(self, grid: Grid, header: range, allowance: Allowance) -> None:
        """Blank rows, repeated headings, remarks and totals are left out."""
        self.grid = grid
        self.name = grid.name
        self.header = header
        self.holds = ""
        """Such as ``deals`` or ``students``, once that is known."""
        self.columns = columns_under(grid.rows[header.start : header.stop])
        self._headed = len(self.columns)
        body = grid.rows[header.stop :]
        self.numbers = [number for number, row in enumerate(body, header.stop + 1) if row]
        """Of each row in the file, from 1."""
        rows = list(filter(None, body))
        width = max([self._headed, *map(len, rows)])
        allowance.spend(grid.name, 0, width * len(rows) - sum(map(len, rows)))
        self.columns += [Column("", []) for _ in range(width - self._headed)]
        for column, cells in zip_longest(self.columns, zip_longest(*rows)):
            if column:
                column.cells = _tidied(cells or [None] * len(rows))

        self._skipped: dict[int, str] = {}
        headings = tuple(_tidied(grid.rows[header.start])) if header else ()
        empty, headings = (None,) * width, headings + (None,) * (width - len(headings))
        self.keep([row not in (empty, headings) for row in self.rows()])
        self.skip([None in row and _total_or_remark(row) for row in self.rows()])

    def rows(self) -> Iterable[tuple[Any, ...]]:
        return zip(*(column.cells for column in self.columns), strict=True)

    def having(self, *roles: str) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    @property
    def undecided(self) -> list[Column]:
        return [column for column in self.columns if column.kind is None]

    def start_deciding(self, chosen: Mapping[int, Kind]) -> None:
        """The user's choices, by place, stand. Contact details are left out."""
        for place, column in enumerate(self.columns):
            if place in chosen:
                column.kind, column.is_chosen = chosen[place], True
            elif column.holds_contact_details:
                column.decide(LEFT_OUT, "Addresses and contact details are not stored.")

    def keep(self, wanted: Sequence[bool]) -> None:
        if not all(wanted):
            self.numbers = list(compress(self.numbers, wanted))
            for column in self.columns:
                column.refill(list(compress(column.cells, wanted)))

    def skip(self, reasons: Sequence[object]) -> None:
        """Leave out each row that has a reason, and say so in ``remarks``."""
        for number, reason in compress(zip(self.numbers, reasons, strict=True), reasons):
            self._skipped[number] = without_addresses(str(reason))[:40]
        self.keep([not reason for reason in reasons])

    @property
    def remarks(self) -> list[str]:
        lines = [f"Skipped row {row}: “{reason}”." for row, reason in sorted(self._skipped.items())]
        more = len(lines) - _MOST_LISTED
        return lines[:_MOST_LISTED] + ([f"Skipped {more:,} more."] if more > 0 else [])

    def refuse_spilt_rows(self) -> None:
        """In a CSV file, a separator that was not quoted pushes cells past the last heading."""
        if not self.grid.separator:
            return
        for column in self.columns[self._headed :]:
            if number := next(compress(self.numbers, column.cells), None):
                raise ValueError(
                    f"{self.name}, row {number}: it has more cells than the header. Put "
                    "quotation marks round any value that holds the separator."
                )

    def fill_down(self, lead: Column, followers: Iterable[Column]) -> None:
        """As in merged cells, a blank repeats the cell above, and so do blanks beside it."""
        blanks = [row for row, cell in enumerate(lead.cells) if row and not cell]
        if not blanks:
            return
        for column in (lead, *followers):
            for row in blanks:
                column.cells[row] = column.cells[row] or column.cells[row - 1]
            column.refill(column.cells)

    def preview(self) -> Preview:
        first, last = self.header.start + 1, self.header.stop
        rows = f"row {last}" if first == last else f"rows {first} to {last}"
        layout = f"{self.grid.saved_as}; {f'headings in {rows}' if self.header else 'no headings'}"
        columns = [replace(column, cells=column.samples) for column in self.columns]
        return Preview(self.name, self.holds, len(self.numbers), layout, columns)


def _total_or_remark(row: tuple[Any, ...]) -> str | None:
    """The row's label, if it is a total or a remark and not data.

    A playtest called Total is data because it has a date, and so is the rating "Average", because
    it has no figures beside it.
    """
    label, *others = map(cell_text, filter(None, row))
    if label.lower().rstrip(":") not in _TOTALS:
        return label if label.startswith(_REMARKS) and not others else None
    shapes = set(map(shape_of, others))
    is_dated = shapes & {Shape.DAY, Shape.MOMENT}
    is_a_rating = label.lower() == "average" and not shapes & {Shape.NUMBER, Shape.CLOCK}
    return None if is_dated or is_a_rating else label


def _tidied(cells: Sequence[Any]) -> list[Any]:
    tidy = {
        cell: cell_text(cell) if isinstance(cell, str) else cell for cell in dict.fromkeys(cells)
    }
    for cell, text in tidy.items():
        if isinstance(text, str) and len(text) < 8 and text.lower() in _BLANKS:
            tidy[cell] = None
    return list(map(tidy.__getitem__, cells))
