"""The strong Liar’s bot of the first release: one to beat, and one with a known tell."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from engine.cards import Card, full_deck
from engine.hands.best import best_five
from engine.hands.lookup import evaluate
from engine.hands.values import Category, HandValue
from engine.liars.bots.simple import keeping, plain_raises, respond
from engine.liars.claims import Claim
from engine.liars.moves import Move
from engine.liars.outlook import best_draw, known_discards, outlook
from engine.liars.view import Turn, View

_HANDS, _DRAWS = 300, 60
_WORTH_OF_A_TRUE_RAISE, _WORTH_OF_A_LIE = 0.7, 0.3
"""Rough chances of winning the round after each."""
_LIE_REACHES = (0.4, 0.35, 0.15, 0.05)
"""How often a lie stays in the same category, goes one up, and so on."""
Hand = tuple[Card, ...]


def strong(view: View, rng: Random) -> Move:
    if view.phase == "respond":
        return respond(view, _should_accept(view, rng))
    if view.phase == "draw":
        unseen = _unseen(view, view.hand)
        return keeping(view, _best_keep(view.hand, view.turns[-1].claim, unseen, rng))
    return Move("claim", _claim(view, rng))


def _unseen(view: View, hand: Sequence[Card]) -> list[Card]:
    seen = {*hand, *known_discards(view)}
    return [card for card in full_deck(view.rules.jokers) if card not in seen]


def _can_raise(value: HandValue, claim: Claim | None) -> bool:
    return claim is None or value > (claim.category, claim.ranks)


def _chance_to_raise(
    kept: Hand, claim: Claim, unseen: list[Card], rng: Random, draws: int
) -> float:
    hands = ((*kept, *rng.sample(unseen, 5 - len(kept))) for _ in range(draws))
    return sum(_can_raise(evaluate(hand), claim) for hand in hands) / draws


def _best_keep(hand: Hand, claim: Claim, unseen: list[Card], rng: Random) -> Hand:
    """Standing pat on a lie would give it away, so it draws unless it is sure of a raise."""
    ordered = best_five(hand).cards
    keeps = [*(ordered[:count] for count in (1, 2, 3, 4, 5)), *combinations(hand, 4)]
    return max(keeps, key=lambda kept: _chance_to_raise(kept, claim, unseen, rng, _DRAWS))


def _claim(view: View, rng: Random) -> Claim:
    honest = view.true_raises()
    weak_opening = view.claim is None and honest[-1].category is Category.HIGH_CARD
    may_bluff = weak_opening and view.rules.top >= Category.PAIR
    if may_bluff and rng.random() > _rate(view, calling=True):
        return Claim(Category.PAIR, (rng.choice(view.hand).rank,))
    if honest:
        return honest[-1]  # naming everything leaves the next player no raise without a good draw
    memory = view.memories[-1]
    received = (*view.hand[: 5 - len(memory.discarded)], *memory.discarded)
    lies = plain_raises(view, 120)
    lies = [lie for lie in lies if {c.rank for c in view.hand} & set(lie.ranks)][:24] or lies[:24]
    return max(
        lies, key=lambda c: best_draw(c, received, view.drew or 0, jokers=view.rules.jokers)[0]
    )


def _rate(view: View, calling: bool) -> float:
    """How often the next player has called, or the claimant was caught, from a start of a half."""
    seat, hits, chances = view.holder, 1, 2
    for call in view.calls:
        if calling:
            faced = sum(turn.seat == seat for turn in call.turns)
            hits, chances = hits + (call.claimant == seat), chances + faced
        elif call.claimant == seat:
            hits, chances = hits + (call.proof is None), chances + 1
    return hits / chances


def _should_accept(view: View, rng: Random) -> bool:
    claim = view.turns[-1].claim
    possible = outlook(view)
    if possible.kept is not None and not possible.chance:
        return False
    true = _chance_it_is_true(view, rng)
    proof = claim.proof(full_deck(view.rules.jokers)) or ()
    unseen = _unseen(view, proof)
    raising = max(
        _chance_to_raise(proof[:count], claim, unseen, rng, _DRAWS) for count in (2, 3, 4, 5)
    )
    hope = _WORTH_OF_A_LIE + true * raising * (_WORTH_OF_A_TRUE_RAISE - _WORTH_OF_A_LIE)
    return hope > 1 - true


def _chance_it_is_true(view: View, rng: Random) -> float:
    """Weighs the hands that could honestly say this against those that would have had to lie."""
    claim, memory = view.turns[-1].claim, view.memories[-1] if view.memories else None
    before = view.turns[-2].claim if view.turns[1:] else None
    turns = view.turns[memory.turn + 1 if memory else 0 :]
    unseen = _unseen(view, memory.held if memory else ())
    honest = forced = 0
    for _ in range(_HANDS):
        value = evaluate(_imagine(memory.held if memory else (), turns, unseen, rng))
        honest += value.category == claim.category and _can_raise(value, before)
        forced += not _can_raise(value, before) if before else value.category is Category.HIGH_CARD
    reach = min(claim.category - (before.category if before else 0), len(_LIE_REACHES) - 1)
    lying = forced * _LIE_REACHES[reach] * (2 if before else 0.5) * _rate(view, calling=False)
    return (honest + 0.5) / (honest + lying + 1)


def _imagine(hand: Hand, turns: Sequence[Turn], unseen: list[Card], rng: Random) -> Hand:
    """The hand after these turns, if each player kept their best cards and drew as many as seen."""
    drawn = rng.sample(unseen, min(len(unseen), 5 + sum(turn.drew or 0 for turn in turns)))
    hand = hand or tuple(drawn.pop() for _ in range(5))
    for turn in turns:
        if turn.drew and turn.drew <= len(drawn):
            ranks = [card.rank for card in hand]
            ordered = sorted(hand, key=lambda c: (c.is_joker, ranks.count(c.rank), c), reverse=True)
            hand = (*ordered[: 5 - turn.drew], *(drawn.pop() for _ in range(turn.drew)))
    return hand
