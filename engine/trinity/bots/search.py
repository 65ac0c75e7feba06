"""The strong bot: information-set Monte Carlo. It tries each move in many guesses at the cards."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from random import Random

from engine.trinity.bots.sizing import best_first, novelties, use_of
from engine.trinity.bots.worlds import World
from engine.trinity.moves import Move
from engine.trinity.view import Step, View

_ATTACKING = 0.35
"""The share of opponents imagined to attack rather than swap."""
_LOOSE = 0.15
"""The weight given to an opponent's betting having nothing to do with their cards."""
_MOST_TARGETS = 3
_A_LOOK = 0.03
"""The share of the win that a look is taken to be worth: imagined play makes no use of one."""


@dataclass(frozen=True)
class Searcher:
    effort: int = 6000
    """About how many imagined turns go into a decision. A count, so that a seed repeats."""
    barred: str | None = None

    def __call__(self, view: View, rng: Random) -> Move:
        turns = len(view.chips.live) * (view.rules.rounds - view.round + 1)
        guessing = len(view.seats) + len(view.history) // 2
        if view.phase == "betting":
            worlds = _worlds(view, self.effort // (2 * turns + 8 * guessing), rng)
            return _wager(view, self._share(None, worlds), rng)
        candidates = list(dict.fromkeys(_candidates(view)))
        allowed = [m for m in candidates if use_of(m, view.seat, view.rules) != self.barred]
        moves = allowed or candidates
        if len(moves) == 1:
            return moves[0]
        worlds = _worlds(view, self.effort // (6 * turns + 4 * guessing), rng)
        # Every move meets the same worlds, and only the better half goes on to meet them all.
        early, late = worlds[: len(worlds) // 3], worlds[len(worlds) // 3 :]
        extra = {move: _beyond_the_cards(view, move) for move in moves}
        shares = {move: self._share(move, early) + extra[move] for move in moves}
        finalists = sorted(moves, key=lambda move: -shares[move])[:4]
        return max(finalists, key=lambda m: shares[m] + 2 * (self._share(m, late) + extra[m]))

    def _share(self, move: Move | None, worlds: list[tuple[World, list[bool]]]) -> float:
        shares = [world.share_after(move, self.barred, attackers) for world, attackers in worlds]
        return sum(shares) / len(shares)


def _beyond_the_cards(view: View, move: Move) -> float:
    """A look and a cost, as shares of a pot that each player is expected to bet into once more."""
    action, rivals = view.rules.named[move.kind], len(view.chips.live) - 1
    final_pot = view.pot + action.cost + 2 * view.rules.min_bet * (rivals + 1)
    lost = action.cost * rivals / (rivals + 1)
    return _A_LOOK * (action.looks is not None) - lost / final_pot


def _worlds(view: View, count: int, rng: Random) -> list[tuple[World, list[bool]]]:
    """Guesses, thinned to those in which the opponents' bets and locks make most sense."""
    count = max(count, 6)
    signs = [s for s in view.history if s.seat != view.seat and s.seat in view.chips.live]
    signs = [step for step in signs if step.kind in ("bet", "raise", "call", "check")]
    guesses = [World.guess(view, rng) for _ in range(2 * count if signs else count)]
    if signs:
        weights = [_plausibility(world, signs) for world in guesses]
        guesses = rng.choices(guesses, weights, k=count)
    seats = range(len(view.seats))
    return [(w, [s != view.seat and rng.random() < _ATTACKING for s in seats]) for w in guesses]


def _plausibility(world: World, signs: list[Step]) -> float:
    """Each opponent either bets as their cards deserve, or is the kind to bet with anything."""
    weight = 1.0
    for seat in sorted({step.seat for step in signs}):
        strength, kinds = world.strength(seat), [s.kind for s in signs if s.seat == seat]
        honest = prod(_likelihood(kind, strength) for kind in kinds)
        weight *= honest + _LOOSE * prod(0.1 if kind == "check" else 0.9 for kind in kinds)
    return weight


def _likelihood(kind: str, strength: float) -> float:
    if kind == "check":
        return 1 - 0.7 * strength**2
    return 0.15 + strength if kind == "call" else 0.05 + strength ** (3 if kind == "bet" else 6)


def _candidates(view: View) -> Iterator[Move]:
    """The moves worth trying, the plainest first, because it wins a tie."""
    ordered = best_first(view.hand, view.bet_pile)
    if view.phase == "opening":
        yield Move("open", ordered[-1:])
        yield from (Move("open", ordered[:count]) for count in range(2, len(ordered) + 1))
        yield from (
            Move("open", (*ordered[:count], ordered[-1])) for count in range(2, len(ordered) - 1)
        )
        return
    adds = [Move("add", ordered), Move("add", ordered[::-1]), Move("add", ordered[:2])]
    adds = adds[: 3 if view.rules.scoring == "top_five" else 1]
    adds = adds if adds[0] in view.moves else [Move("add", ordered[:1])]
    swaps = [Move("swap", (card,)) for card in ordered[::-1][:2]]
    by_size = sorted(view.chips.live, key=lambda seat: -view.seats[seat].bet_pile)
    targets = [s for s in by_size if s != view.seat and not view.seats[s].locked][:_MOST_TARGETS]
    aimed = [Move(kind, target=seat) for kind in ("remove", "recover") for seat in targets]
    own = [Move("recover", target=view.seat), Move("pass"), Move("remove", target=view.seat)]
    wishes = [*adds, *aimed, *swaps] if view.round == view.rules.rounds else [*swaps, *aimed, *adds]
    new = [move for move in novelties(view) if move.target in (None, view.seat, *targets)]
    legal = [move for move in (*wishes, *new, *own) if move in view.moves]
    yield from legal or view.moves[:1]


def _wager(view: View, share: float, rng: Random) -> Move:
    chips, amounts, rivals = view.chips, view.moves.amounts, len(view.chips.live) - 1
    rounds_left = view.rules.rounds - view.round

    def stake(of_pot: float) -> Move:
        wanted = chips.level + round(view.pot * of_pot * rng.uniform(0.8, 1.25))
        return Move(view.moves.wager, amount=min(max(wanted, amounts[0]), amounts[-1]))

    if chips.level:
        owed = chips.owed(view.seat or 0)
        if amounts and share > 0.85:
            return stake(1.5)
        return Move("call" if share > owed / (view.pot + owed) + 0.02 * rounds_left else "fold")
    if share > 0.7:
        return stake(1.5)
    shown_strength = any(
        s.kind in ("bet", "raise", "call") for s in view.history if s.seat != view.seat
    )
    bluffs = rng.random() < (0.1 if shown_strength else 0.4) / rivals**2
    return stake(0.9) if bluffs or share > 0.58 else Move("check")
