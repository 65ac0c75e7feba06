"""The five things that Trinity Poker's author claims, each set against the play."""

from math import nan
from typing import Any

import numpy as np
import pandas as pd

from playtests.analysis import choices, timing
from playtests.analysis.grouping import Grouped
from playtests.analysis.intervals import COLUMNS, EDGE, GAP, TIME, difference
from playtests.frames.frames import Frames

ABOUT_SEVEN_MINUTES = (330, 510)
BIG_PILE = 3


def _first(table: pd.DataFrame) -> list[Any]:
    return table[COLUMNS].iloc[0].tolist() if len(table) else [nan] * 4 + [0] * 3


def _luck(frames: Frames) -> list[float]:
    return Grouped(frames, frames.finished).sample(frames.finished["luck_gap"], GAP).summary()


def _burying(frames: Frames) -> list[float]:
    seats = frames.playing_seats
    exposed = (seats["opening"] >= 2) & (seats["locked"] == 0)
    gap = (seats["lost_bottom"] - seats["lost_top"]).where(exposed)
    return Grouped(frames, seats).sample(gap, GAP).summary()


def _countering(frames: Frames) -> list[float]:
    seats = frames.playing_seats
    big = choices.edge(frames, seats).where((seats["opening"] >= BIG_PILE) & (seats["locked"] == 0))
    grouped = Grouped(frames, seats)
    row = difference(
        *(grouped.sample(big.where(seats["hit_early"] == hit), EDGE) for hit in (0, 1))
    )
    row[COLUMNS.index("deals")] = grouped.sample(
        big, EDGE
    ).deals  # one deal can hold both kinds of pile
    return row


def authors_claims(frames: Frames) -> pd.DataFrame:
    """Each claim, the figure that tests it, and a verdict."""
    timed = timing.among_people(frames)
    below_zero = (-np.inf, 0)
    tests = [
        (
            "A deal takes about 7 minutes",
            "time",
            ABOUT_SEVEN_MINUTES,
            Grouped(frames, timed).sample(timed["seconds"], TIME).summary(),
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
            below_zero,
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
    return "contradicted" if high < least or low > most else "not yet known"
