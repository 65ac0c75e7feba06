"""What players said, and what the recorder stamped."""

from typing import Any

import numpy as np
import pandas as pd

from playtests.feedback import RATINGS
from playtests.frames.frames import Frames
from playtests.measures.estimating import counts, estimate, is_each, labelled
from playtests.measures.known_actions import declared_actions
from playtests.measures.seats import in_whole_deals, judged
from playtests.measures.timing import lengths

_MOST_ACTIONS = 20
TROUBLE = ["confused", "rules question"]


def nearest_rating(ratings: "pd.Series[float]") -> "pd.Series[int]":
    """The nearest whole rating; a half goes up."""
    return (ratings + 0.5).astype(int)


def ratings(frames: Frames) -> pd.DataFrame:
    """The mean of each rating as it was worded, and how many gave each of 1 to 5."""
    rated = frames.answers[frames.answers["kind"] == "rating"]
    question = rated["question"].astype(pd.CategoricalDtype(rated["question"].unique()))
    table = estimate(frames, rated, "rating", question, "rating")
    given = rated.groupby(["question", "version", nearest_rating(rated["rating"])]).size().to_dict()
    rows = list(zip(table["question"], table["version"], strict=True))
    for score in RATINGS:
        table[f"rated {score}"] = [given.get((*row, score), 0) for row in rows]
    return table


def _enjoyment(frames: Frames) -> pd.DataFrame:
    answers = frames.answers
    rated = answers[answers["topic"].isin(["deal", "enjoyment"]) & (answers["kind"] == "rating")]
    return rated.assign(of=np.where(rated["deal"].isna(), "the night", "that deal"))


def _of_what_is_rated(
    rated: pd.DataFrame, rows: pd.DataFrame, column: str, also_by: list[str]
) -> "pd.Series[Any]":
    """For each rating, the mean of a column over the deal, or the playtest, that it rates."""
    means = {}
    for rates in ("deal", "session"):
        keys = [rates, *also_by]
        mean = (
            rows.groupby(keys, as_index=False)[[column]].mean().astype(dict.fromkeys(keys, "str"))
        )
        means[rates] = rated[keys].merge(mean, "left", keys)[column].set_axis(rated.index)
    return means["session"].where(rated["deal"].isna(), means["deal"])


def ratings_by_length(frames: Frames) -> pd.DataFrame:
    """A deal's rating by its length, and a playtest's enjoyment by its mean deal."""
    rated, deals = _enjoyment(frames), frames.finished
    minutes = _of_what_is_rated(rated, deals.assign(minutes=lengths(deals) / 60), "minutes", [])
    bands = {"under 5 min": minutes < 5, "5 to 8 min": minutes <= 8, "over 8 min": minutes > 8}
    return estimate(frames, rated, "rating", [labelled("length", bands), "of"], "rating")


def ratings_by_winning(frames: Frames) -> pd.DataFrame:
    """The same ratings, by whether that player won more than a fair share of what they rated."""
    rated = _enjoyment(frames)
    seats = judged(frames)[in_whole_deals(frames, "player")]  # some sheets name only winners
    seats = seats.assign(
        edge=seats["won"] - 1 / frames.of_deal(seats, "players"),
        session=frames.of_deal(seats, "session"),
    )
    edge = _of_what_is_rated(rated, seats, "edge", ["player"])
    result = labelled("result", {"winners": edge > 1e-6, "the others": edge <= 1e-6})
    return estimate(frames, rated, "rating", [result, "of"], "rating")


def favourite_actions(frames: Frames) -> pd.DataFrame:
    """The share of players who named each action, for each question that asks for one."""
    named = frames.answers[frames.answers["kind"] == "action"]
    offered = [*(action.name for action in declared_actions(frames)), "lock"]
    actions = list(dict.fromkeys((*offered, *named["text"].value_counts().index[:_MOST_ACTIONS])))
    table = estimate(frames, named, is_each("action", named["text"], actions), "topic", "share")
    return table[["topic", *table.columns.drop("topic")]]


def comments(frames: Frames, containing: str = "") -> pd.DataFrame:
    """Everything written: answers, notes on stamps, and notes on deals."""
    answers = frames.answers[frames.answers["kind"] == "text"]
    stamps, deals = frames.stamps.dropna(subset="note"), frames.deals.dropna(subset="notes")
    parts = [
        answers.assign(about=answers["question"]),
        stamps.assign(
            session=frames.of_deal(stamps, "session"), about=stamps["stamp"], text=stamps["note"]
        ),
        deals.assign(about="deal " + deals["number"].astype("str"), text=deals["notes"]),
    ]
    columns = ["session", "about", "text", "deal"]
    table = pd.concat([part[columns].astype("str") for part in parts], ignore_index=True)
    table.insert(0, "playtest", table["session"].map(frames.sessions.set_index("session")["name"]))
    return table[table["text"].str.contains(containing, case=False, regex=False)]


def trouble(frames: Frames, by: str = "phase") -> pd.DataFrame:
    """Counts of “confused” and “rules question” stamps, by phase or by the move just before."""
    if by not in ("phase", "action"):
        raise ValueError(f"Split by phase or action, not {by!r}.")
    stamps = frames.stamps[frames.stamps["stamp"].isin(TROUBLE)]
    otherwise = "not recorded" if by == "phase" else "no move"
    stamps = stamps.assign(**{by: stamps[by].astype("str").fillna(otherwise)})
    return counts(frames, stamps, ["stamp", by])
