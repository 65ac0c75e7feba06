"""A beginner's opponent: it tends its own pile without a plan, and likes to see the showdown."""

from random import Random

from engine.trinity.bots.either import act_or_bet
from engine.trinity.bots.heuristics import own_action_moves, wanted_now
from engine.trinity.moves import Move
from engine.trinity.view import View

_CALL_RATE = 0.85
_BET_RATE = 0.15


def gentle(view: View, rng: Random) -> Move:
    if view.phase == "either":
        return act_or_bet(gentle, view, rng)
    if view.phase == "opening":
        return _open(view, rng)
    if view.phase == "betting":
        return _wager(view, rng)
    return _card_action(view, rng)


def _open(view: View, rng: Random) -> Move:
    """Up to three cards at random, unless there will be no chance to add more."""
    if not view.rules.has_card_turns:
        return Move("open", wanted_now(view) or view.hand[:1])
    count = rng.randint(1, min(3, len(view.hand)))
    return Move("open", tuple(rng.sample(view.hand, count)))


def _wager(view: View, rng: Random) -> Move:
    if view.chips.level:
        return Move("call" if rng.random() < _CALL_RATE else "fold")
    if rng.random() < _BET_RATE:
        return Move("bet", amount=view.moves.amounts[0])
    return Move("check")


def _card_action(view: View, rng: Random) -> Move:
    """It swaps at random while there is time, and then adds its hand."""
    wanted = wanted_now(view)
    add_all = Move("add", tuple(card for card in view.hand if card in wanted))
    swaps = [move for move in view.moves.listed if move.kind == "swap"]
    if add_all in view.moves and not (swaps and view.later_card_turns()):
        return add_all
    return rng.choice([*swaps, *own_action_moves(view)] or view.moves)
