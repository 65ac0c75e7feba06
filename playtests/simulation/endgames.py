"""The deal's very last card action, solved with every card visible."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

import numpy as np
import pandas as pd

from engine import trinity
from engine.trinity.bots.limits import USES
from engine.trinity.bots.styles import STYLES
from engine.trinity.bots.worlds import use_of
from playtests.analysis.intervals import COLUMNS, Sums

_STYLES = [bot for name, bot in STYLES.items() if name != "lock"]


def decisive_actions(
    rules: trinity.Rules | None = None, deals: int = 1000, seed: int = 1
) -> pd.DataFrame:
    """How often each use of an action is the only way to the last mover's best result.

    Two styles play the cards and nobody bets. Deals that have no last card action stay out.
    """
    rng = Random(seed)
    firsts = (trinity.start(2, rules, seed=rng.getrandbits(64)) for _ in range(deals))
    best = [_best_uses(last) for state in firsts if (last := _last_action(state, rng))]
    rows = []
    for use in USES[:-1]:
        hits = np.array([uses == {use} for uses in best], float)
        sums = Sums(pd.RangeIndex(len(hits)), np.ones(len(hits)), hits, hits.sum(), len(hits), True)
        rows.append([use, *sums.summary()])
    table = pd.DataFrame(rows, columns=["use", *COLUMNS]).set_index("use")
    return table[["estimate", "low", "high", "deals"]]


def _checked_down(state: trinity.State) -> trinity.State:
    while state.phase == "betting":
        state = state.apply(trinity.Move("check"))
    return state


def _last_action(state: trinity.State, rng: Random) -> trinity.State | None:
    bots = rng.choices(_STYLES, k=2)
    while (seat := state.to_move) is not None:
        if state.round == state.rules.rounds and len(state.waiting) == 1:
            return state
        state = _checked_down(state.apply(bots[seat](state.view(seat), rng)))
    return None


def _moves(state: trinity.State) -> Iterator[trinity.Move]:
    """The order of the cards added can no longer matter."""
    moves = state.legal_moves()
    yield from moves.listed
    for size in range(1, len(moves.hand) + 1):
        yield from (trinity.Move("add", cards) for cards in combinations(moves.hand, size))


def _best_uses(state: trinity.State) -> set[str]:
    results = []
    for move in _moves(state):
        outcome = _checked_down(state.apply(move)).outcome
        winners = outcome.winners if outcome else ()
        results.append(((state.to_move in winners) / len(winners), use_of(move, state.to_move)))
    return {use for share, use in results if share == max(results)[0]}
