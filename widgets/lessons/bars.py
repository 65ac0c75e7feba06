"""Any counts as bars, for a lesson that works something out in its own cells."""

from collections.abc import Mapping
from math import isfinite
from numbers import Real
from typing import Any

from engine import Category
from engine.hands.wording import kind
from engine.languages import number
from widgets.core.panel import Panel

MOST_BARS = 60


class Bars(Panel):
    template = "lessons/bars.html"

    def __init__(self, counts: Mapping[Any, Any], title: str) -> None:
        if not (isinstance(counts, Mapping) and 0 < len(counts) <= MOST_BARS):
            raise ValueError(f"Give 1 to {MOST_BARS} labels with a number each, in a dict.")
        for label, count in counts.items():
            if not (isinstance(count, Real) and isfinite(count) and float(count) >= 0):
                raise ValueError(f"The bar for {label} needs a number of 0 or more, not {count!r}.")
        self.counts, self.title = dict(counts), title
        self.longest = float(max(counts.values()))
        self.are_chances = self.longest <= 1 and not all(type(n) is int for n in counts.values())

    @property
    def value(self) -> dict[Any, Any]:
        return self.counts

    def length(self, count: float) -> float:
        """In per cent. Chances are drawn out of 1, and counts out of the largest."""
        return round(100 * float(count) / (1 if self.are_chances else self.longest or 1), 2)

    def in_figures(self, count: float) -> str:
        is_whole = round(float(count), 2).is_integer()
        return number(float(count), decimals=0 if is_whole else 2)

    def in_words(self, label: object) -> str:
        return kind(label) if isinstance(label, Category) else str(label)
