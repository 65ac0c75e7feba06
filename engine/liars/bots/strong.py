"""The strong bot. It plays each turn's equilibrium, so its lies sound just like its truths."""

from functools import cache
from itertools import combinations
from random import Random

from engine.cards import JOKER_RANK, Card, full_deck, shuffled
from engine.hands.values import SUITED
from engine.liars.bots.simple import is_plain, keeping, plain_raises, respond
from engine.liars.bots.turn import Hand, Solution, Turn
from engine.liars.claims import Claim, fits_ranks, refinements
from engine.liars.moves import Move
from engine.liars.outlook import known_discards
from engine.liars.rules import Rules
from engine.liars.view import View

_CHANCE_OF_ANOTHER_HAND = 0.2
"""With three or more, the hand is known only from the claim before, which may have been a lie."""
_TRUST = 0.06
"""Openings are believed a little more than is safe. Few players open with as many lies as they
could, and one who does gains only about one round in two hundred."""


def strong(view: View, rng: Random) -> Move:
    if view.phase == "respond":
        return respond(view, rng.random() < _chance_to_accept(view, rng))
    if view.phase == "draw":
        turn = Turn(view.rules, view.hand, view.claim, unseen(view, view.hand), rng)
        return keeping(view, turn.best().kept)
    return Move("claim", _claim(view, rng))


def unseen(view: View, hand: Hand) -> list[Card]:
    seen = {*hand, *known_discards(view)}
    return [card for card in full_deck(view.rules.jokers) if card not in seen]


def _claim(view: View, rng: Random) -> Claim:
    memory, drew = view.memories[-1], view.drew or 0
    received = (*view.hand[: 5 - drew], *memory.discarded)
    turn, solution = _as_both_see_it(view, received, view.claim, drew, rng)
    lie, honest = solution.lie(rng), view.true_raises()
    if honest:
        truth = turn.true_raise(view.hand, turn.places.of(honest[-1]))
        if lie is None or lie <= truth.place or truth.bluffs_above >= solution.lie_worth:
            return honest[-1]
    return plain_raises(view, 1)[0] if lie is None else view.rules.claims[lie]


def _chance_to_accept(view: View, rng: Random) -> float:
    _, claim, drew = view.turns[-1]
    before = view.turns[-2].claim if view.turns[1:] else None
    passed_on = view.memories[-1].held if view.memories else ()
    if before and len(view.scores) == 2 and not could_hold(claim, passed_on, drew or 0):
        return 0
    turn, solution = _as_both_see_it(view, passed_on, before, drew or 0, rng)
    lie_worth = solution.lie_worth + _TRUST * (before is None)
    return lie_worth / (1 - turn.if_false(turn.places.of(claim)))


def _as_both_see_it(
    view: View, hand: Hand, to_beat: Claim | None, drew: int, rng: Random
) -> tuple[Turn, Solution]:
    """The turn and its equilibrium, from what the claimant and the next player both know."""
    if to_beat is None:
        return _opening(view.rules)
    heads_up = len(view.scores) == 2
    hand = hand if heads_up else _a_hand_for(to_beat, view.rules, rng)
    turn = Turn(view.rules, hand, to_beat, unseen(view, hand), rng)
    return turn, turn.best(drew, 0 if heads_up else _CHANCE_OF_ANOTHER_HAND)


@cache
def _opening(rules: Rules) -> tuple[Turn, Solution]:
    turn = Turn(rules, (), None, full_deck(rules.jokers), Random(0))
    return turn, turn.best()


def _a_hand_for(claim: Claim, rules: Rules, rng: Random) -> Hand:
    """A random hand that makes the claim true."""
    while not (claim.names_kickers or is_plain(claim)):
        claim = rng.choice(refinements(claim))
    pack = shuffled(full_deck(rules.jokers), rng)
    proof = claim.proof(pack) or ()
    return (*proof, *(card for card in pack if card not in proof))[:5]


def could_hold(claim: Claim, hand: Hand, drawn: int) -> bool:
    """Whether the luckiest draw to some of these cards would make the claim true."""
    for kept in combinations(hand, 5 - drawn):
        suits = {card.suit for card in kept if not card.is_joker}
        ranks = [card.rank for card in kept] + [JOKER_RANK] * drawn
        if fits_ranks(claim, ranks) and (claim.category not in SUITED or len(suits) < 2):
            return True
    return False
