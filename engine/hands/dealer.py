"""Deals hands to order from one pack, so that no card shows twice."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

from engine.cards import RANKS, SUITS, Cards, full_deck, shuffled
from engine.hands.lookup import evaluate
from engine.hands.values import GROUPS, RUN_TOPS, RUNS, SUITED, Category, slots

Made = TypeVar("Made")
NATURAL = tuple(Category)[:-1]
"""The categories that need no joker."""


class MisdealError(Exception):
    """The cards did not fall as they were wanted, so they are dealt again."""


def insist(condition: object) -> None:
    if not condition:
        raise MisdealError


class Dealer:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self._left = list(shuffled(full_deck(), rng))

    def ranks(self, count: int, among: Iterable[int] = RANKS) -> list[int]:
        """Different ranks, highest first."""
        pool = list(among)
        insist(len(pool) >= count)
        return sorted(self.rng.sample(pool, count), reverse=True)

    def cards(self, ranks: Iterable[int], suit: int | None = None) -> Cards:
        dealt = []
        for rank in ranks:
            fits = [card for card in self._left if card.rank == rank and suit in (None, card.suit)]
            insist(fits)
            self._left.remove(fits[0])
            dealt.append(fits[0])
        return shuffled(dealt, self.rng)

    def any_cards(self, count: int) -> Cards:
        dealt, self._left = self._left[:count], self._left[count:]
        return Cards(dealt)

    def hand(self, category: Category, ranks: Sequence[int] = ()) -> Cards:
        """Five cards of exactly this category. Ranks that are not given are drawn."""
        if category in RUNS:
            ranks = ranks or [self.rng.choice(RUN_TOPS)]
        else:
            missing = len(GROUPS[category]) + 5 - sum(GROUPS[category]) - len(ranks)
            ranks = [*ranks, *self.rng.sample([r for r in RANKS if r not in ranks], missing)]
        hand = self.cards(
            slots(category, ranks), self.rng.choice(SUITS) if category in SUITED else None
        )
        insist(evaluate(hand).category is category)
        return hand

    def wrap_around(self) -> Cards:
        """Five ranks in a row round the corner, such as Q-K-A-2-3."""
        first = self.rng.choice((11, 12, 13))
        hand = self.cards((first + step - 2) % 13 + 2 for step in range(5))
        insist(evaluate(hand).category is Category.HIGH_CARD)
        return hand

    def mixed(self, *parts: Iterable[int]) -> Cards:
        return shuffled((full_deck(2)[card] for part in parts for card in part), self.rng)


def dealt_to_order(make: Callable[[Dealer], Made], rng: Random) -> Made:
    while True:
        try:
            return make(Dealer(rng))
        except MisdealError:
            continue
