"""Opponents for Liar's Poker. Each is a function of its seat's view and its own randomness."""

from random import Random

from engine.cards import Card
from engine.game import Bot
from engine.hands.best import best_five
from engine.hands.comparison import making
from engine.hands.counting import share_below
from engine.hands.values import Category, HandValue, defining_count
from engine.liars.claims import Claim, true_claims
from engine.liars.moves import Move
from engine.liars.view import View


def steady(view: View, rng: Random) -> Move:
    """Tells the truth when it can, bluffs small when it must, and doubts what is rare."""
    if view.phase == "respond":
        believes = _plausibility(view) > rng.uniform(0.12, 0.4)
        return Move("accept" if believes and Move("accept") in view.moves else "liar")
    if view.phase == "draw":
        return Move("discard", cards=_unwanted(view))
    honest = true_claims(view.hand, above=view.claim)
    plain = [claim for claim in honest if _is_plain(claim)]
    if plain and (view.claim or rng.random() < 0.8):
        return Move("claim", plain[-1])
    if honest and view.claim:
        return Move("claim", honest[0])
    return Move("claim", _bluff(view, rng))


def _plausibility(view: View) -> float:
    """Roughly how often a hand is at least as good as the claim after this many draws."""
    claim = view.turns[-1].claim
    fresh = 1 - share_below(HandValue(claim.category, claim.ranks), view.rules.jokers)
    tries = 1 + 2 * sum(bool(turn.drew) for turn in view.turns)
    return 1 - (1 - fresh) ** tries


def _unwanted(view: View) -> tuple[Card, ...]:
    kept = making(best_five(view.hand))
    return tuple(card for card in view.hand if card not in kept)


def _is_plain(claim: Claim) -> bool:
    """What people say at a table: the defining ranks, or a high card's or flush's top card."""
    return len(claim.ranks) == (defining_count(claim.category) or 1)


def _bluff(view: View, rng: Random) -> Claim:
    near: list[Claim] = []
    for move in view.moves:
        if move.claim and _is_plain(move.claim) and move.claim.category >= Category.PAIR:
            near.append(move.claim)
        if len(near) == (4 if view.claim else 10):
            break
    return rng.choice(near)


BOTS: dict[str, Bot] = {"steady": steady}
