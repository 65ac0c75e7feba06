"""Predict, deal many hands, and watch their frequencies settle on the exact ones."""

from collections import Counter
from collections.abc import Hashable
from itertools import pairwise
from random import Random

from engine import Category, frequencies
from engine.words import counted
from sessions.classes import dealing, real_deals
from widgets.core.visitor import Visitor
from widgets.lessons.frequency_chart import FrequencyChart
from widgets.lessons.learning import LearnerPanel

_WITHOUT_JOKERS = (
    (Category.HIGH_CARD, Category.PAIR),
    (Category.TWO_PAIR, Category.THREE_OF_A_KIND),
    (Category.FLUSH, Category.STRAIGHT),
)
_WITH_JOKERS = _WITHOUT_JOKERS[1:2]
_MOST_LINES = 12


class Dealing(LearnerPanel):
    template = "lessons/dealing.html"
    batches = (10, 100, 10_000)
    enough_to_judge = dealing.ENOUGH_TO_JUDGE

    def __init__(self, visitor: Visitor, jokers: int) -> None:
        self.jokers, self.exact = jokers, frequencies(jokers)
        self.contests = _WITH_JOKERS if jokers else _WITHOUT_JOKERS
        self._chart = FrequencyChart(jokers, followed=self.contests[0][1])
        self._key = f"predicted/{jokers}"
        self.pooled = visitor.is_host and "class" in visitor.query
        super().__init__(visitor)

    def read_records(self) -> None:
        self.guesses = [Category(each) for each in self.learner.note(self._key).get("guesses", [])]

    def refresh(self) -> Hashable:
        changes = super().refresh()
        self.class_ = self.visitor.class_in_view()
        self.pooled = self.pooled and self.class_ is not None
        return changes, self.class_, self.pooled and tuple(self.tally().items())

    @property
    def value(self) -> Counter[Category]:
        return self.tally()

    @property
    def caption(self) -> str:
        return f"{counted(self.tally().total(), 'hand')} dealt"

    def predict(self, place: int, category: Category) -> None:
        self.learner.save(self._key, guesses=[*self.guesses, category])

    def deal(self, hands: int) -> None:
        dealing.deal_and_tally(self.learner, hands, self.jokers, Random())

    def clear(self) -> None:
        dealing.clear_tally(self.learner, self.jokers)

    def pool(self, pooled: bool) -> None:
        self.pooled = pooled

    def tally(self) -> Counter[Category]:
        if self.pooled and self.class_:
            return dealing.pooled_tally(self.learner.log, self.class_, self.jokers)
        return dealing.own_tally(self.learner, self.jokers)

    @property
    def real(self) -> int:
        """How many of the hands shown came from real packs."""
        if not (self.pooled and self.class_):
            return 0
        return real_deals.total(self.learner.log, self.class_, self.jokers).total()

    def chart_of(self, tally: Counter[Category]) -> FrequencyChart:
        own, others = dealing.own_running_tally(self.learner, self.jokers), []
        if self.pooled and self.class_:
            own = own if self.learner.session == self.class_ else []
            others = dealing.pooled_running_tallies(
                self.learner.log, self.class_, self.jokers, _MOST_LINES
            )
        return self._chart.show(tally, own, others)

    def out_of_order(self) -> list[tuple[Category, Category]]:
        """Neighbouring rungs, the lower first, of which the higher is not the rarer."""
        rungs = [category for category in self.exact if self.exact[category]]
        return [(low, high) for low, high in pairwise(rungs) if self.exact[high] >= self.exact[low]]
