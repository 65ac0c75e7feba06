"""The deals that are worth another look, in order."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from engine.words import counted
from playtests.frames.frames import Frames
from playtests.measures.timing import lengths
from playtests.measures.units import duration


class Order(NamedTuple):
    score: Callable[[Frames], "pd.Series[float]"]
    """Of each finished deal. Those for which it is unknown are not listed."""
    written: Callable[[float], str]
    lacking: str
    """What to say if there are none."""


def _if_any(counts: "pd.Series[float]") -> "pd.Series[float]":
    return counts.where(counts > 0)


def _for_each_deal(frames: Frames, by_id: "pd.Series[float]") -> "pd.Series[float]":
    return by_id.reindex(frames.finished["deal"]).set_axis(frames.finished.index)


def _stamps(frames: Frames) -> "pd.Series[float]":
    return _if_any(_for_each_deal(frames, frames.stamps["deal"].value_counts().astype(float)))


def _ratings(frames: Frames) -> "pd.Series[float]":
    ratings = frames.answers[frames.answers["topic"] == "deal"]
    return _for_each_deal(frames, ratings.groupby("deal")["rating"].mean())


_NEEDS_CARDS = "It shows only in deals on screens, where the cards are known."
ORDERS = {
    "comeback": Order(
        lambda frames: _if_any(frames.finished["comeback"]),
        lambda _: "comeback",
        f"No deal was won from behind in its last round. {_NEEDS_CARDS}",
    ),
    "lead change": Order(
        lambda frames: _if_any(frames.finished["lead_changes"]),
        lambda changes: counted(round(changes), "lead change"),
        f"In no deal did the lead change from round to round. {_NEEDS_CARDS}",
    ),
    "stamp": Order(
        _stamps,
        lambda stamps: counted(round(stamps), "stamp"),
        "No deal has a stamp. The recorder has them, for moments worth remembering.",
    ),
    "rating": Order(_ratings, "rated {:.3g}".format, "No deal has been rated."),
    "length": Order(lambda frames: lengths(frames.finished), duration, "No deal was timed."),
}


def deals_by(frames: Frames, order: str) -> pd.DataFrame:
    """The finished deals that have this, with the highest ``score`` first, and then the latest."""
    deals = frames.finished.assign(score=ORDERS[order].score(frames)).dropna(subset="score")
    return deals.sort_values(["score", "started"], ascending=False, kind="stable")
