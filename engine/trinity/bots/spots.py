"""Betting from a learnt table. Any real turn is read as the nearest spot of a smaller game.

That game is heads-up, with an ante of 1 and wagers of 2, 5 or 10. A player knows only the spot,
and the band that their chance of winning is in.
"""

from bisect import bisect_left
from random import Random
from typing import NamedTuple

from engine import learnt
from engine.trinity.moves import Move
from engine.trinity.schedule import WITH_BETS
from engine.trinity.view import View

BANDS = (0.1, 0.2, 0.28, 0.35, 0.42, 0.5, 0.58, 0.66, 0.74, 0.81, 0.87, 0.915, 0.95, 0.975, 0.99)
STAKES = (1, 3, 6, 11, 21, 41, 81)
"""What each player has matched so far. Between two, a player acts as at either, by lot."""
SIZES = (2, 5, 10)
ROUNDS, MOST_WAGERS = 3, 4
FOLD, STAY = -1, 0
SHARES = 35
"""The table gives each choice its chance in 35ths, as one digit of base 36."""


class Spot(NamedTuple):
    rounds_left: int
    seat: int
    """1 for the last to speak."""
    faced: int = 0
    wagers: int = 0
    """Bets and raises in this round."""
    leader: int | None = None
    """Who made the last wager of an earlier round. It is forgotten once someone raises."""

    @property
    def choices(self) -> tuple[int, ...]:
        """``FOLD``, ``STAY`` (check or call), and what a wager may add."""
        sizes = [size for size in SIZES if size >= self.faced and self.wagers < MOST_WAGERS]
        return (FOLD, STAY, *sizes) if self.faced else (STAY, *sizes)

    def __str__(self) -> str:
        return " ".join(map(str, self))


def band_of(chance: float) -> int:
    return bisect_left(BANDS, chance)


def wager(view: View, chance: float, rng: Random) -> Move:
    """``chance`` is that of beating every rival at a showdown."""
    owed = view.chips.owed(view.seat or 0)
    stake, chip = _in_the_smaller_game(view)
    price = owed / chip
    faced = _nearest_size(price, 2 * stake, rng) if owed else 0
    if faced and not SIZES[0] <= price <= SIZES[-1]:
        # A price beyond the table's moves the share of hands that can afford it.
        chance = 1 - (1 - chance) * (2 * stake + price) / (2 * stake + faced)
    choice = _learnt_choice(_spot(view, faced), stake, chance, rng)
    is_a_bluff = choice > STAY and chance < 0.5
    rivals = len(view.chips.live) - 1
    if is_a_bluff and rng.random() > 1 / rivals**2:  # it works only if every rival folds
        pot_odds = owed / (view.pot + owed or 1)
        choice = FOLD if chance < pot_odds else STAY
    if choice > STAY and view.moves.amounts:
        return view.moves.wager_nearest(view.chips.level + round(choice * chip))
    if not owed:
        return Move("check")
    return Move("fold" if choice == FOLD else "call")


def _in_the_smaller_game(view: View) -> tuple[float, float]:
    """What each player has matched there, and how many real chips one of its chips is worth."""
    chips, me = view.chips, view.seat or 0
    unmatched = chips.level - chips.bets[me]
    matched = max(view.pot - unmatched, 1) / 2
    largest_wager = view.rules.max_bet or max(chips.stacks[me] / 4, 1)
    stake = min(max(matched * SIZES[-1] / largest_wager, STAKES[0]), STAKES[-1])
    return stake, matched / stake


def _learnt_choice(spot: Spot, stake: float, chance: float, rng: Random) -> int:
    row = learnt.table("trinity-betting")[str(spot)][_nearest_stake(stake, rng)]
    shares = row.split()[band_of(chance)]
    return rng.choices(spot.choices, [int(digit, 36) for digit in shares])[0]


def _spot(view: View, faced: int) -> Spot:
    chips = view.chips
    seat = int(max(chips.live, key=view.turn.order.index) == view.seat)
    rounds_left = min(view.turn.stages_left(WITH_BETS), ROUNDS - 1)
    wagers = min(chips.raises + 1, MOST_WAGERS) if faced else 0
    earlier = [s.seat for s in view.history if s.kind in ("bet", "raise") and s.round < view.round]
    if not earlier or wagers > 1 or rounds_left == ROUNDS - 1:
        return Spot(rounds_left, seat, faced, wagers)
    leader = seat if earlier[-1] == view.seat else 1 - seat
    return Spot(rounds_left, seat, faced, wagers, leader)


def _nearest_stake(stake: float, rng: Random) -> int:
    above = max(bisect_left(STAKES, stake), 1)
    rounds_down = rng.uniform(STAKES[above - 1], STAKES[above]) > stake
    return above - 1 if rounds_down else above


def _nearest_size(size: float, pot: float, rng: Random) -> int:
    """The pseudo-harmonic mapping of Ganzfried and Sandholm, so that odd sizes gain little."""
    above = min(max(bisect_left(SIZES, size), 1), len(SIZES) - 1)
    low, high = SIZES[above - 1], SIZES[above]
    as_low = (high - size) * (pot + low) / ((high - low) * (pot + size))
    return low if rng.random() < as_low else high
