"""Why one hand beats another."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from engine import drawing
from engine.cards import Card, Cards
from engine.hands.best import BestFive, best_five
from engine.hands.values import GROUPS, RUNS, Category, defining_count, describe
from engine.words import capital, rank_name, rank_plural


class Comparison(NamedTuple):
    winner: int | None
    """0 for the first hand, 1 for the second, None for a tie."""
    reason: str
    deciding: tuple[Cards, Cards]
    """The cards of each hand that settle it."""

    def __str__(self) -> str:
        return self.reason

    def _repr_html_(self) -> str:
        labels = ("Decides for the first hand", "Decides for the second hand")
        lines = zip(labels, map(drawing.row, self.deciding), strict=True)
        return drawing.sheet(self.reason, () if self.winner is None else lines)


def compare(first: str | Iterable[Card], second: str | Iterable[Card]) -> Comparison:
    """Which hand wins, with the reason in words and the cards that decide it."""
    hands = best_five(first), best_five(second)
    if hands[0].value == hands[1].value:
        reason = f"Both hands are {hands[0].value}. Suits never break a tie."
        return Comparison(None, reason, (Cards(), Cards()))
    winner = int(hands[1].value > hands[0].value)
    high, low = hands[winner], hands[1 - winner]
    if high.value.category != low.value.category:
        reason = f"{describe(high.value.category)} beats {describe(low.value.category)}."
        return Comparison(winner, capital(reason), (making(hands[0]), making(hands[1])))
    pairs = zip_longest(high.value.ranks, low.value.ranks)
    place = next(place for place, (ours, theirs) in enumerate(pairs) if ours != theirs)
    deciding = _cards_at(hands[0], place), _cards_at(hands[1], place)
    return Comparison(winner, _within_category(high, low, place), deciding)


def making(hand: BestFive) -> Cards:
    """The cards that make the category, without kickers."""
    category = hand.value.category
    if category is Category.HIGH_CARD:
        return Cards(hand.cards[:1])
    return Cards(hand.cards[: sum(GROUPS.get(category, ())) or 5])


def _cards_at(hand: BestFive, place: int) -> Cards:
    ranks = hand.value.ranks[place : place + 1]
    played = zip(hand.cards, hand.stands_for, strict=True)
    return Cards(card for card, role in played if role.rank in ranks)


def _within_category(high: BestFive, low: BestFive, place: int) -> str:
    category, ranks = high.value
    ours = ranks[place]
    if place == len(low.value.ranks):
        return f"The {rank_name(ours)} decides: the other hand has no card left to set against it."
    theirs = low.value.ranks[place]
    both = f"Both hands are {describe(category)}"
    single = f"the {rank_name(ours)} beats the {rank_name(theirs)}"
    if category in RUNS:
        low_ace = " In A-2-3-4-5 the ace is low." if theirs == 5 else ""
        return f"{both}, so the top card decides: {single}.{low_ace}"
    if place < defining_count(category):
        part = {
            Category.TWO_PAIR: (
                "the higher pair decides",
                "the higher pairs tie, so the lower decides",
            ),
            Category.FULL_HOUSE: (
                "the three decides, not the pair",
                "the threes tie, so the pair decides",
            ),
        }.get(category, ("the rank decides",))[place]
        return f"{both}, and {part}: {rank_plural(ours)} beat {rank_plural(theirs)}."
    if not GROUPS[category]:
        which = "the first cards that differ decide" if place else "the top card decides"
        return f"{both}, so {which}: {single}."
    return f"Both hands have {high.value.headline}, so a kicker decides: {single}."
