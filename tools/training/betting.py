"""Trinity's betting: counterfactual regret minimisation (CFR+) over the game of ``spots``.

Chance deals each player a band, and moves both between rounds as the stored card play does.
Every array has a cell for each stake, band of the first seat and band of the last.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from random import Random
from typing import Any, NamedTuple

import numpy as np

from engine import learnt, trinity
from engine.trinity.bots.candidates import candidates
from engine.trinity.bots.equity import chances, choose
from engine.trinity.bots.position import Position
from engine.trinity.bots.spots import (
    BANDS,
    FOLD,
    MOST_WAGERS,
    ROUNDS,
    SHARES,
    SIZES,
    STAKES,
    STAY,
    Spot,
    band_of,
)
from tools.training.cards import Array, Network

DEALS, ITERATIONS = 20_000, 800
_COUNT = len(BANDS) + 1
_STAKES = np.array(STAKES, float)[:, None, None]
_SLIP, _OWN_SLIP, _OTHER_STARTS = 1e-4, 0.02, 1e-3
"""Every spot is reached a little, so that it has sound play for other rules and odd rivals."""
Strategy = Mapping[Spot, Array]
"""By choice, stake and band."""


class Chance(NamedTuple):
    """Indexed by the rounds left."""

    bands: list[Array]
    moves: dict[int, Array]
    """From each pair of bands to each pair of the next round."""
    wins: Array
    """The first seat's share of the showdown."""


def learn(deals: int = DEALS, iterations: int = ITERATIONS) -> dict[str, Any]:
    strategy = solve(observed(deals), iterations)
    return {
        str(spot): list(map(_as_digits, each.T.swapaxes(0, 1))) for spot, each in strategy.items()
    }


def observed(deals: int) -> Chance:
    """Pairs of bands that were seldom seen lean on what each band does by itself."""
    bands, shares = map(np.array, zip(*_deals(deals), strict=True))
    pairs = bands[:, :, 0] * _COUNT + bands[:, :, 1]
    seen = [_counts(bands[:, left, 0], bands[:, left, 1]) for left in range(ROUNDS)]
    moves = {}
    for left in range(1, ROUNDS):
        of_seat = []
        for seat in (0, 1):
            after = bands[:, left - 1, seat]
            by_own_band = _shares(_counts(bands[:, left, seat], after) + np.eye(_COUNT), -1)
            together = _counts(pairs[:, left], after, _COUNT**2).reshape(_COUNT, _COUNT, _COUNT)
            of_seat.append(_shares(together + 10 * np.expand_dims(by_own_band, 1 - seat), -1))
        moves[left] = np.einsum("abc,abd->abcd", *of_seat).reshape(_COUNT**2, _COUNT**2)
    middles = np.convolve([0, *BANDS, 1], [0.5, 0.5], "valid")
    odds = np.outer(middles / (1 - middles), (1 - middles) / middles)
    won = np.bincount(pairs[:, 0], shares, _COUNT**2).reshape(_COUNT, _COUNT)
    wins = (won + 4 * odds / (1 + odds)) / (seen[0] + 4)
    return Chance([(each + 0.05) / deals for each in seen], moves, wins)


def _deals(count: int) -> Iterator[tuple[Array, float]]:
    rng, network = Random(1), Network(**learnt.table("trinity-cards"))
    for _ in range(count):
        state, bands = trinity.start(2, seed=rng.getrandbits(64)), np.zeros((ROUNDS, 2), int)
        while (seat := state.to_move) is not None:
            position, move = Position(state.view(seat)), trinity.Move("check")
            if state.phase == "betting":
                bands[ROUNDS - state.round, seat] = band_of(network(position.rows())[0])
            else:
                moves = candidates(position.view)
                move = choose(position, moves, chances(position, moves, network), rng)
            state = state.apply(move)
        yield bands, state.share_won(0)


def _counts(rows: Array, columns: Array, height: int = _COUNT) -> Array:
    return np.bincount(rows * _COUNT + columns, minlength=height * _COUNT).reshape(height, _COUNT)


def _shares(weights: Array, axis: int = 0) -> Array:
    weights = weights + 1e-30
    return np.asarray(weights / weights.sum(axis, keepdims=True))


def _spots() -> Iterator[Spot]:
    """In an order in which play only goes forwards."""
    for left, wagers, seat in product(range(ROUNDS)[::-1], range(MOST_WAGERS + 1), (0, 1)):
        leaders = (None, 0, 1) if wagers < 2 and left < ROUNDS - 1 else (None,)
        for faced, leader in product(SIZES if wagers else (0,), leaders):
            yield Spot(left, seat, faced, wagers, leader)


SPOTS = list(_spots())


def _after(spot: Spot, choice: int) -> Spot:
    """Where any choice but a fold leads. After the last round, ``rounds_left`` is -1."""
    left, seat, faced, wagers, leader = spot
    if choice != STAY:
        return Spot(left, 1 - seat, choice, wagers + 1, None if wagers else leader)
    if faced or seat:
        return Spot(left - 1, 0, leader=1 - seat if faced else leader)
    return spot._replace(seat=1)


@cache
def _paying(chips: int) -> Array:
    """From each stake to the two stakes on either side of it plus these chips."""
    ends = [np.interp(np.add(STAKES, chips), STAKES, row) for row in np.eye(len(STAKES))]
    return np.array(ends).T


def _times(left: Array | None, cells: Array, right: Array | None = None) -> Array:
    """Multiply the cells' stakes by a matrix on the left, and their bands by one on the right."""
    flat = cells.reshape(len(STAKES), -1)
    flat = flat if left is None else left @ flat
    return (flat if right is None else flat @ right).reshape(cells.shape)


def _by_cell(shares: Array, seat: int) -> Array:
    return shares[..., None] if seat == 0 else shares[..., None, :]


def values(chance: Chance, strategy: Strategy) -> tuple[dict[Spot, Array], dict[Spot, Array]]:
    """The first seat's chips from each spot on; and after each choice there."""
    of_spot: dict[Spot, Array] = {}
    of_choice = {}
    for spot in reversed(SPOTS):
        results = np.empty((len(spot.choices), len(STAKES), _COUNT, _COUNT))
        for at, choice in enumerate(spot.choices):
            if choice == FOLD:
                results[at] = _STAKES if spot.seat else -_STAKES
            elif (to := _after(spot, choice)).rounds_left < 0:
                results[at] = (_STAKES + spot.faced) * (2 * chance.wins - 1)
            else:
                ends_round = to.rounds_left < spot.rounds_left
                deals = chance.moves[spot.rounds_left].T if ends_round else None
                results[at] = _times(_paying(spot.faced), of_spot[to], deals)
        of_choice[spot] = results
        of_spot[spot] = (results * _by_cell(strategy[spot], spot.seat)).sum(0)
    return of_spot, of_choice


def reaches(chance: Chance, strategy: Strategy) -> dict[Spot, Array]:
    """The probability of reaching each cell of each spot."""
    reach: dict[Spot, Array] = defaultdict(lambda: np.zeros((len(STAKES), _COUNT, _COUNT)))
    for left in range(ROUNDS):
        reach[Spot(left, 0)] += _OTHER_STARTS * chance.bands[left]
    reach[SPOTS[0]][0] += chance.bands[-1]
    for spot in SPOTS:
        flows = reach[spot] * _by_cell(strategy[spot], spot.seat)
        for choice, flow in zip(spot.choices, flows, strict=True):
            if choice != FOLD and (to := _after(spot, choice)).rounds_left >= 0:
                ends_round = to.rounds_left < spot.rounds_left
                deals = chance.moves[spot.rounds_left] if ends_round else None
                reach[to] += _times(_paying(spot.faced).T, flow, deals)
    return reach


def solve(chance: Chance, iterations: int) -> dict[Spot, Array]:
    """A spot forgets its past, so a seat weighs its own ways there by its average play."""
    regrets = {spot: np.zeros((len(spot.choices), len(STAKES), _COUNT)) for spot in SPOTS}
    totals = {spot: each.copy() for spot, each in regrets.items()}
    for number, seat in product(range(1, iterations + 1), (0, 1)):
        current = {spot: _shares(each) for spot, each in regrets.items()}
        arriving = {
            spot: _shares(totals[spot]) + _OWN_SLIP if spot.seat == seat else each + _SLIP
            for spot, each in current.items()
        }
        reach, (of_spot, of_choice) = reaches(chance, arriving), values(chance, current)
        for spot in (each for each in SPOTS if each.seat == seat):
            gains = ((of_choice[spot] - of_spot[spot]) * reach[spot]).sum(3 - seat)
            regrets[spot] = np.maximum(regrets[spot] + (-gains if seat else gains), 0)
            totals[spot] += number**2 * _shares(regrets[spot])
    return {spot: _shares(each) for spot, each in totals.items()}


def _as_digits(bands: Array) -> str:
    rounded = np.rint(bands * SHARES).astype(int)
    return " ".join("".join(np.base_repr(share, 36) for share in band) for band in rounded)
