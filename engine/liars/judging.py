"""Whether a decision was sensible on what the player knew, however it turned out."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from engine.cards import Card, full_deck
from engine.hands.best import best_five
from engine.hands.lookup import evaluate
from engine.liars.claims import Claim
from engine.liars.outlook import known_discards, outlook, since_last_held
from engine.liars.packs import fresh_hand
from engine.liars.view import Turn, View

LONG_SHOT, LIKELY = 0.1, 0.5
_HANDS = 400


class Belief(NamedTuple):
    chance: float
    """That the hand is at least as good as was claimed."""
    certain: bool
    """Whether the cards that this seat has seen settle it. The chance is then 0 or 1."""


def belief(view: View) -> Belief:
    """About the claim on the table, from a seeded sample of what the hand could have become."""
    claim = view.turns[-1].claim
    exact, drawn, kept = outlook(view)
    if kept is not None and (not exact or not drawn):
        return Belief(float(exact), certain=True)
    memory, turns = since_last_held(view)
    gone, rng = known_discards(view), Random(str(claim))
    good = 0
    for _ in range(_HANDS):
        start = memory.held if memory else fresh_hand(view.rules, rng)
        hand = _after(turns, start, gone, view, rng)
        good += evaluate(hand) >= (claim.category, claim.ranks)
    return Belief(max(good / _HANDS, float(exact)), certain=False)


def _after(
    turns: Sequence[Turn], hand: Sequence[Card], gone: Sequence[Card], view: View, rng: Random
) -> Sequence[Card]:
    """If each player kept their best cards, and drew as many as they were seen to."""
    seen = {*hand, *gone}
    unseen = [card for card in full_deck(view.rules.jokers) if card not in seen]
    for turn in turns:
        if turn.drew:
            kept = best_five(hand).cards[: 5 - turn.drew]
            hand = (*kept, *rng.sample([card for card in unseen if card not in kept], turn.drew))
    return hand


def judge_answer(called: bool, odds: Belief) -> str:
    """``sensible``, ``close`` or ``unwise``."""
    if not odds.certain and LONG_SHOT <= odds.chance < LIKELY:
        return "close"
    return "sensible" if called == (odds.chance < LONG_SHOT) else "unwise"


def judge_claim(claim: Claim, view: View, odds: Belief) -> str:
    """``sensible``, ``forced`` or ``unwise``.

    ``odds`` is how the claim looks to the next player, as far as the claimant can tell.
    """
    honest = view.true_raises()
    if claim.holds(view.hand):
        return "sensible"
    if honest and (honest[-1] > claim or odds.chance < LONG_SHOT):
        return "unwise"
    if odds.chance >= LONG_SHOT:
        return "sensible"
    return "forced" if claim.category <= view.turns[-1].claim.category + 1 else "unwise"
