"""The searcher: information-set Monte Carlo. It tries each move in many guesses at the cards."""

from dataclasses import dataclass
from math import prod
from random import Random

from engine.trinity.actions import CHIP_ACTIONS
from engine.trinity.bots.candidates import candidates, look_less_cost
from engine.trinity.bots.either import act_or_bet
from engine.trinity.bots.worlds import World
from engine.trinity.moves import Move
from engine.trinity.schedule import WITH_BETS
from engine.trinity.view import Step, View

_ATTACKING = 0.35
"""The share of opponents imagined to attack rather than swap."""
_LOOSE = 0.15
"""The weight given to an opponent's betting having nothing to do with their cards."""


@dataclass(frozen=True)
class Searcher:
    effort: int = 6000
    """About how many imagined turns go into a decision. A count, so that a seed repeats."""
    barred: str | None = None

    def __call__(self, view: View, rng: Random) -> Move:
        if view.phase == "either":
            return act_or_bet(self, view, rng, self._gain)
        turns, guessing = _costs(view)
        if view.phase == "betting":
            worlds = _worlds(view, self.effort // (2 * turns + 8 * guessing), rng)
            return _wager(view, self._share(None, worlds), rng)
        moves = candidates(view, self.barred)
        if len(moves) == 1:
            return moves[0]
        worlds = _worlds(view, self.effort // (6 * turns + 4 * guessing), rng)
        # Every move meets the same worlds, and only the best four go on to meet them all.
        early, late = worlds[: len(worlds) // 3], worlds[len(worlds) // 3 :]
        extra = {move: look_less_cost(view, move) for move in moves}
        shares = {move: self._share(move, early) + extra[move] for move in moves}
        finalists = sorted(moves, key=lambda move: -shares[move])[:4]
        for move in finalists:  # there are twice as many late worlds as early ones
            shares[move] += 2 * (self._share(move, late) + extra[move])
        return max(finalists, key=shares.__getitem__)

    def _gain(self, view: View, action: Move, rng: Random) -> float:
        turns, guessing = _costs(view)
        worlds = _worlds(view, self.effort // (4 * turns + 8 * guessing), rng)
        acting, idle = self._share(action, worlds), self._share(None, worlds)
        return acting + look_less_cost(view, action) - idle

    def _share(self, move: Move | None, worlds: list[tuple[World, list[bool]]]) -> float:
        shares = [world.share_after(move, self.barred, attackers) for world, attackers in worlds]
        return sum(shares) / len(shares)


def _costs(view: View) -> tuple[int, int]:
    """The cost, in imagined turns, of playing a guess to the showdown, and of making one."""
    turns = len(view.chips.live) * (view.later_card_turns() + 1)
    return turns, len(view.seats) + len(view.history) // 2


def _worlds(view: View, count: int, rng: Random) -> list[tuple[World, list[bool]]]:
    """Guesses, thinned to those in which the opponents' bets and locks make most sense."""
    count = max(count, 6)
    rivals = set(view.chips.live) - {view.seat}
    rivals_bets = [s for s in view.history if s.seat in rivals and s.kind in CHIP_ACTIONS]
    guesses = [World.guess(view, rng) for _ in range(2 * count if rivals_bets else count)]
    if rivals_bets:
        weights = [_plausibility(world, rivals_bets) for world in guesses]
        guesses = rng.choices(guesses, weights, k=count)
    return [(world, _who_attacks(view, rng)) for world in guesses]


def _who_attacks(view: View, rng: Random) -> list[bool]:
    return [seat != view.seat and rng.random() < _ATTACKING for seat in range(len(view.seats))]


def _plausibility(world: World, rivals_bets: list[Step]) -> float:
    """Each opponent either bets as their cards deserve, or is the kind to bet with anything."""
    weight = 1.0
    for seat in sorted({step.seat for step in rivals_bets}):
        kinds = [step.kind for step in rivals_bets if step.seat == seat]
        strength = world.strength(seat)
        if_honest = prod(_likelihood(kind, strength) for kind in kinds)
        if_loose = prod(0.1 if kind == "check" else 0.9 for kind in kinds)
        weight *= if_honest + _LOOSE * if_loose
    return weight


def _likelihood(kind: str, strength: float) -> float:
    if kind == "check":
        return 1 - 0.7 * strength**2
    if kind == "call":
        return 0.15 + strength
    return 0.05 + strength ** (3 if kind == "bet" else 6)


def _wager(view: View, share: float, rng: Random) -> Move:
    chips, rivals = view.chips, len(view.chips.live) - 1
    rounds_left = view.turn.stages_left(WITH_BETS)

    def stake(of_pot: float) -> Move:
        wanted = chips.level + round(view.pot * of_pot * rng.uniform(0.8, 1.25))
        return view.moves.wager_nearest(wanted)

    if chips.level:
        owed = chips.owed(view.seat or 0)
        if view.moves.amounts and share > 0.85:
            return stake(1.5)
        pot_odds = owed / (view.pot + owed)
        return Move("call" if share > pot_odds + 0.02 * rounds_left else "fold")
    if share > 0.7:
        return stake(1.5)
    shown_strength = any(
        s.kind in ("bet", "raise", "call") for s in view.history if s.seat != view.seat
    )
    bluffs = rng.random() < (0.1 if shown_strength else 0.4) / rivals**2
    return stake(0.9) if bluffs or share > 0.58 else Move("check")
