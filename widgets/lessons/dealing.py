"""Predict, deal many hands, and watch their frequencies settle on the exact ones."""

from collections import Counter
from collections.abc import Hashable
from itertools import pairwise
from math import log10
from random import Random
from typing import NamedTuple

from engine import Category, frequencies
from engine.words import counted
from sessions.classes import dealing
from widgets.core.visitor import Visitor
from widgets.lessons.learning import LearnerPanel
from widgets.lessons.settling import Settling

_WITHOUT_JOKERS = (
    (Category.HIGH_CARD, Category.PAIR),
    (Category.TWO_PAIR, Category.THREE_OF_A_KIND),
    (Category.FLUSH, Category.STRAIGHT),
)
_WITH_JOKERS = _WITHOUT_JOKERS[1:2]
_DECADES, _MOST_TRAILS = 6, 12


class Bar(NamedTuple):
    category: Category
    dealt: int
    share: float
    exact: float


class Dealing(LearnerPanel):
    template = "lessons/dealing.html"
    batches, telling = (10, 100, 10_000), dealing.TELLING

    def __init__(self, visitor: Visitor, jokers: int) -> None:
        self.jokers, self.exact = jokers, frequencies(jokers)
        self.contests = _WITH_JOKERS if jokers else _WITHOUT_JOKERS
        self.followed = self.contests[0][1]
        self._key = f"predicted/{jokers}"
        self.pooled, self.magnified = visitor.is_host and "class" in visitor.query, True
        super().__init__(visitor)

    def read_records(self) -> None:
        self.guesses = [Category(each) for each in self.learner.note(self._key).get("guesses", [])]

    def refresh(self) -> Hashable:
        changes, self.class_ = super().refresh(), self.visitor.class_in_view()
        self.pooled = self.pooled and self.class_ is not None
        return changes, self.class_, self.pooled and tuple(self.tally().items())

    @property
    def value(self) -> Counter[Category]:
        return self.tally()

    @property
    def gist(self) -> str:
        return f"{counted(self.tally().total(), 'hand')} dealt"

    def predict(self, place: int, category: Category) -> None:
        self.learner.save(self._key, guesses=[*self.guesses, category])

    def deal(self, hands: int) -> None:
        dealing.deal_and_tally(self.learner, hands, self.jokers, Random())

    def clear(self) -> None:
        dealing.clear_tally(self.learner, self.jokers)

    def pool(self, pooled: bool) -> None:
        self.pooled = pooled

    def follow(self, category: Category) -> None:
        self.followed = category

    def magnify(self, magnified: bool) -> None:
        self.magnified = magnified

    def tally(self) -> Counter[Category]:
        if self.pooled and self.class_:
            return dealing.pooled_tally(self.learner.log, self.class_, self.jokers)
        return dealing.own_tally(self.learner, self.jokers)

    def chance(self, category: Category) -> float:
        return self.exact[category] / sum(self.exact.values())

    def settling(self, tally: Counter[Category]) -> Settling:
        own, others = dealing.own_trail(self.learner, self.jokers), []
        if self.pooled and self.class_:
            own = own if self.learner.session == self.class_ else []
            others = dealing.pooled_trails(self.learner.log, self.class_, self.jokers, _MOST_TRAILS)
        return Settling(self.followed, self.chance(self.followed), tally, own, others)

    def bars(self, tally: Counter[Category]) -> list[Bar]:
        return [
            Bar(category, tally[category], tally[category] / (tally.total() or 1), exact)
            for category in reversed(self.exact)
            if (exact := self.chance(category))
        ]

    def length(self, share: float) -> float:
        """In per cent. Magnified, a tenth of the share is a sixth of the width shorter."""
        if self.magnified and share:
            share = max(0.0, 1 + log10(share) / _DECADES)
        return round(100 * share, 2)

    def out_of_order(self) -> list[tuple[Category, Category]]:
        """Neighbouring rungs, the lower first, of which the higher is not the rarer."""
        rungs = [category for category in self.exact if self.exact[category]]
        return [(low, high) for low, high in pairwise(rungs) if self.exact[high] >= self.exact[low]]
