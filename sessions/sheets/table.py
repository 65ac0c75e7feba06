"""The table in a grid: its columns, and the rows that hold data."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress, zip_longest
from typing import Any

from sessions.sheets.cells import Grid, cell_text, without_addresses
from sessions.sheets.columns import Column, Shape, shape_of
from sessions.sheets.header import columns_under
from sessions.sheets.limits import Allowance

_BLANKS = {"", "-", "--", "–", "—", "?", "n/a", "n.a.", "na", "#n/a", "null", "nan", "unknown"}
_TOTALS = {"total", "totals", "sum", "average", "mean", "median", "grand total"}
_MOST_REMARKS = 10


class Table:
    def __init__(self, grid: Grid, header: range, allowance: Allowance) -> None:
        """Blank rows, repeated headings, remarks and totals are left out."""
        self.grid, self.name, self.header = grid, grid.name, header
        columns = columns_under(grid.rows[header.start : header.stop])
        body = grid.rows[header.stop :]
        self.numbers = [number for number, row in enumerate(body, header.stop + 1) if row]
        """Of each row in the file, from 1."""
        self.width = len(columns)
        """How many columns the header covers."""
        rows = list(filter(None, body))
        widest = max([self.width, *map(len, rows)])
        allowance.spend(grid.name, 0, widest * len(rows) - sum(map(len, rows)))
        self.columns = columns + [Column("", []) for _ in range(widest - self.width)]
        for column, cells in zip_longest(self.columns, zip_longest(*rows), fillvalue=None):
            if column:
                column.cells = _tidied(cells or [None] * len(rows))
        self._skipped: dict[int, str] = {}
        self._drop_asides()

    def rows(self) -> Iterable[tuple[Any, ...]]:
        return zip(*(column.cells for column in self.columns), strict=True)

    def keep(self, wanted: Sequence[bool]) -> None:
        if not all(wanted):
            self.numbers = list(compress(self.numbers, wanted))
            self.columns = [
                replace(each, cells=list(compress(each.cells, wanted))) for each in self.columns
            ]

    def skip(self, reasons: Sequence[object]) -> None:
        """Leave out each row that has a reason, and say so."""
        for number, reason in compress(zip(self.numbers, reasons, strict=True), reasons):
            self._skipped[number] = without_addresses(str(reason))[:40]
        self.keep([not reason for reason in reasons])

    @property
    def remarks(self) -> list[str]:
        lines = [f"Skipped row {row}: “{reason}”." for row, reason in sorted(self._skipped.items())]
        more = len(lines) - _MOST_REMARKS
        return lines[:_MOST_REMARKS] + ([f"Skipped {more:,} more."] if more > 0 else [])

    def _drop_asides(self) -> None:
        header = [cell_text(cell) or None for cell in self.grid.rows[self.header.start]]
        header = header if self.header else []
        self.keep(
            [any(row) and not (header and [*row[: len(header)]] == header) for row in self.rows()]
        )
        self.skip([_aside(row) for row in self.rows()])

    def refuse_spilt_rows(self) -> None:
        for column in self.columns[self.width :]:
            for number in compress(self.numbers, column.cells):
                if self.grid.separator:
                    raise ValueError(
                        f"{self.name}, row {number}: it has more cells than the header. Put "
                        "quotation marks round any value that holds the separator."
                    )

    def fill_down(self, lead: int, followers: Iterable[int]) -> None:
        """As in merged cells, a blank repeats the cell above, and so do blanks beside it."""
        blanks = [row for row, cell in enumerate(self.columns[lead].cells) if row and not cell]
        for place in (lead, *followers) if blanks else ():
            cells = self.columns[place].cells
            for row in blanks:
                cells[row] = cells[row] or cells[row - 1]
            self.columns[place] = replace(self.columns[place])  # to be counted afresh


def _aside(row: tuple[Any, ...]) -> str | None:
    """The first cell of a row that is a total or a remark."""
    first = next(filter(None, row))
    if not isinstance(first, str):
        return None
    is_total = first.lower().rstrip(":") in _TOTALS and _sums_up(first, row)
    is_remark = first.startswith(("#", "```")) and row.count(None) == len(row) - 1
    return first if is_total or is_remark else None


def _sums_up(label: str, row: tuple[Any, ...]) -> bool:
    """Not so a playtest called Total, which has a date, or the rating "Average"."""
    others = {shape_of(cell) for cell in row if cell and cell != label}
    is_a_rating = label.lower() == "average" and not others & {Shape.NUMBER, Shape.CLOCK}
    return None in row and not others & {Shape.DAY, Shape.MOMENT} and not is_a_rating


def _tidied(cells: Sequence[Any]) -> list[Any]:
    def tidy(cell: Any) -> Any:
        if not isinstance(cell, str):
            return cell
        text = cell_text(cell)
        return None if len(text) < 8 and text.lower() in _BLANKS else text

    return list(map(cache(tidy), cells))
