"""A seat's chance of the best hand at the showdown, from a small network learnt by self-play."""

from collections.abc import Callable, Sequence
from functools import partial
from math import exp, prod
from operator import mul
from random import Random

from engine import learnt
from engine.trinity.bots.candidates import look_less_cost
from engine.trinity.bots.position import Position, Row
from engine.trinity.moves import Move
from engine.trinity.rules import Rules
from engine.trinity.schedule import WITH_BETS

Network = Callable[[Sequence[Row]], Sequence[float]]
"""For each row, the chance of beating that rival."""
_CLOSE = 0.006
"""Moves within about this share of the win are mixed, so that a move says less of the cards."""
_TELLING = 0.04
"""The share of the win that a move must gain to be worth what it tells a rival who will bet."""


def network_for(rules: Rules) -> str:
    """The name of the table that was learnt under rules like these."""
    if rules.wins == "lowest":
        return "trinity-lowest"
    return "trinity-shared" if rules.has_table else "trinity-cards"


def stored_network(name: str, rows: Sequence[Row]) -> list[float]:
    weights = learnt.table(name)
    chances = []
    for row in rows:
        inputs = [*map(float, row), 1.0]
        hidden = [max(0.0, sum(map(mul, unit, inputs))) for unit in weights["hidden"]]
        total = sum(map(mul, weights["output"], [*hidden, 1.0]))
        chances.append(1 / (1 + exp(-max(total, -30))))
    return chances


def chances(
    position: Position, moves: Sequence[Move | None], network: Network | None = None
) -> list[float]:
    """After each move, the chance of beating every rival, each taken on their own."""
    rivals = len(position.rivals)
    network = network or partial(stored_network, network_for(position.view.rules))
    each = network([row for move in moves for row in position.rows(move)])
    return [prod(each[first : first + rivals]) for first in range(0, len(each), rivals)]


def choose(position: Position, moves: Sequence[Move], worth: Sequence[float], rng: Random) -> Move:
    """One of the best moves by lot (a softmax), after allowing for looks, costs and tells."""
    view, rivals = position.view, len(position.rivals)
    worth = [
        chance + look_less_cost(view, move) - _TELLING * _tells(position, move) / rivals
        for move, chance in zip(moves, worth, strict=True)
    ]
    best = max(worth)
    return rng.choices(moves, [exp((each - best) * rivals / _CLOSE) for each in worth])[0]


def _tells(position: Position, move: Move) -> bool:
    """Whether a move gives away a made hand. Any hand might open with one card and then swap."""
    view = position.view
    if not view.turn.stages_left(WITH_BETS) or view.rules.wins == "lowest":
        return False
    if move.kind == "open":
        return position.can_add and len(move.cards) > 1
    could_swap = "swap" in view.moves.kinds and view.later_card_turns() > 0
    return could_swap and move.kind != "swap" and view.rules.named[move.kind].is_published
