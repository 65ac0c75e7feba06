"""The deal's very last card action, solved with every card visible."""

from collections.abc import Iterator
from itertools import combinations, permutations
from random import Random

import numpy as np
import pandas as pd

from engine import trinity
from engine.trinity.bots.handicaps import NeverBets
from engine.trinity.bots.heuristics import use_of, uses_of
from engine.trinity.bots.styles import STYLES
from engine.trinity.schedule import WITH_CARDS
from playtests.measures.intervals import COLUMNS, SHARE, Sample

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
    for use in uses_of(rules or trinity.Rules())[:-1]:
        hits = np.array([uses == {use} for uses in best], float)
        sums = Sample(
            pd.RangeIndex(len(hits)), np.ones(len(hits)), hits, hits.sum(), len(hits), SHARE
        )
        rows.append([use, *sums.summary()])
    table = pd.DataFrame(rows, columns=["use", *COLUMNS]).set_index("use")
    return table[["estimate", "low", "high", "deals"]]


def _checked_down(state: trinity.State) -> trinity.State:
    while state.phase == "betting":
        state = state.apply(trinity.Move("check"))
    return state


def _last_action(state: trinity.State, rng: Random) -> trinity.State | None:
    bots = [NeverBets(bot) for bot in rng.choices(_STYLES, k=2)]
    while (seat := state.to_move) is not None:
        if state.phase in WITH_CARDS and list(state.turn.card_turns()) == [seat]:
            return state if state.card_moves(seat).kinds else None
        state = _checked_down(state.apply(bots[seat](state.view(seat), rng)))
    return None


def _moves(state: trinity.State) -> Iterator[trinity.Move]:
    """The order of cards that all go to one place can no longer matter."""
    moves = state.card_moves(state.to_move or 0)
    yield from moves.listed
    for kind, target, fewest, most in moves.spreads:
        choose = combinations if fewest == 1 else permutations
        for size in range(fewest, most + 1):
            yield from (trinity.Move(kind, cards, target) for cards in choose(moves.hand, size))


def _best_uses(state: trinity.State) -> set[str]:
    seat, results = state.to_move or 0, []
    for move in _moves(state):
        share = _checked_down(state.apply(move)).share_won(seat)
        results.append((share, use_of(move, seat, state.rules)))
    return {use for share, use in results if share == max(results)[0]}
