"""Grids of cells, and how many of them one import may hold."""

import re
import unicodedata
from typing import Any, NamedTuple

MOST_ROWS = 300_000
MOST_CELLS = 3_000_000
MOST_RESPONSES = 100_000
MOST_ANSWERS = 600_000
MOST_PLAYTESTS = 20_000
MOST_COLUMNS = 500
LAST_ROW = 1_048_576
"""Excel's."""
UNCOMPUTED = "=(no stored value)"
"""Stands for a formula that was never worked out, as when a program wrote the workbook."""
_INVISIBLE = re.compile("[\u200b\u200e\u200f\ufeff]")

Row = list[Any]


class Grid(NamedTuple):
    name: str
    rows: list[Row]
    """A blank row is an empty list."""
    form: str
    """How it was saved, in words."""


class Allowance:
    """Counts rows as they are read, so that too many are refused before they fill the memory."""

    def __init__(self) -> None:
        self._rows = self._cells = self._responses = self._answers = 0

    def spend(self, name: str, rows: int, cells: int) -> None:
        self._rows += rows
        self._cells += cells
        if self._rows > MOST_ROWS or self._cells > MOST_CELLS:
            raise ValueError(
                f"{name} is too big: one import takes {MOST_ROWS:,} rows and {MOST_CELLS:,} "
                "cells at most. Split it."
            )

    def spend_on_feedback(self, name: str, responses: int, answers: int) -> None:
        """Responses are written while games wait, so there can be fewer of them."""
        self._responses += responses
        self._answers += answers
        if self._responses > MOST_RESPONSES or self._answers > MOST_ANSWERS:
            raise ValueError(
                f"{name} is too big: one import takes {MOST_RESPONSES:,} responses and "
                f"{MOST_ANSWERS:,} answers at most. Split it."
            )


def check_playtests(count: int) -> None:
    if count > MOST_PLAYTESTS:
        raise ValueError(f"One import takes {MOST_PLAYTESTS:,} playtests at most. Split it.")


def check_place(name: str, row: int, column: int) -> None:
    if row > LAST_ROW or column > MOST_COLUMNS:
        raise ValueError(
            f"{name} is too big: it reaches row {row:,}, column {column:,}, and the limits are "
            f"{LAST_ROW:,} and {MOST_COLUMNS}."
        )


def cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = "" if cell is None else str(cell)
    if not text.isascii():
        text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    return " ".join(text.split())
