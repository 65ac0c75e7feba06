"""Liar's Poker: who bluffs, when and with what, and who calls. Only people's decisions count."""

from typing import Any

import numpy as np
import pandas as pd

from engine import Category
from playtests.frames.liars import LiarsFrames
from playtests.measures.estimating import estimate, labelled

_HANDS = pd.CategoricalDtype([str(category) for category in Category])


def _made(frames: LiarsFrames) -> pd.DataFrame:
    return frames.claims[frames.claims["by"] == "person"]


def _faced(frames: LiarsFrames) -> pd.DataFrame:
    """With whoever answered as the player, since it is their decision that counts."""
    claims = frames.claims[frames.claims["answered_by"] == "person"]
    return claims.assign(player=claims["answerer"])


def _odds(claims: pd.DataFrame) -> "pd.Series[Any]":
    bands = {"over 30%": 0.3, "10 to 30%": 0.1, "1 to 10%": 0.01, "under 1%": -1}
    return labelled("odds", {label: claims["chance"] > least for label, least in bands.items()})


def bluffs(frames: LiarsFrames, by: str = "turn") -> pd.DataFrame:
    """The share of claims that are false, by ``turn``, the ``category`` claimed or the ``hand``."""
    if by not in ("turn", "category", "hand"):
        raise ValueError(f"Split by turn, category or hand, not {by!r}.")
    claims = _made(frames)
    if by == "turn":
        turns = {"opening claim": 1, "second claim": 2, "third claim": 3, "later claim": np.inf}
        split = labelled("turn", {label: claims["turn"] <= last for label, last in turns.items()})
        split = split.cat.as_ordered()
    else:
        split = claims[by].astype(_HANDS)
    return estimate(frames, claims, ~claims["true"], split, "share")


def truth_by_odds(frames: LiarsFrames) -> pd.DataFrame:
    """How often opening claims are true, beside the mean chance that a fresh hand makes them."""
    claims = _made(frames)
    claims = claims[(claims["turn"] == 1) & ~claims["stacked"]]
    table = estimate(frames, claims, "true", _odds(claims), "share")
    chances = claims["chance"].groupby(_odds(claims)).mean()
    return table.assign(the_odds=chances.reindex(table["odds"]).to_numpy())


def calls_by_odds(frames: LiarsFrames) -> pd.DataFrame:
    """The shares of claims that were lies and that were called, by a fresh hand's odds."""
    claims = _faced(frames)
    claims = claims[~claims["stacked"]]
    values = pd.DataFrame({"lies": ~claims["true"], "calls": claims["called"]})
    return estimate(frames, claims, values.rename_axis(columns="share"), _odds(claims), "share")


def bluffers(frames: LiarsFrames) -> pd.DataFrame:
    """Counts for each person: their claims and bluffs, and the calls that they made."""
    made, faced = _made(frames), _faced(frames)
    lies = ~made["true"]
    own = pd.DataFrame(
        {
            "claims": 1,
            "bluffs": lies,
            "by choice": lies & ~made["forced"],
            "caught": lies & made["called"],
        }
    )
    calls = pd.DataFrame(
        {"faced": 1, "called": faced["called"], "rightly": faced["called"] & ~faced["true"]}
    )
    sums = own.groupby(made["player"]).sum(), calls.groupby(faced["player"]).sum()
    table = pd.concat(sums, axis=1).fillna(0).astype(int)
    names = frames.players.drop_duplicates("player").set_index("player")["name"]
    table.insert(0, "name", names.reindex(table.index).fillna("Someone"))
    return table.sort_values(["bluffs", "claims"], ascending=False).reset_index(drop=True)
