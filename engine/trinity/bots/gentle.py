"""A beginner's opponent: it tends its own pile without a plan, and likes to see the showdown."""

from random import Random

from engine.trinity.bots.sizing import novelties
from engine.trinity.moves import Move
from engine.trinity.view import View


def gentle(view: View, rng: Random) -> Move:
    if view.phase == "opening":
        return Move("open", tuple(rng.sample(view.hand, rng.randint(1, min(3, len(view.hand))))))
    if view.phase == "betting":
        if view.chips.level:
            return Move("call" if rng.random() < 0.85 else "fold")
        return Move("bet", amount=view.moves.amounts[0]) if rng.random() < 0.15 else Move("check")
    add_all = Move("add", view.hand)
    swaps = [move for move in view.moves.listed if move.kind == "swap"]
    if add_all in view.moves and (view.round == view.rules.rounds or not swaps):
        return add_all
    return rng.choice([*swaps, *novelties(view)] or view.moves)
