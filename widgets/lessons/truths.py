"""How often the claims made in a class's own games were true."""

from collections.abc import Hashable
from typing import NamedTuple

from engine import Category, liars
from sessions.classes.decisions import Truthfulness
from widgets.core.panel import Panel
from widgets.core.visitor import Visitor

_REFRESH_SECONDS = 5


class Row(NamedTuple):
    category: Category
    claims: int
    true: int
    fresh: float


class Truths(Panel):
    template = "lessons/truths.html"
    ticking = True

    def __init__(self, visitor: Visitor) -> None:
        self.log, self.in_class = visitor.log, visitor.in_class
        self._truthfulness = Truthfulness(self.log, visitor.learner().session)

    def refresh(self) -> Hashable:
        return self.log.now() // _REFRESH_SECONDS

    def rows(self) -> list[Row]:
        counts = self._truthfulness.counts()
        return [
            Row(category, made, counts[category, True], float(liars.chance(liars.Claim(category))))
            for category in reversed(Category)
            if (made := counts[category, True] + counts[category, False])
        ]
