"""``evaluate``: add up one number per card, and look the sum up.

From the low bits up, a card's number holds a count for each suit, for each card, and for each
rank. A joker counts towards every suit. One mask then shows a flush or a repeated card; without
either, the ranks alone decide. The tables fill from the definition in ``ranking`` as they are used.
"""

from collections.abc import Iterable
from functools import cache

from engine.cards import RANKS, SUITS, Card, as_cards, full_deck
from engine.hands.ranking import value_of_ranks, value_of_suit
from engine.hands.values import HandValue

_CARDS_AT = 20
_RANKS_AT = _CARDS_AT + 3 * 54
_SUIT_COUNTS = [1 << 5 * suit for suit in SUITS]
_START = 11 * sum(_SUIT_COUNTS)  # so that the fifth card of a suit carries into its top bit
_FLUSH = 16 * sum(_SUIT_COUNTS)
_ONCE = sum(1 << (_CARDS_AT + 3 * card) for card in range(54))
_UNUSUAL = _FLUSH | 6 * _ONCE
_MOST_KEPT = 1 << 17  # room for every hand of up to seven cards


def _number(card: Card) -> int:
    suits = sum(_SUIT_COUNTS) if card.suit is None else _SUIT_COUNTS[card.suit]
    return suits + (1 << (_CARDS_AT + 3 * card)) + (1 << (_RANKS_AT + 3 * (card.rank - 2)))


_NUMBERS: dict[object, int] = {card: _number(card) for card in full_deck(jokers=2)}
_FIRST = {card: _START + number for card, number in _NUMBERS.items()}
_BY_RANKS: dict[int, HandValue] = {}


def evaluate(cards: str | Iterable[Card]) -> HandValue:
    """What any number of cards are worth: their best five, with jokers at their best use."""
    try:
        match cards:
            case (a, b, c, d, e):  # the usual case, without the cost of a loop
                total = _FIRST[a] + _NUMBERS[b] + _NUMBERS[c] + _NUMBERS[d] + _NUMBERS[e]
            case [*_] if len(cards) < 8:  # three bits count up to seven of one card
                total = _START
                for card in cards:
                    total += _NUMBERS[card]
            case _:
                total = _UNUSUAL
        if not total & _UNUSUAL:
            return _BY_RANKS[total >> _RANKS_AT]
    except (KeyError, TypeError):
        pass
    return _checked(cards)


def _checked(cards: str | Iterable[Card]) -> HandValue:
    hand = as_cards(cards)
    total = sum([_NUMBERS[card] for card in hand], _START)
    counts = total >> _RANKS_AT
    value, jokers = _BY_RANKS.get(counts), counts >> 3 * len(RANKS)
    if value is None:
        value = value_of_ranks([card.rank for card in hand if not card.is_joker], jokers)
        if len(_BY_RANKS) < _MOST_KEPT:
            _BY_RANKS[counts] = value
    for suit in SUITS:
        if total & 16 * _SUIT_COUNTS[suit]:
            ranks = frozenset([card.rank for card in hand if card.suit == suit])
            value = max(value, _by_suit(ranks, jokers))
    return value


_by_suit = cache(value_of_suit)
