"""Six simple ways to play the cards. They all bet alike."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random

from engine.trinity.bots.either import act_or_bet
from engine.trinity.bots.heuristics import (
    is_made,
    is_worth_recovering,
    merit,
    own_action_moves,
    sorted_hand,
    wanted_now,
)
from engine.trinity.bots.wagers import wager
from engine.trinity.moves import Move
from engine.trinity.routes import Pile
from engine.trinity.scoring import worth_adding
from engine.trinity.view import View

Plan = Callable[[View], Iterable[Move]]
"""Card actions that a style would like, best first; the first legal one is played."""


def _is_made(view: View) -> bool:
    laid = (*view.bet_pile, *view.table)
    return is_made(view.rules, (*laid, *worth_adding(view.rules, view.hand, laid)))


def _keepers(view: View) -> Pile:
    if _is_made(view):
        return _all_but_one(view)
    if view.rules.wins == "lowest":
        keepers = len({card.rank for card in wanted_now(view) if card.rank <= 8})
    else:
        ranks = Counter(card.rank for card in (*view.hand, *view.table))
        keepers = sum(card.is_joker or ranks[card.rank] > 1 for card in view.hand)
    return sorted_hand(view)[: max(1, keepers)]


def _add_all(view: View) -> Iterator[Move]:
    wanted = wanted_now(view)
    yield Move("add", wanted)
    yield Move("add", wanted[:1])


def _repair(view: View) -> Iterator[Move]:
    if is_worth_recovering(view.rules, view.bet_pile, view.hand, view.table, view.discard_pile):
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
    if not view.later_card_turns():
        yield from _add_all(view)
    yield from _repair(view)
    if view.hand and not _is_made(view):
        yield Move("swap", sorted_hand(view)[-1:])
    yield from _attack(view)


def _raid(view: View) -> Iterator[Move]:
    if view.later_card_turns():
        yield from _attack(view, smallest=2)
    yield from _draw(view)


def _harmless(view: View) -> Iterator[Move]:
    yield Move("pass")
    yield from _add_all(view)
    if view.rules.wins == "highest":
        yield Move("recover", target=view.seat)
    yield from _attack(view)
    yield Move("swap", sorted_hand(view)[-1:])
    yield from view.moves


@dataclass(frozen=True)
class Style:
    opening: Callable[[View], Pile]
    plan: Plan

    def __call__(self, view: View, rng: Random) -> Move:
        if view.phase == "either":
            return act_or_bet(self, view, rng)
        if view.phase == "opening":
            can_add_later = view.rules.has_card_turns and "add" in view.rules.named
            return Move("open", self.opening(view) if can_add_later else _all_wanted(view))
        if view.phase == "betting":
            return wager(view, rng)
        wishes = (move for plan in (self.plan, _harmless) for move in plan(view))
        planned = next(move for move in wishes if move in view.moves)
        last_chance = planned.kind == "add" and not view.later_card_turns()
        return planned if last_chance else _own_action_to_try(view, rng) or planned


def _own_action_to_try(view: View, rng: Random) -> Move | None:
    """A version's own action is tried the more often, the more it seems to gain."""
    if all(action.is_published for action in view.rules.actions):
        return None
    merits = {move: merit(view, move) + rng.random() / 100 for move in own_action_moves(view)}
    best = max(merits, key=merits.__getitem__, default=None)
    return best if best and rng.random() < min(merits[best] / 2, 0.75) else None


def _all_wanted(view: View) -> Pile:
    return wanted_now(view) or sorted_hand(view)[:1]


def _all_but_one(view: View) -> Pile:
    return _all_wanted(view)[: max(1, len(view.hand) - 1)]


def _decoy(view: View) -> Pile:
    """A poor card does a high hand no harm. A low one would be spoilt, so it gets the best."""
    ordered = sorted_hand(view)
    return ordered[:1] if view.rules.wins == "lowest" else ordered[-1:]


def _decoy_unless_made(view: View) -> Pile:
    return sorted_hand(view) if _is_made(view) else _decoy(view)


STYLES = {
    "lock": Style(sorted_hand, _four),
    "four": Style(_all_but_one, _four),
    "attack": Style(_all_but_one, _attack),
    "draw": Style(_keepers, _draw),
    "hold": Style(_decoy, _draw),
    "raid": Style(_decoy_unless_made, _raid),
}
