"""Finding the table in a grid: its headings, and the rows that hold data, column by column."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import compress, zip_longest
from typing import Any

from playtests.exchange import values
from playtests.exchange.cells import Allowance, Grid, cell_text
from playtests.exchange.files import HEADER_WITHIN
from playtests.exchange.sheets import headers
from playtests.topics import letters

RoleOf = Callable[[str], str | None]
_TOTALS = {"total", "totals", "sum", "average", "mean", "median", "grand total"}
_PLAIN_SUBHEADINGS = {"response", "open-ended response"}


class Layout:
    """Cells are tidied text, or Excel's dates and times, or None where they are blank."""

    def __init__(self, grid: Grid, top: int, allowance: Allowance) -> None:
        self.grid, self.allowance = grid, allowance
        self.headings, first = _headings(grid, top)
        body = grid.rows[first:]
        self.numbers = [number for number, row in enumerate(body, first + 1) if row]
        rows = list(filter(None, body))
        width = max([len(self.headings), *map(len, rows)])
        allowance.spend(grid.name, 0, width * len(rows) - sum(map(len, rows)))
        self.cells = [_tidied(column) for column in zip_longest(*rows, fillvalue="")]
        self.cells += [[None] * len(rows) for _ in range(width - len(self.cells))]
        self.skipped: list[str] = []

    @classmethod
    def find(cls, grid: Grid, role_of: RoleOf, allowance: Allowance) -> "Layout | None":
        """The header is the row, near the top, that has the most columns that we know."""
        rows = [list(map(cell_text, row)) for row in grid.rows[:HEADER_WITHIN]]

        def merit(top: int) -> tuple[bool, int]:
            kind = headers.sheet_kind((cell, role_of(cell)) for cell in rows[top])
            return bool(kind), int(headers.likeness(rows[top])) if kind else 0

        tops = [top for top, row in enumerate(rows) if sum(map(bool, row)) > 1]
        tops = tops or [top for top in range(len(rows)) if merit(top)[0]]
        return cls(grid, max(tops, key=merit), allowance) if tops else None

    def keep(self, wanted: Sequence[bool]) -> None:
        if not all(wanted):
            self.numbers = list(compress(self.numbers, wanted))
            self.cells = [list(compress(column, wanted)) for column in self.cells]

    def drop_asides(self, can_stand_alone: Callable[[int], bool], date: int | None) -> None:
        """Blank rows, repeated headers, remarks and totals.

        ``can_stand_alone`` says whether a row with only that column filled is data.
        """
        header, wanted = tuple(cell or None for cell in self.headings), []
        for number, row in zip(self.numbers, zip(*self.cells, strict=True), strict=True):
            first = next(filter(None, row), None)
            is_total = isinstance(first, str) and first.lower().rstrip(":") in _TOTALS
            is_aside = is_total and (date is None or row[date] in (None, first))
            if row.count(None) == len(row) - 1:
                is_aside |= str(first).startswith(("#", "```")) or not can_stand_alone(
                    row.index(first)
                )
            if is_aside or first == "Survey Preview" or "Survey Preview" in row[2:3]:
                shown = values.without_addresses(str(first))[:40]
                self.skipped.append(f"Skipped row {number}: “{shown if is_aside else 'preview'}”.")
                first = None
            wanted.append(first is not None and row[: len(header)] != header)
        self.keep(wanted)

    def refuse_spilt_rows(self) -> None:
        for column in self.cells[len(self.headings) :]:
            for number in compress(self.numbers, column):
                if self.grid.form != "Excel":
                    raise ValueError(
                        f"{self.grid.name}, row {number}: it has more cells than the header. Put "
                        "quotation marks round any value that holds the separator."
                    )
                self.skipped.append(f"Skipped a cell with no heading in row {number}.")

    def fill_down(self, lead: int, followers: Iterable[int]) -> None:
        """As in merged cells, a blank repeats the cell above, and so do blanks beside it."""
        leader = self.cells[lead]
        if all(leader):
            return
        filled = [bool(cell) for cell in leader]
        for column in (leader, *(self.cells[place] for place in followers)):
            for row in range(1, len(column)):
                if not filled[row] and column[row] is None:
                    column[row] = column[row - 1]


def _tidied(column: Sequence[Any]) -> list[Any]:
    def tidy(cell: Any) -> Any:
        if not isinstance(cell, str):
            return cell
        text = cell_text(cell)
        return None if len(text) < 8 and text.lower() in values.BLANKS else text

    return list(map(cache(tidy), column))


def _headings(grid: Grid, top: int) -> tuple[list[str], int]:
    """The headings, and the index of the first row after them. Some forms take three rows."""
    first, second, third = (
        list(map(cell_text, row)) for row in [*grid.rows[top : top + 3], [], []][:3]
    )
    pairs = list(zip_longest(first, second, fillvalue=""))
    taken = 1
    if _holds_import_ids(third) or sum(bool(a) and letters(a) == letters(b) for a, b in pairs) > 1:
        first, taken = [below or above for above, below in pairs], 2  # Qualtrics: codes, wordings
    elif _are_subheadings(pairs):
        first, taken = _joined(pairs), 2
    taken += _holds_import_ids([second, third][taken - 1])
    seen: Counter[str] = Counter()
    for place, heading in enumerate(first):
        seen[heading] += 1
        first[place] += f" ({seen[heading]})" if heading and seen[heading] > 1 else ""
    return [values.without_addresses(heading) for heading in first], top + taken


def _holds_import_ids(row: list[str]) -> bool:
    return any(cell.startswith('{"ImportId"') for cell in row)


def _are_subheadings(pairs: list[tuple[str, str]]) -> bool:
    """A grid's rows under its question, with nothing under the time or the name."""
    of_the_row = [below for above, below in pairs if headers.role_of(above)]
    spans = any(below.lower() in _PLAIN_SUBHEADINGS or (below and not a) for a, below in pairs)
    return spans and bool(of_the_row) and not any(of_the_row)


def _joined(pairs: list[tuple[str, str]]) -> list[str]:
    headings, question = [], ""
    for above, below in pairs:
        question = above or question
        is_plain = not below or below.lower() in _PLAIN_SUBHEADINGS
        headings.append(above if is_plain else f"{question} [{below}]")
    return headings
