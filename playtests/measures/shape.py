"""What a measure's table holds, read from its columns, so that any table can be told and drawn."""

from typing import Any

import pandas as pd

from playtests.frames.frames import SEVERAL
from playtests.measures.estimating import plain_label
from playtests.measures.significance import Row
from playtests.measures.units import UNITS

SCOPES = ("version", "source", "of", "played_by")
"""Labels that say which play a figure is from. Figures are compared only within a scope."""
_SOURCES = {
    "screen": "on screens",
    "table": "at real tables",
    "sheet": "on sheets",
    "simulation": "in simulations",
    "example": "in the made-up example",
}
_SCOPE_WORDS = {"version": "under {}", "of": "in ratings of {}", "played_by": "for {}"}
_MOST_LABELS = 2


class Shape:
    """The columns before the ``value`` are labels: ``marks``, which are compared, and ``scopes``.

    With two ``marks``, the first names a series and the second runs ``along`` it. A table with no
    ``value``, or too many labels, can only be shown as a table.
    """

    def __init__(self, table: pd.DataFrame) -> None:
        self.table = table
        self.has_intervals = {"estimate", "low", "high"} <= set(table.columns)
        self.value = "estimate" if self.has_intervals else _only_number(table)
        self.unit = table.attrs.get("unit") or ("number" if self.has_intervals else None)
        columns = list(table.columns)
        self.labels = columns[: columns.index(self.value)] if self.value else []
        self.scopes = [label for label in self.labels if label in SCOPES]
        self.marks = [label for label in self.labels if label not in SCOPES]
        has_repeats = table.duplicated(self.labels).any() if self.labels else len(table) > 1
        if len(self.marks) > _MOST_LABELS or has_repeats or "unit" in table:
            self.value = None
        known = table.dropna(subset=self.value) if self.value else table
        self.rows: list[Row] = list(known.to_dict("records"))

    @property
    def along(self) -> str | None:
        return self.marks[-1] if self.marks else None

    @property
    def series(self) -> str | None:
        return self.marks[0] if len(self.marks) == _MOST_LABELS else None

    def varying(self, labels: list[str]) -> list[str]:
        return [label for label in labels if len({row[label] for row in self.rows}) > 1]

    def series_to_name(self) -> list[str]:
        """The series label, if it varies or is in words: "least useful" says what a vote means."""
        is_in_words = any(isinstance(row[self.series], str) for row in self.rows if self.series)
        return self.marks[:-1] if is_in_words else self.varying(self.marks[:-1])

    def show(self, value: float) -> str:
        if self.unit:
            return UNITS[self.unit].show(value)
        return f"{round(value, 2):,.10g}".replace("-", "−")


def _only_number(table: pd.DataFrame) -> Any:
    """The last column, if it is a number and none before it is a fraction."""
    numbers = table.select_dtypes("number")
    if numbers.empty or numbers.columns[-1] != table.columns[-1]:
        return None
    others = numbers.iloc[:, :-1]
    are_labels = all(each in ("round", "seat", "players", "cards", "number") for each in others)
    return table.columns[-1] if are_labels or len(table.columns) == 2 else None


def name_of(label: Any, value: Any) -> str:
    """What one value of a label is called, such as "round 2", "4 players" or "swap"."""
    value, noun = plain_label(value), str(label).replace("_", " ")
    if (label, value) == ("round", 0):
        return "the openings"
    if (label, value) == ("players", "unknown"):
        return "an unknown number of players"
    if label == "source":
        return _SOURCES.get(value, str(value))
    if label == "deal_of_the_night":
        return f"deal {value}"
    if isinstance(value, bool):
        return noun if value else f"not {noun}"
    if isinstance(value, pd.Timestamp):
        return f"{value.day} {value:%b %Y}"
    if not isinstance(value, int | float):
        return str(value)
    if noun.endswith("s"):
        return f"{value:g} {noun.removesuffix('s') if value == 1 else noun}"
    return f"{noun} {value:g}"


def quoted(label: Any, value: Any) -> str:
    """The same, inside a sentence."""
    name = name_of(label, value)
    return f"“{name}”" if name == value else name


def scope_of(row: Row, labels: list[str]) -> str:
    """Which play a figure is from, such as "under Standard, with 4 players"."""
    phrases = []
    for label in labels:
        if (label, row[label]) == ("version", SEVERAL):
            phrases.append("on nights with several versions")
        elif label in SCOPES:
            phrases.append(_SCOPE_WORDS.get(label, "{}").format(name_of(label, row[label])))
        else:
            phrases.append(f"{'with' if label == 'players' else 'for'} {quoted(label, row[label])}")
    return ", ".join(phrases)
