"""A table that no chart fits, as text."""

from collections.abc import Iterator
from numbers import Real
from typing import Any

import pandas as pd

from engine.words import capital
from widgets.core.formats import day

_MOST_ROWS = 60
_SENTENCE_LENGTH = 40


class PlainTable:
    def __init__(self, table: pd.DataFrame) -> None:
        self.columns = [
            (capital(str(name).replace("_", " ")), column.dtype.kind in "iuf")
            for name, column in table.items()
        ]
        self.rows = [list(map(_written, row)) for row in table[:_MOST_ROWS].itertuples(index=False)]
        self.unlisted = len(table) - len(self.rows)
        columns = list(zip(*self.rows, strict=True))
        self._are_sentences = [max(map(len, cells)) > _SENTENCE_LENGTH for cells in columns]

    @property
    def is_prose(self) -> bool:
        """Sentences would make columns too narrow to read, so each row becomes a paragraph."""
        return any(self._are_sentences[1:]) and not any(is_number for _, is_number in self.columns)

    def records(self) -> Iterator[tuple[str, list[str], list[str]]]:
        """Each row's first cell, its other short ones, and its sentences."""
        for first, *rest in self.rows:
            cells = list(zip(rest, self._are_sentences[1:], strict=True))
            tags = [cell for cell, is_sentence in cells if cell and not is_sentence]
            yield first, tags, [cell for cell, is_sentence in cells if is_sentence]


def _written(cell: Any) -> str:
    if pd.api.types.is_scalar(cell) and pd.isna(cell):
        return ""
    if isinstance(cell, pd.Timestamp):
        return day(cell)
    if pd.api.types.is_bool(cell):
        return "yes" if cell else "no"
    if isinstance(cell, Real):
        return f"{round(float(cell), 3):,.10g}".replace("-", "−")
    return str(cell)
