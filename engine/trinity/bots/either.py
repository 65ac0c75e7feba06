"""A turn of "either", as a choice between a bot's own card action and its own bet."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from engine.game import Bot
from engine.trinity.moves import Move, belongs_in
from engine.trinity.view import View

Gain = Callable[[View, Move, Random], float]
"""How much a card action adds to the chance of winning."""
_WORTH_A_BET = 0.05
"""A bot that wants to bet gives up an action that gains less than this."""


def as_phase(view: View, phase: str) -> View:
    """The same turn, with only its ``cards`` or only its ``betting`` on offer."""
    turn = view.turn
    if phase == "betting":  # the others' turns are still to come, and this seat's is spent
        turn = turn._replace(interrupted=turn.waiting[1:])
    moves = view.moves.where(lambda move: belongs_in(phase, move.kind))
    return replace(view, turn=turn._replace(phase=phase), moves=moves)


def rough_gain(view: View, action: Move, _: Random) -> float:
    """A simple bot knows only that it must not miss its last chance to add."""
    return float(action.kind == "add" and not view.later_card_turns())


def act_or_bet(bot: Bot, view: View, rng: Random, gain: Gain = rough_gain) -> Move:
    """It bets if it wants to and the action gains little, and checks if the action does harm."""
    acting, betting = as_phase(view, "cards"), as_phase(view, "betting")
    if not (acting.moves.kinds and betting.moves.kinds):
        only_move: Move = bot(acting if acting.moves.kinds else betting, rng)
        return only_move
    action: Move = bot(acting, rng)
    wager: Move = bot(betting, rng)
    enough = _WORTH_A_BET if wager.kind == "bet" else -_WORTH_A_BET
    return action if gain(acting, action, rng) >= enough else wager
