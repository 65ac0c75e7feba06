"""Why one hand beats another."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from engine import drawing
from engine.cards import Card, Cards
from engine.hands.best import BestFive, best_five
from engine.hands.values import GROUPS, RUNS, Category, defining_count
from engine.hands.wording import headline, in_words, ranks_of, the_rank
from engine.languages import ENGLISH, N_, _, speaking
from engine.words import capital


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
    with speaking(ENGLISH):
        return explain(first, second)


def explain(first: str | Iterable[Card], second: str | Iterable[Card]) -> Comparison:
    """The same as ``compare``, with the reason in the page's language."""
    hands = best_five(first), best_five(second)
    if hands[0].value == hands[1].value:
        both = in_words(hands[0].value) if hands[0].cards else _("no cards")
        reason = _("Both hands are %(hand)s. Suits never break a tie.", hand=both)
        return Comparison(None, reason, (Cards(), Cards()))
    winner = int(hands[1].value > hands[0].value)
    high, low = hands[winner], hands[1 - winner]
    if high.value.category != low.value.category:
        higher, lower = in_words(high.value.category), in_words(low.value.category)
        reason = _("%(high)s beats %(low)s.", high=higher, low=lower)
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


_BY_MAIN_RANKS = {
    (Category.TWO_PAIR, 0): N_(
        "Both hands are %(hand)s, and the higher pair decides: %(high)s beat %(low)s."
    ),
    (Category.TWO_PAIR, 1): N_(
        "Both hands are %(hand)s, and the higher pairs tie, so the lower decides: "
        "%(high)s beat %(low)s."
    ),
    (Category.FULL_HOUSE, 0): N_(
        "Both hands are %(hand)s, and the three decides, not the pair: %(high)s beat %(low)s."
    ),
    (Category.FULL_HOUSE, 1): N_(
        "Both hands are %(hand)s, and the threes tie, so the pair decides: %(high)s beat %(low)s."
    ),
}
_BY_RANK = N_("Both hands are %(hand)s, and the rank decides: %(high)s beat %(low)s.")
_BY_TOP_CARD = N_("Both hands are %(hand)s, so the top card decides: %(high)s beats %(low)s.")
_BY_LATER_CARD = N_(
    "Both hands are %(hand)s, so the first cards that differ decide: %(high)s beats %(low)s."
)
_BY_KICKER = N_("Both hands have %(hand)s, so a kicker decides: %(high)s beats %(low)s.")


def _within_category(high: BestFive, low: BestFive, place: int) -> str:
    category, ours = high.value.category, high.value.ranks[place]
    if place == len(low.value.ranks):
        unopposed = _(
            "%(card)s decides: the other hand has no card left to set against it.",
            card=the_rank(ours),
        )
        return capital(unopposed)
    theirs, hand = low.value.ranks[place], in_words(category)
    single_cards = {"high": the_rank(ours), "low": the_rank(theirs)}
    if category in RUNS:
        reason = _(_BY_TOP_CARD, hand=hand, **single_cards)
        return reason + " " + _("In A-2-3-4-5 the ace is low.") if theirs == 5 else reason
    if place < defining_count(category):
        message = _BY_MAIN_RANKS.get((category, place), _BY_RANK)
        return _(message, hand=hand, high=ranks_of(ours), low=ranks_of(theirs))
    if not GROUPS[category]:
        return _(_BY_LATER_CARD if place else _BY_TOP_CARD, hand=hand, **single_cards)
    return _(_BY_KICKER, hand=headline(high.value), **single_cards)
