"""How long things take. Times are split by source, and tables with bots are a source apart."""

from typing import Any

import numpy as np
import pandas as pd

from playtests.frames.frames import Frames, rows_of
from playtests.frames.rows import PHASES
from playtests.measures.estimating import estimate, labelled, side_by_side
from playtests.measures.intervals import COLUMNS, SLOPE, Sample
from playtests.measures.known_actions import all_kinds
from sessions.session import EXPERIENCE, SOURCES

WITH_BOTS = "with bots"
_LEAST_FOR_A_SLOPE = 3


def _source(frames: Frames, rows: pd.DataFrame) -> "pd.Series[Any]":
    deals = frames.deals.set_index("deal")
    sources = {WITH_BOTS: deals["people"] < deals["players"]}
    sources |= {source: deals["source"] == source for source in SOURCES}
    return labelled("source", sources).reindex(rows["deal"]).set_axis(rows.index)


def among_people(frames: Frames) -> pd.DataFrame:
    """The finished deals without bots. With a bot, a deal's length lacks that seat's turns."""
    deals = frames.finished
    return deals[~(deals["people"] < deals["players"])]


def lengths(deals: pd.DataFrame) -> "pd.Series[float]":
    """Each deal's seconds. One that took no time at all was not timed, so it is unknown."""
    return deals["seconds"].where(deals["seconds"] > 0)


def experience_of(frames: Frames, rows: pd.DataFrame) -> "pd.Series[Any]":
    levels = frames.players.drop_duplicates("player").set_index("player")["experience"]
    levels = levels.astype(pd.CategoricalDtype(list(EXPERIENCE)))
    return levels.reindex(rows["player"]).set_axis(rows.index)


def deal_length(frames: Frames) -> pd.DataFrame:
    """Mean seconds a deal, by the number of players."""
    deals = frames.finished
    players = deals["players"].astype("Int64").astype(object).fillna("unknown")
    return estimate(frames, deals, lengths(deals), [players, _source(frames, deals)], "time")


def time_by_round(frames: Frames) -> pd.DataFrame:
    """Mean seconds in each round that was reached. Round 0 is the openings."""
    rounds = frames.rounds
    by = ["round", _source(frames, rounds)]
    return estimate(frames, rounds, "seconds", by, "time", among=frames.finished)


def time_by_phase(frames: Frames) -> pd.DataFrame:
    """Mean seconds a deal in openings, card actions and betting."""
    deals = frames.finished
    seconds = deals[[f"{phase}_seconds" for phase in PHASES]]
    seconds = seconds.set_axis(pd.Index(PHASES, name="phase"), axis="columns")
    return estimate(frames, deals, seconds, _source(frames, deals), "time")


def time_by_action(frames: Frames) -> pd.DataFrame:
    """Mean seconds a turn, by the move that was made."""
    moves = frames.choices_with("deal", "action", "seconds")
    by = [moves["action"].cat.set_categories(all_kinds(frames)), _source(frames, moves)]
    return estimate(frames, moves, "seconds", by, "time", among=frames.finished)


def time_by_experience(frames: Frames) -> pd.DataFrame:
    """Mean seconds a card action, by how much the player had played before that playtest."""
    moves = frames.card_choices
    by = [experience_of(frames, moves), _source(frames, moves)]
    return estimate(frames, moves, "seconds", by, "time", among=frames.finished)


def time_by_practice(frames: Frames) -> pd.DataFrame:
    """Mean seconds a deal for each player at it, by how late in the playtest it came."""
    deals = among_people(frames)
    stages = {"1": 1, "2": 2, "3–4": 4, "5–8": 8, "9+": np.inf}
    stage = labelled(
        "deal_of_the_night", {label: deals["number"] <= last for label, last in stages.items()}
    )
    by = [stage.cat.as_ordered(), _source(frames, deals)]
    return estimate(frames, deals, lengths(deals) / deals["players"], by, "time")


def learning(frames: Frames) -> pd.DataFrame:
    """The change in a deal's length each time the number of deals played doubles."""
    everything = among_people(frames)
    timed = everything[lengths(everything).notna()]
    slopes = {version: learning_slope(deals) for version, deals in timed.groupby("version")}
    rows = [[version, *slope.summary()] for version, slope in slopes.items() if slope.n]
    table = pd.DataFrame(rows, columns=["version", *COLUMNS])
    ends = ["estimate", "low", "high"]
    table[ends] = np.expm1(table[ends].astype(float))
    table["n"] = table["playtests"]
    used = int(table["deals"].sum())
    table.attrs = {
        "unit": "change",
        "group": frames.group_noun,
        "deals": used,
        "playtests": len({playtest for slope in slopes.values() for playtest in slope.groups}),
        "left out": len(everything) - len(timed),
    }
    return table


def learning_slope(deals: pd.DataFrame) -> Sample:
    """Each playtest's slope of log length on log place, weighted by how well it is known."""
    practice = np.log2(deals["number"].clip(lower=1))
    log_length = np.log(deals["seconds"] / deals["players"].fillna(1))
    points = pd.DataFrame({"x": practice, "y": log_length})
    # A length for each player cannot be set beside one for an unknown number of them.
    comparable = points.groupby([deals["session"], deals["players"].isna()])
    x, y = (points[axis] - comparable[axis].transform("mean") for axis in ("x", "y"))
    products = pd.DataFrame({"xx": x**2, "xy": x * y, "yy": y**2, "deals": 1})
    playtests = products.groupby(deals["session"]).sum()
    playtests = playtests[(playtests["deals"] >= _LEAST_FOR_A_SLOPE) & (playtests["xx"] > 0)]
    return Sample(
        groups=playtests.index,
        counts=playtests["xx"].to_numpy(float),
        totals=playtests["xy"].to_numpy(float),
        squares=playtests["yy"].to_numpy(float),
        deals=int(playtests["deals"].sum()),
        scale=SLOPE,
        freedom=playtests["deals"].to_numpy(float) - 2,
    )


def waiting(frames: Frames) -> pd.DataFrame:
    """Mean seconds a deal that a player spends on their own turns, and waiting."""
    seats = rows_of(frames.seats, among_people(frames))
    has_locked, has_folded = seats["locked"] == 1, seats["folded"] == 1
    spent = {
        "own turns": (seats["own_seconds"], seats["own_seconds"].notna()),
        "waiting in play": (seats["waited"], ~has_locked & ~has_folded),
        "waiting while locked": (seats["waited_locked"], has_locked),
        "waiting after a fold": (seats["waited_folded"], has_folded),
    }
    values = side_by_side("spent", spent, seats)
    return estimate(frames, seats, values, _source(frames, seats), "wait")
