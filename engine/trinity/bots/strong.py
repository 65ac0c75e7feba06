"""The strong bot. Its card play and its betting were both learnt by self-play."""

from dataclasses import dataclass
from random import Random

from engine.trinity.bots.candidates import candidates, look_less_cost
from engine.trinity.bots.either import act_or_bet
from engine.trinity.bots.equity import chances, choose
from engine.trinity.bots.position import Position
from engine.trinity.bots.spots import wager
from engine.trinity.moves import Move
from engine.trinity.view import View


@dataclass(frozen=True)
class Strong:
    barred: str | None = None

    def __call__(self, view: View, rng: Random) -> Move:
        if view.phase == "either":
            return act_or_bet(self, view, rng, self._gain)
        position = Position(view, self.barred)
        if view.phase == "betting":
            return wager(view, chances(position, [None])[0], rng)
        moves = candidates(view, self.barred)
        if len(moves) == 1:
            return moves[0]
        return choose(position, moves, chances(position, moves), rng)

    def _gain(self, view: View, action: Move, _: Random) -> float:
        acting, idle = chances(Position(view, self.barred), [action, Move("check")])
        return acting + look_less_cost(view, action) - idle
