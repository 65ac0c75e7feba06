"""``evaluate``: add up one number per card, and look the sum up.

From the low bits up, a card's number holds a bit of its own (13 to a suit, then the jokers),
a count for each suit, and a count for each rank. A joker counts towards every suit.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from engine.cards import RANKS, SUITS, Card, as_cards, full_deck
from engine.hands.ranking import value_of_ranks, value_of_suit
from engine.hands.values import HandValue

_SUITS_AT, _RANKS_AT = 60, 80
_CARD_BITS = (1 << _SUITS_AT) - 1
_SUIT_COUNTS = [1 << (_SUITS_AT + 5 * suit) for suit in SUITS]
_START = 11 * sum(_SUIT_COUNTS)  # so that the fifth card of a suit carries into its top bit
_FLUSH_BITS = 16 * sum(_SUIT_COUNTS)


def _number(card: Card) -> int:
    rank_count = 1 << (_RANKS_AT + 3 * (card.rank - 2))
    if card.suit is None:
        return rank_count + sum(_SUIT_COUNTS) + (1 << card)
    return rank_count + _SUIT_COUNTS[card.suit] + (1 << (13 * card.suit + card.rank - 2))


_NUMBERS: dict[object, int] = {card: _number(card) for card in full_deck(jokers=2)}


def evaluate(cards: str | Iterable[Card]) -> HandValue:
    """What any number of cards are worth: their best five, with jokers at their best use."""
    total, size = _START, 0
    if not isinstance(cards, (tuple, list)):
        cards = as_cards(cards)
    try:
        for card in cards:
            total += _NUMBERS[card]
        size = len(cards)
    except (KeyError, TypeError):
        size = -1
    if (total & _CARD_BITS).bit_count() != size:  # a repeated or unknown card
        return evaluate(as_cards(cards))
    value = _by_ranks(total >> _RANKS_AT)
    if total & _FLUSH_BITS:
        jokers = total >> (_RANKS_AT + 39)
        for suit in SUITS:
            value = max(value, _by_suit((total >> 13 * suit) & 0x1FFF, jokers))
    return value


@lru_cache(maxsize=1 << 17)  # room for every hand of up to seven cards
def _by_ranks(counts: int) -> HandValue:
    ranks = (rank for rank in RANKS for _ in range((counts >> 3 * (rank - 2)) & 7))
    return value_of_ranks(ranks, jokers=counts >> 39)


@cache
def _by_suit(bits: int, jokers: int) -> HandValue:
    return value_of_suit([rank for rank in RANKS if bits >> (rank - 2) & 1], jokers)
