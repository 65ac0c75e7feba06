"""How much one import may hold."""

MOST_SHEET_BYTES = 20_000_000
MOST_ROWS = 300_000
MOST_CELLS = 3_000_000
MOST_COLUMNS = 500
LAST_ROW = 1_048_576
"""Excel's."""


class Allowance:
    """Counts rows as they are read, so that too many are refused before they fill the memory."""

    def __init__(self) -> None:
        self._rows = self._cells = 0

    def spend(self, name: str, rows: int, cells: int) -> None:
        self._rows += rows
        self._cells += cells
        if self._rows > MOST_ROWS or self._cells > MOST_CELLS:
            raise ValueError(
                f"{name} is too big: one import takes {MOST_ROWS:,} rows and {MOST_CELLS:,} "
                "cells at most. Split it."
            )


def check_size(name: str, size: int, limit: int = MOST_SHEET_BYTES) -> None:
    if size > limit:
        raise ValueError(
            f"{name} is {size / 1e6:,.0f} MB, and the limit is {limit // 1_000_000} MB. Split it."
        )


def check_place(name: str, row: int, column: int) -> None:
    if row > LAST_ROW or column > MOST_COLUMNS:
        raise ValueError(
            f"{name} is too big: it reaches row {row:,}, column {column:,}, and the limits are "
            f"{LAST_ROW:,} and {MOST_COLUMNS}."
        )
