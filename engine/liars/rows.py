"""What a game's cards say: each claim, and whether it was true."""

from collections.abc import Sequence
from functools import lru_cache
from math import nan

from engine.game import Body, Rows
from engine.hands.lookup import evaluate
from engine.liars.claims import Claim
from engine.liars.odds import chance
from engine.liars.state import State


def rows_of(states: Sequence[State]) -> Rows:
    """A claim has a row once its round is over, so a round in play gives nothing away."""
    last = states[-1]
    game = {
        "players": last.players,
        "rounds": len(last.calls),
        "finished": bool(last.outcome),
        "jokers": last.rules.jokers,
        "stacked": bool(last.rules.featured),
    }
    moves = [
        _claim(before, claimed=states[place + 1], answered=states[place + 2])
        if before.phase == "claim" and before.round <= len(last.calls)
        else {}
        for place, before in enumerate(states[:-1])
    ]
    return Rows(game, [], moves)


def _claim(before: State, claimed: State, answered: State) -> Body:
    _, claim, drew = claimed.turns[-1]
    is_true, is_stacked = claim.holds(before.hand), bool(before.rules.featured)
    return {
        "round": before.round,
        "turn": len(claimed.turns),
        "claim": str(claim),
        "category": str(claim.category),
        "true": is_true,
        "hand": str(evaluate(before.hand).category),
        "forced": not (is_true or before.view(before.holder).true_raises()),
        "drew": nan if drew is None else drew,
        "chance": nan if is_stacked else _fresh_chance(claim, before.rules.jokers),
        "called": len(answered.calls) > len(claimed.calls),
        "stacked": is_stacked,
    }


@lru_cache(maxsize=8192)
def _fresh_chance(claim: Claim, jokers: int) -> float:
    return float(chance(claim, jokers=jokers))
