"""Exact counts of five-card hands, taken over patterns of ranks rather than hand by hand."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

from engine.cards import RANKS
from engine.errors import require_whole
from engine.hands.ranking import value_of_ranks, value_of_suit
from engine.hands.values import Category, HandValue


class Pattern(NamedTuple):
    """All the hands with these natural ranks, filled up to five with jokers."""

    ranks: tuple[int, ...]
    one_suit: bool
    value: HandValue
    ways: int
    """Ways to choose the natural cards' suits."""


def patterns(jokers: int) -> Iterator[Pattern]:
    """Every five-card pattern that holds exactly this many jokers."""
    for ranks in combinations_with_replacement(RANKS, 5 - jokers):
        ways = prod(comb(4, ranks.count(rank)) for rank in set(ranks))
        if not ways:
            continue
        value = value_of_ranks(ranks, jokers)
        if len(set(ranks)) == len(ranks):
            ways -= 4
            yield Pattern(ranks, True, max(value, value_of_suit(ranks, jokers)), 4)
        yield Pattern(ranks, False, value, ways)


@cache
def value_counts(jokers: int) -> dict[HandValue, int]:
    """How many hands have each value, lowest value first."""
    counts: Counter[HandValue] = Counter()
    for held in range(jokers + 1):
        for pattern in patterns(held):
            counts[pattern.value] += pattern.ways * comb(jokers, held)
    return dict(sorted(counts.items()))


def frequencies(jokers: int = 0) -> dict[Category, int]:
    """How many five-card hands fall in each category, from 52 cards and this many jokers."""
    require_whole("jokers", jokers, 0, 2)
    counts = dict.fromkeys(Category, 0)
    for value, hands in value_counts(jokers).items():
        counts[value.category] += hands
    return counts


def share_below(value: HandValue, jokers: int = 0) -> float:
    """The share of freshly dealt hands that this value beats."""
    values, below = _running_counts(jokers)
    return below[bisect_left(values, value)] / below[-1]


@cache
def _running_counts(jokers: int) -> tuple[list[HandValue], list[int]]:
    counts = value_counts(jokers)
    return list(counts), list(accumulate(counts.values(), initial=0))
