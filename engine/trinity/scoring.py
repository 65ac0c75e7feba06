"""Which cards count at a showdown, and which hand beats which under a version's rules."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.cards import Card
from engine.hands.counting import share_below
from engine.hands.lookup import evaluate
from engine.trinity.routes import Pile
from engine.trinity.rules import Rules

FULL_HAND = 5


def scoring_cards(rules: Rules, pile: Pile, table: Pile) -> Pile:
    """What counts of a bet pile, with the cards on the table."""
    own = pile[-FULL_HAND:] if rules.scoring == "top_five" else pile
    return (*own, *table) if table else own


def cards_short(cards: Sequence[Card]) -> int:
    return max(0, FULL_HAND - len(cards))


def standing(rules: Rules, cards: Pile) -> tuple[Any, ...]:
    """Of two sets of scoring cards, the one with the greater standing wins.

    Where the lowest hand wins, a hand that is short of five cards loses to any longer one.
    Otherwise an empty pile could not be beaten.
    """
    value = evaluate(cards)
    if rules.wins == "highest":
        return value
    return -cards_short(cards), -value.category, [-rank for rank in value.ranks]


def best_of(rules: Rules, cards: Mapping[int, Pile]) -> tuple[int, ...]:
    """The seats whose scoring cards win."""
    standings = {seat: standing(rules, each) for seat, each in cards.items()}
    best = max(standings.values())
    return tuple([seat for seat, each in standings.items() if each == best])


def share_beaten(rules: Rules, cards: Pile) -> float:
    """The share of freshly dealt hands that these scoring cards beat."""
    below = share_below(evaluate(cards))
    if rules.wins == "highest":
        return below
    return 0.0 if cards_short(cards) else 1 - below


def lowest_first(cards: Sequence[Card], beside: Sequence[Card]) -> Pile:
    """Low cards that pair nothing come first, and jokers, which pair anything, last."""
    ranks = {card.rank for card in beside}
    unpaired, pairing = [], []
    for card in sorted(cards):
        if card.is_joker or card.rank in ranks:
            pairing.append(card)
        else:
            unpaired.append(card)
        ranks.add(card.rank)
    return (*unpaired, *pairing)


def worth_adding(rules: Rules, hand: Pile, beside: Pile) -> Pile:
    """More cards can only raise a hand. So all of them help, or just enough to make up five."""
    if rules.wins == "highest":
        return hand
    return lowest_first(hand, beside)[: cards_short(beside)]


def prospect(rules: Rules, pile: Pile, hand: Pile, table: Pile) -> Pile:
    """The scoring cards of a seat that adds what helps from its hand."""
    return scoring_cards(rules, (*pile, *worth_adding(rules, hand, (*pile, *table))), table)
