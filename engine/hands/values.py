"""The ten categories, and a hand's value within them."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from engine.cards import ACE
from engine.languages import ENGLISH
from engine.words import RANK_WORDS


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Category.{self.name}"


GROUPS: dict[Category, tuple[int, ...]] = {
    Category.HIGH_CARD: (),
    Category.PAIR: (2,),
    Category.TWO_PAIR: (2, 2),
    Category.THREE_OF_A_KIND: (3,),
    Category.FLUSH: (),
    Category.FULL_HOUSE: (3, 2),
    Category.FOUR_OF_A_KIND: (4,),
    Category.FIVE_OF_A_KIND: (5,),
}
"""The sizes of the same-rank groups that define each category but the runs."""
RUNS = (Category.STRAIGHT, Category.STRAIGHT_FLUSH)
SUITED = (Category.FLUSH, Category.STRAIGHT_FLUSH)
RUN_TOPS = range(5, ACE + 1)


def run_to(top: int) -> tuple[int, ...]:
    """The five ranks of a straight, from the top. The ace is low only under a 5."""
    return tuple(rank if rank > 1 else ACE for rank in range(top, top - 5, -1))


def defining_count(category: Category) -> int:
    """How many ranks define a category; any after them are side cards."""
    return 1 if category in RUNS else len(GROUPS[category])


def slots(category: Category, ranks: Sequence[int]) -> tuple[int, ...]:
    """The rank of each card that these defining ranks and side cards call for."""
    if category in RUNS:
        return run_to(ranks[0])
    sizes = (*GROUPS[category], 1, 1, 1, 1, 1)
    return tuple(rank for rank, size in zip(ranks, sizes, strict=False) for _ in range(size))


_NOTATION = {
    Category.HIGH_CARD: ("high card",),
    Category.PAIR: ("a pair", "a pair of {0}"),
    Category.TWO_PAIR: ("two pair", "two pair, including {0}", "two pair, {0} and {1}"),
    Category.THREE_OF_A_KIND: ("three of a kind", "three {0}"),
    Category.STRAIGHT: ("a straight", "a straight to the {0}"),
    Category.FLUSH: ("a flush",),
    Category.FULL_HOUSE: (
        "a full house",
        "a full house, {0} full",
        "a full house, {0} full of {1}",
    ),
    Category.FOUR_OF_A_KIND: ("four of a kind", "four {0}"),
    Category.STRAIGHT_FLUSH: ("a straight flush", "a straight flush to the {0}"),
    Category.FIVE_OF_A_KIND: ("five of a kind", "five {0}"),
}


def describe(category: Category, ranks: Sequence[int] = ()) -> str:
    """The notation that hand values and claims share. The log stores it, so it never changes."""
    defining, sides = ranks[: defining_count(category)], ranks[defining_count(category) :]
    words = [RANK_WORDS[rank] for rank in defining]
    names = [each.bare if category in RUNS else each.plural for each in words]
    text = _NOTATION[category][len(defining)].format(*names)
    side_cards = [RANK_WORDS[rank].any_one for rank in sides]
    return f"{text} with {ENGLISH.listed(side_cards, 'and')}" if sides else text


class HandValue(NamedTuple):
    """A category and its tie-breaking ranks, most important first. The greater value wins."""

    category: Category
    ranks: tuple[int, ...]

    @property
    def headline(self) -> str:
        """The hand without its kickers: "a pair of 9s", "king high"."""
        if not self.ranks:
            return "no cards"
        if self.category is Category.HIGH_CARD:
            return f"{RANK_WORDS[self.ranks[0]].bare} high"
        if self.category is Category.FLUSH:
            return f"{RANK_WORDS[self.ranks[0]].any_one}-high flush"
        if self == (Category.STRAIGHT_FLUSH, (ACE,)):
            return "a royal flush"
        return describe(self.category, self.ranks[: defining_count(self.category)])

    def __str__(self) -> str:
        return describe(self.category, self.ranks) if self.ranks else "no cards"
