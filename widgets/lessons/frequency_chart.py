"""Dealt hands beside their exact chances: a bar for each, and one hand's share as it settles."""

from collections import Counter
from collections.abc import Sequence
from math import log10
from typing import NamedTuple

from engine import Category, frequencies
from sessions.classes.dealing import RunningTally
from widgets.core.panel import Panel
from widgets.lessons.settling import Settling

_DECADES = 6


class Bar(NamedTuple):
    category: Category
    dealt: int
    share: float
    exact: float


class FrequencyChart(Panel):
    template = "lessons/frequency_chart.html"

    def __init__(self, jokers: int, followed: Category) -> None:
        self.exact = frequencies(jokers)
        self.followed = followed
        self.magnified = True
        self.show(Counter(), [])

    def show(
        self,
        tally: Counter[Category],
        running_tally: RunningTally,
        others: Sequence[RunningTally] = (),
    ) -> "FrequencyChart":
        """``running_tally`` is drawn as the main line, and the ``others`` as thin ones."""
        self.tally = tally
        self._running_tally = running_tally
        self._others = others
        return self

    def follow(self, category: Category) -> None:
        self.followed = category

    def magnify(self, magnified: bool) -> None:
        self.magnified = magnified

    def chance(self, category: Category) -> float:
        return self.exact[category] / sum(self.exact.values())

    @property
    def settling(self) -> Settling:
        exact = self.chance(self.followed)
        return Settling(self.followed, exact, self.tally, self._running_tally, self._others)

    @property
    def bars(self) -> list[Bar]:
        dealt = self.tally.total() or 1
        return [
            Bar(category, self.tally[category], self.tally[category] / dealt, self.chance(category))
            for category in reversed(self.exact)
            if self.exact[category]
        ]

    def length(self, share: float) -> float:
        """In per cent. Magnified, a tenth of the share is a sixth of the width shorter."""
        if self.magnified and share:
            share = max(0.0, 1 + log10(share) / _DECADES)
        return round(100 * share, 2)
