"""A beginner's opponent: it tends its own pile without a plan, and likes to see the showdown."""

from random import Random

from engine.trinity.bots.either import act_or_bet
from engine.trinity.bots.heuristics import own_action_moves, wanted_now
from engine.trinity.moves import Move
from engine.trinity.view import View


def gentle(view: View, rng: Random) -> Move:
    if view.phase == "either":
        return act_or_bet(gentle, view, rng)
    if view.phase == "opening" and not view.rules.has_card_turns:
        return Move("open", wanted_now(view) or view.hand[:1])
    if view.phase == "opening":
        return Move("open", tuple(rng.sample(view.hand, rng.randint(1, min(3, len(view.hand))))))
    if view.phase == "betting":
        if view.chips.level:
            return Move("call" if rng.random() < 0.85 else "fold")
        return Move("bet", amount=view.moves.amounts[0]) if rng.random() < 0.15 else Move("check")
    wanted = wanted_now(view)
    add_all = Move("add", tuple(card for card in view.hand if card in wanted))
    swaps = [move for move in view.moves.listed if move.kind == "swap"]
    if add_all in view.moves and not (swaps and view.later_card_turns()):
        return add_all
    return rng.choice([*swaps, *own_action_moves(view)] or view.moves)
