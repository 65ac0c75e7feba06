"""The five things that Trinity Poker's author claims, each set against the play."""

from functools import cache
from math import nan
from typing import Any

import numpy as np
import pandas as pd

from engine import evaluate_many
from playtests.analysis import balance, choices, timing
from playtests.analysis.grouping import Grouped
from playtests.analysis.intervals import COLUMNS, difference
from playtests.facts.frames import Frames

ABOUT_SEVEN_MINUTES = (330, 510)
BIG_PILE = 3
_DRAW_DEALS = 10_000
_DRAW_SLACK = 0.01
"""Two standard errors of the simulated five-card draw, which a verdict must also clear."""


@cache
def best_dealt_in_draw_poker(players: int) -> float:
    """How often the best dealt hand wins at five-card draw, if nobody folds.

    Each player keeps a straight or better, else all matched cards, else the highest card, and
    draws from their own 47 unseen cards.
    """
    rng = np.random.default_rng(players)
    packs = rng.permuted(np.tile(np.arange(52, dtype=np.int8), (_DRAW_DEALS, 1)), axis=1)
    lowest_straight = evaluate_many([[48, 1, 4, 8, 12]])[0]
    dealt, final = [], []
    for seat in range(players):
        own = np.arange(5 * seat, 5 * seat + 5)
        hand, rest = packs[:, own], np.delete(packs, own, axis=1)
        ranks, value = hand // 4, evaluate_many(hand)
        matched = (ranks[:, :, None] == ranks[:, None, :]).sum(axis=2) > 1
        highest = ~matched.any(axis=1, keepdims=True) & (ranks == ranks.max(axis=1, keepdims=True))
        keep = matched | highest | (value >= lowest_straight)[:, None]
        dealt.append(value)
        final.append(evaluate_many(np.where(keep, hand, rng.permuted(rest, axis=1)[:, :5])))
    best, wins = (np.array(values) == np.max(values, axis=0) for values in (dealt, final))
    return float(((best & wins).sum(axis=0) / wins.sum(axis=0)).mean())


def _first(table: pd.DataFrame) -> list[Any]:
    return table[COLUMNS].iloc[0].tolist() if len(table) else [nan] * 4 + [0] * 3


def _luck(frames: Frames) -> list[float]:
    deals, shares = frames.finished, balance.best_dealt_share(frames).to_numpy()
    sizes = deals["players"][~np.isnan(shares)].unique()
    ordinary = deals["players"].map({size: best_dealt_in_draw_poker(int(size)) for size in sizes})
    return Grouped(frames, deals).sample(shares - ordinary.to_numpy(float)).summary()


def _burying(frames: Frames) -> list[float]:
    seats = frames.playing_seats
    exposed = (seats["opening"] >= 2) & (seats["locked"] == 0)
    gap = (seats["lost_bottom"] - seats["lost_top"]).where(exposed)
    return Grouped(frames, seats).sample(gap).summary()


def _countering(frames: Frames) -> list[float]:
    seats = frames.playing_seats
    big = choices.edge(frames, seats).where((seats["opening"] >= BIG_PILE) & (seats["locked"] == 0))
    grouped = Grouped(frames, seats)
    return difference(*(grouped.sample(big.where(seats["hit_early"] == hit)) for hit in (0, 1)))


def authors_claims(frames: Frames) -> pd.DataFrame:
    """Each claim, the figure that tests it, and a verdict."""
    timed = timing.among_people(frames)
    below_zero = (-np.inf, 0)
    tests = [
        (
            "A deal takes about 7 minutes",
            "time",
            ABOUT_SEVEN_MINUTES,
            Grouped(frames, timed).sample(timed["seconds"]).summary(),
        ),
        (
            "Rounds get quicker as players learn",
            "change",
            below_zero,
            _first(timing.learning(frames)),
        ),
        (
            "It relies less on luck than ordinary poker",
            "points",
            (-np.inf, -_DRAW_SLACK),
            _luck(frames),
        ),
        ("Good cards are safer at the bottom of the pile", "points", below_zero, _burying(frames)),
        ("Action 4 counters big piles", "points", below_zero, _countering(frames)),
    ]
    rows = [
        [claim, _verdict(row[1], row[2], *true), unit, *row] for claim, unit, true, row in tests
    ]
    return pd.DataFrame(rows, columns=["claim", "verdict", "unit", *COLUMNS])


def _verdict(low: float, high: float, least: float, most: float) -> str:
    if least < low and high < most:
        return "supported"
    return "contradicted" if high < least or low > abs(most) else "not yet known"
