"""Predict, deal many hands, and watch their frequencies settle on the exact ones."""

from collections import Counter
from collections.abc import Hashable
from random import Random
from typing import NamedTuple

from engine import Category, frequencies
from sessions.classes import dealing
from widgets.core.visitor import Visitor
from widgets.lessons.learning import LearnerPanel

_WITHOUT_JOKERS = (
    (Category.HIGH_CARD, Category.PAIR),
    (Category.TWO_PAIR, Category.THREE_OF_A_KIND),
    (Category.FLUSH, Category.STRAIGHT),
)
_WITH_JOKERS = _WITHOUT_JOKERS[1:2]


class Bar(NamedTuple):
    category: Category
    dealt: int
    share: float
    exact: float


class Dealing(LearnerPanel):
    template = "lessons/dealing.html"
    batches = (10, 100, 10_000)

    def __init__(self, visitor: Visitor, jokers: int) -> None:
        self.jokers, self.exact = jokers, frequencies(jokers)
        self.contests = _WITH_JOKERS if jokers else _WITHOUT_JOKERS
        self._key = f"predicted/{jokers}"
        self.pooled = False
        super().__init__(visitor)

    def read_records(self) -> None:
        self.in_class = self.visitor.in_class
        self.guesses = [Category(each) for each in self.learner.note(self._key).get("guesses", [])]
        self.pooled = self.pooled and self.in_class

    def refresh(self) -> Hashable:
        return super().refresh(), self.pooled and tuple(self.tally().items())

    @property
    def value(self) -> Counter[Category]:
        return self.tally()

    @property
    def gist(self) -> str:
        return f"{self.tally().total():,} hands dealt"

    def predict(self, place: int, category: Category) -> None:
        self.learner.save(self._key, guesses=[*self.guesses, category])

    def deal(self, hands: int) -> None:
        dealing.deal_and_tally(self.learner, hands, self.jokers, Random())

    def clear(self) -> None:
        dealing.clear_tally(self.learner, self.jokers)

    def pool(self, pooled: bool) -> None:
        self.pooled = pooled

    def tally(self) -> Counter[Category]:
        count = dealing.pooled_tally if self.pooled else dealing.own_tally
        return count(self.learner, self.jokers)

    def bars(self, tally: Counter[Category]) -> list[Bar]:
        dealt, possible = tally.total() or 1, sum(self.exact.values())
        return [
            Bar(category, tally[category], tally[category] / dealt, hands / possible)
            for category, hands in reversed(self.exact.items())
            if hands
        ]
