"""The five things that Trinity Poker's author claims, each set against the play."""

from collections.abc import Callable
from math import inf, nan
from typing import NamedTuple

import pandas as pd

from playtests.frames.frames import Frames
from playtests.measures import timing
from playtests.measures.estimating import sample
from playtests.measures.intervals import COLUMNS, difference
from playtests.measures.seats import with_openings
from playtests.measures.units import duration, with_interval

ABOUT_SEVEN_MINUTES = (330, 510)
BIG_PILE = 3
_BELOW_ZERO = (-inf, 0)


def _length(frames: Frames) -> list[float]:
    deals = timing.among_people(frames)
    return sample(frames, deals, timing.lengths(deals), "time").summary()


def _learning(frames: Frames) -> list[float]:
    table = timing.learning(frames)
    return table[COLUMNS].iloc[0].tolist() if len(table) else [nan, nan, nan, nan, 0, 0, 0]


def _luck(frames: Frames) -> list[float]:
    return sample(frames, frames.finished, "luck_gap", "gap").summary()


def _burying(frames: Frames) -> list[float]:
    seats = with_openings(frames)
    exposed = seats[(seats["opening"] >= 2) & (seats["locked"] == 0)]
    return sample(frames, exposed, exposed["lost_bottom"] - exposed["lost_top"], "gap").summary()


def _countering(frames: Frames) -> list[float]:
    seats = with_openings(frames)
    big = seats[(seats["opening"] >= BIG_PILE) & (seats["locked"] == 0)].dropna(subset="hit_early")
    spared, hit = (sample(frames, big[big["hit_early"] == each], "won", "edge") for each in (0, 1))
    row = dict(zip(COLUMNS, difference(spared, hit), strict=True))
    row["deals"] = sample(frames, big, "won", "edge").deals  # one deal can hold both kinds of pile
    return list(row.values())


class Claim(NamedTuple):
    text: str
    figure: Callable[[Frames], list[float]]
    unit: str
    holds_between: tuple[float, float]
    evidence: str
    needs: str


CLAIMS = (
    Claim(
        "A deal takes about 7 minutes",
        _length,
        "time",
        ABOUT_SEVEN_MINUTES,
        "The mean deal takes {{}}; “about” is taken as {} to {}.".format(
            *map(duration, ABOUT_SEVEN_MINUTES)
        ),
        "timed deals without bots",
    ),
    Claim(
        "Rounds get quicker as players learn",
        _learning,
        "change",
        _BELOW_ZERO,
        "Each time the deals played double, a deal’s length changes by {}.",
        "nights of three or more timed deals",
    ),
    Claim(
        "It relies less on luck than ordinary poker",
        _luck,
        "points",
        _BELOW_ZERO,
        "Showdowns won by the best dealt hand, against the same hands playing five-card draw: {}.",
        "screen play or simulations, with no shared cards and the highest hand winning",
    ),
    Claim(
        "Good cards are safer at the bottom of the pile",
        _burying,
        "points",
        _BELOW_ZERO,
        "Losing the bottom card of an opening pile, against losing the top one: {}.",
        "every opening and card action of a deal",
    ),
    Claim(
        "Action 4 counters big piles",
        _countering,
        "points",
        _BELOW_ZERO,
        f"Wins of a pile of {BIG_PILE} or more that is hit in round 1, "
        "against one that is not: {}.",
        "winners, and big piles that were hit and that were not",
    ),
)


def authors_claims(frames: Frames) -> pd.DataFrame:
    """Each claim under each version, with the figure that tests it and a verdict."""
    rows = []
    for version in list(frames.finished["version"].unique()) or [None]:
        played = frames.where(version=version)
        for claim in CLAIMS:
            figure = dict(zip(COLUMNS, claim.figure(played), strict=True))
            evidence = f"It needs {claim.needs}."
            if pd.notna(figure["estimate"]):
                evidence = claim.evidence.format(with_interval(figure, claim.unit))
            verdict = _verdict(figure["low"], figure["high"], *claim.holds_between)
            rows.append([claim.text, version, verdict, evidence, claim.unit, *figure.values()])
    return pd.DataFrame(rows, columns=["claim", "version", "verdict", "evidence", "unit", *COLUMNS])


def _verdict(low: float, high: float, least: float, most: float) -> str:
    if least < low and high < most:
        return "supported"
    return "contradicted" if high < least or low > most else "not yet known"
