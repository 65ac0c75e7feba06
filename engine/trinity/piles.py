"""The cards of a deal: each seat's three piles, the deck, and the actions that move cards."""

from typing import NamedTuple

from engine.cards import Card, take
from engine.errors import IllegalMoveError
from engine.trinity.moves import Move, Moves
from engine.trinity.rules import Rules

Pile = tuple[Card, ...]
"""Bottom card first."""


class Piles(NamedTuple):
    hands: tuple[Pile, ...]
    bets: tuple[Pile, ...]
    discards: tuple[Pile, ...]
    deck: Pile
    """Top card first."""


def _with(piles: tuple[Pile, ...], seat: int, pile: Pile) -> tuple[Pile, ...]:
    return (*piles[:seat], pile, *piles[seat + 1 :])


def recovery(rules: Rules, seat: int, target: int) -> tuple[int, int]:
    """Whose discard pile action 3 takes from, and whose bet pile it adds to."""
    return (
        seat if rules.recover_other == "give" else target,
        seat if rules.recover_other == "steal" else target,
    )


def card_moves(piles: Piles, rules: Rules, seat: int, targets: tuple[int, ...]) -> Moves:
    """``targets`` are the seats that are neither locked nor folded."""
    hand = piles.hands[seat]
    moves = [Move("swap", (card,)) for card in hand] if piles.deck else []
    for target in targets:
        if piles.discards[recovery(rules, seat, target)[0]]:
            moves.append(Move("recover", (), target))
        if piles.bets[target]:
            moves.append(Move("remove", (), target))
    if rules.allow_pass:
        moves.append(Move("pass"))
    return Moves(tuple(moves), "add", hand)


def to_bet_pile(piles: Piles, seat: int, cards: Pile) -> Piles:
    if not cards:
        raise IllegalMoveError("Choose at least one card for your bet pile.")
    hands, bets, discards, deck = piles
    taken, rest = take(hands[seat], cards)
    return Piles(_with(hands, seat, rest), _with(bets, seat, bets[seat] + taken), discards, deck)


def swap(piles: Piles, seat: int, cards: Pile) -> Piles:
    hands, bets, discards, deck = piles
    if not deck:
        raise IllegalMoveError("The deck is empty, so there is nothing to swap for.")
    if len(cards) != 1:
        raise IllegalMoveError("A swap takes exactly one card from your hand.")
    taken, rest = take(hands[seat], cards)
    hands = _with(hands, seat, (*rest, deck[0]))
    return Piles(hands, bets, _with(discards, seat, discards[seat] + taken), deck[1:])


def recover(piles: Piles, rules: Rules, seat: int, target: int) -> Piles:
    hands, bets, discards, deck = piles
    source, receiver = recovery(rules, seat, target)
    if not discards[source]:
        raise IllegalMoveError(f"{'Your' if source == seat else 'That'} discard pile is empty.")
    bets = _with(bets, receiver, bets[receiver] + discards[source][-1:])
    return Piles(hands, bets, _with(discards, source, discards[source][:-1]), deck)


def remove(piles: Piles, seat: int, target: int) -> Piles:
    hands, bets, discards, deck = piles
    if not bets[target]:
        raise IllegalMoveError(f"{'Your' if target == seat else 'That'} bet pile is empty.")
    discards = _with(discards, target, discards[target] + bets[target][-1:])
    return Piles(hands, _with(bets, target, bets[target][:-1]), discards, deck)


def scoring_cards(rules: Rules, pile: Pile) -> Pile:
    return pile[-5:] if rules.scoring == "top_five" else pile
