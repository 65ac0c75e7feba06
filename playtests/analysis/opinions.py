"""What players said, and what the recorder stamped."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from playtests.analysis.choices import counted_in, edge
from playtests.analysis.grouping import Grouped, labelled
from playtests.analysis.intervals import RATING
from playtests.analysis.repertoire import declared_actions
from playtests.feedback import DEAL_QUESTION, RATINGS
from playtests.frames.frames import Frames

_MOST_ACTIONS = 20
_TROUBLE = ["confused", "rules question"]


def rating_steps(ratings: ArrayLike) -> NDArray[np.intp]:
    """The place in ``RATINGS`` of the nearest whole rating; a half goes up."""
    return np.digitize(np.asarray(ratings), np.array(RATINGS[1:]) - 0.5)


def ratings(frames: Frames) -> pd.DataFrame:
    """The mean of each rating as it was worded, and how many gave each of 1 to 5."""
    rated = frames.coded_answers.rated
    questions = rated["question"].astype(pd.CategoricalDtype(rated["question"].unique()))
    table = Grouped(frames, rated, question=questions).mean(rated["rating"], RATING)
    steps = rating_steps(rated["rating"])
    for step, score in enumerate(RATINGS):
        given = questions[steps == step].value_counts()
        table[f"rated {score}"] = given.reindex(table["question"], fill_value=0).to_numpy()
    return table


def _enjoyment(frames: Frames) -> pd.DataFrame:
    rated = frames.coded_answers.rated
    rated = rated[rated["topic"].isin(["deal", "enjoyment"])]
    return rated.assign(of=np.where(rated["question"] == DEAL_QUESTION, "that deal", "the night"))


def _lookup(values: "pd.Series[Any]", keys: Any) -> Any:
    return values.reindex(keys).to_numpy(float)


def ratings_by_length(frames: Frames) -> pd.DataFrame:
    """A deal's rating by its length, and a night's enjoyment by its mean deal."""
    rated, deals = _enjoyment(frames), frames.finished.astype({"deal": "str", "session": "str"})
    of_deal = _lookup(deals.set_index("deal")["seconds"], rated["deal"])
    of_night = _lookup(deals.groupby("session")["seconds"].mean(), rated["session"])
    minutes = np.where(rated["deal"].isna(), of_night, of_deal) / 60
    length = labelled(
        {"under 5 min": minutes < 5, "5 to 8 min": minutes <= 8, "over 8 min": minutes > 8}
    )
    return Grouped(frames, rated, length=length, of=rated["of"]).mean(rated["rating"], RATING)


def ratings_by_winning(frames: Frames) -> pd.DataFrame:
    """The same ratings, by whether that player won more than a fair share of that deal or night."""
    rated, seats = _enjoyment(frames), frames.playing_seats
    seats = seats[seats["player"].notna()]
    deals, players = (seats[column].cat for column in ("deal", "player"))
    deal = deals.categories.get_indexer(pd.Index(rated["deal"]))
    player = players.categories.get_indexer(pd.Index(rated["player"]))
    width, edges = len(players.categories) + 1, edge(frames, seats)  # one more for nobody, at -1
    of_seat = edges.groupby(deals.codes.astype(int) * width + players.codes).sum(min_count=1)
    in_deal = _lookup(of_seat, deal * width + player)
    in_night = _lookup(edges.groupby(players.codes).mean(), player)
    above = np.where(rated["deal"].isna(), in_night, in_deal)
    result = labelled({"winners": above > 1e-6, "the others": above <= 1e-6})
    return Grouped(frames, rated, result=result, of=rated["of"]).mean(rated["rating"], RATING)


def favourite_actions(frames: Frames) -> pd.DataFrame:
    """The share of players who named each action, for each question that asks for one."""
    named = frames.responses[frames.responses["kind"] == "action"]
    offered = [*(action.name for action in declared_actions(frames)), "lock"]
    actions = dict.fromkeys((*offered, *named["text"].value_counts().index[:_MOST_ACTIONS]))
    return Grouped(frames, named, topic=named["topic"]).spread("action", named["text"], actions)


def comments(frames: Frames, containing: str = "") -> pd.DataFrame:
    """Everything written: answers, notes on stamps, and notes on deals."""
    answers, deals = frames.responses, frames.deals.dropna(subset="notes")
    stamps = frames.stamps.dropna(subset="note")
    parts = [
        answers.loc[answers["kind"] == "text", ["session", "question", "text"]].to_numpy(),
        np.column_stack([frames.of_deal(stamps, "session"), stamps["stamp"], stamps["note"]]),
        np.column_stack(
            [deals["session"], "deal " + deals["number"].astype("str"), deals["notes"]]
        ),
    ]
    table = pd.DataFrame(np.concatenate(parts), columns=["session", "about", "text"], dtype="str")
    table.insert(0, "playtest", table["session"].map(frames.sessions.set_index("session")["name"]))
    return table[table["text"].str.contains(containing, case=False, regex=False)]


def trouble(frames: Frames, by: str = "phase") -> pd.DataFrame:
    """Counts of “confused” and “rules question” stamps, by phase or by the action just before."""
    if by not in ("phase", "action"):
        raise ValueError(f"Split by phase or action, not {by!r}.")
    stamps = frames.stamps[frames.stamps["stamp"].isin(_TROUBLE)].dropna(subset=by)
    table = stamps.groupby([by, "stamp"], observed=True).size().rename("count").reset_index()
    return counted_in(frames, stamps, table)
