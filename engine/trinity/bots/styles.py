"""Six simple ways to play the cards. They all bet alike."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from engine.cards import Card
from engine.hands.lookup import evaluate
from engine.hands.values import Category
from engine.trinity.bots.sizing import best_first, merit, novelties
from engine.trinity.bots.wagers import wager
from engine.trinity.moves import Move
from engine.trinity.piles import scoring_cards
from engine.trinity.view import View

Plan = Callable[[View], Iterable[Move]]
"""Card actions that a style would like, best first; the first legal one is played."""


def _is_made(cards: Sequence[Card]) -> bool:
    return evaluate(cards).category >= Category.STRAIGHT


def _keepers(hand: Sequence[Card]) -> tuple[Card, ...]:
    ranks = Counter(card.rank for card in hand)
    matched = sum(card.is_joker or ranks[card.rank] > 1 for card in hand)
    return _all_but_one(hand) if _is_made(hand) else best_first(hand)[: max(1, matched)]


def _add_all(view: View) -> Iterator[Move]:
    ordered = best_first(view.hand, view.bet_pile)
    yield Move("add", ordered)
    yield Move("add", ordered[:1])


def _repair(view: View) -> Iterator[Move]:
    """Take back a top discard that lifts the hand by a category."""
    mended = scoring_cards(view.rules, (*view.hand, *view.bet_pile, *view.discard_pile[-1:]))
    if evaluate(mended).category > evaluate((*view.hand, *view.bet_pile)).category:
        yield Move("recover", target=view.seat)


def _attack(view: View, smallest: int = 1) -> Iterator[Move]:
    piles = [(public.bet_pile, seat) for seat, public in enumerate(view.seats) if seat != view.seat]
    for size, seat in sorted(piles, reverse=True):
        if size >= smallest:
            yield Move("remove", target=seat)


def _four(view: View) -> Iterator[Move]:
    yield from _add_all(view)
    yield from _repair(view)
    yield from _attack(view)


def _draw(view: View) -> Iterator[Move]:
    if view.round == view.rules.rounds:
        yield from _add_all(view)
    yield from _repair(view)
    if view.hand and not _is_made((*view.hand, *view.bet_pile)):
        yield Move("swap", best_first(view.hand, view.bet_pile)[-1:])
    yield from _attack(view)


def _raid(view: View) -> Iterator[Move]:
    if view.round < view.rules.rounds:
        yield from _attack(view, smallest=2)
    yield from _draw(view)


def _harmless(view: View) -> Iterator[Move]:
    yield Move("pass")
    yield from _add_all(view)
    yield Move("recover", target=view.seat)
    yield from _attack(view)
    yield from view.moves


@dataclass(frozen=True)
class Style:
    opening: Callable[[Sequence[Card]], tuple[Card, ...]]
    plan: Plan

    def __call__(self, view: View, rng: Random) -> Move:
        if view.phase == "opening":
            return Move("open", self.opening(view.hand))
        if view.phase == "betting":
            return wager(view, rng)
        wishes = (move for plan in (self.plan, _harmless) for move in plan(view))
        planned = next(move for move in wishes if move in view.moves)
        last_chance = planned.kind == "add" and view.round == view.rules.rounds
        return planned if last_chance else _tempting(view, rng) or planned


def _tempting(view: View, rng: Random) -> Move | None:
    """A version's own action is tried the more often, the more it seems to gain."""
    if all(action.is_published for action in view.rules.actions):
        return None
    merits = {move: merit(view, move) + rng.random() / 100 for move in novelties(view)}
    best = max(merits, key=merits.__getitem__, default=None)
    return best if best and rng.random() < min(merits[best] / 2, 0.75) else None


def _all_but_one(hand: Sequence[Card]) -> tuple[Card, ...]:
    return best_first(hand)[: max(1, len(hand) - 1)]


def _poorest(hand: Sequence[Card]) -> tuple[Card, ...]:
    return best_first(hand)[-1:]


def _poorest_unless_made(hand: Sequence[Card]) -> tuple[Card, ...]:
    return best_first(hand) if _is_made(hand) else _poorest(hand)


STYLES = {
    "lock": Style(best_first, _four),
    "four": Style(_all_but_one, _four),
    "attack": Style(_all_but_one, _attack),
    "draw": Style(_keepers, _draw),
    "hold": Style(_poorest, _draw),
    "raid": Style(_poorest_unless_made, _raid),
}
