"""How sure a difference is. Words and intervals agree, because both come from here.

It is ``likely`` if its 95% interval leaves out zero. Of many comparisons one will do that by
chance, so it is ``clear`` only if it still does with the 5% shared among them all (Bonferroni).
"""

from collections.abc import Mapping
from math import hypot
from typing import Any

from playtests.measures.intervals import critical

Row = Mapping[Any, Any]
"""A row of a measure's table."""
ORDER = ("clear", "likely", "no")
_SOME_PLAYTESTS = 10
"""Sets how much wider an interval gets when it is one of many."""


def _significance(gap: float, reach: float, comparisons: int) -> str:
    """``reach`` is how far the 95% interval goes towards no difference."""
    widening = critical(_SOME_PLAYTESTS, comparisons) / critical(_SOME_PLAYTESTS)
    if gap > reach * widening:
        return "clear"
    return "likely" if gap > reach else "no"


def significance_of(row: Row, reference: float, comparisons: int) -> str:
    """How sure it is that the row's figure differs from the reference."""
    nearer_end = row["low"] if row["estimate"] > reference else row["high"]
    gap, reach = abs(row["estimate"] - reference), abs(row["estimate"] - nearer_end)
    return _significance(gap, reach, comparisons)


def significance_between(low: Row, high: Row, comparisons: int) -> str:
    """How sure it is that the second row's figure is above the first's."""
    reach = hypot(high["estimate"] - high["low"], low["high"] - low["estimate"])
    return _significance(high["estimate"] - low["estimate"], reach, comparisons)
