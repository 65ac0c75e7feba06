"""The cards of a deal, and the card actions that they allow."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from engine.cards import Card, full_deck
from engine.trinity.moves import Move, Moves, Spread
from engine.trinity.routes import DECK, TABLE, Pile, routes_in
from engine.trinity.rules import Rules


class Piles(NamedTuple):
    hands: tuple[Pile, ...]
    bets: tuple[Pile, ...]
    discards: tuple[Pile, ...]
    deck: Pile
    table: Pile = ()
    """Face up, and counted in every bet pile."""

    def places(self) -> list[Pile]:
        return [*self.hands, *self.bets, *self.discards, self.table, self.deck]

    @classmethod
    def of(cls, places: Sequence[Pile]) -> "Piles":
        flat, seats = tuple(places), len(places) // 3
        hands = flat[:seats]
        bets = flat[seats : 2 * seats]
        discards = flat[2 * seats : TABLE]
        return cls(hands, bets, discards, flat[DECK], flat[TABLE])


def card_moves(
    piles: Piles,
    rules: Rules,
    seat: int,
    targets: Sequence[int],
    chips: int,
    used_up: Sequence[str],
) -> Moves:
    """``targets`` are the seats that are neither locked nor folded; ``chips`` is the stack."""
    hand, sizes = piles.hands[seat], [*map(len, piles.places())]
    listed, spreads = [], []
    for (kind, target), route in routes_in(rules, len(piles.hands), seat).items():
        if (target is not None and target not in targets) or kind in used_up:
            continue
        action = route.action
        if action.cost > chips or not route.allows(sizes):
            continue
        if not action.chosen:
            listed.append(route.move)
        elif action.many:
            most = len(hand)
            while not route.allows(sizes, most):
                most -= 1
            spreads.append(Spread(kind, target, 1, most))
        elif action.chosen == 1:
            listed += map(_with_each_card(kind, target).__getitem__, hand)
        else:
            spreads.append(Spread(kind, target, action.chosen, action.chosen))
    return Moves(tuple(listed), tuple(spreads), hand, order=rules.kinds)


@cache
def _with_each_card(kind: str, target: int | None) -> dict[Card, Move]:
    return {card: Move(kind, (card,), target) for card in full_deck(jokers=2)}
