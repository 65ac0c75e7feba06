"""How long things take. Times are split by source, and tables with bots are a source apart."""

from typing import Any

import numpy as np
import pandas as pd

from playtests.analysis.grouping import Grouped, known_where, labelled
from playtests.analysis.intervals import COLUMNS, SLOPE, TIME, WAIT, Sums
from playtests.analysis.repertoire import all_kinds
from playtests.frames.frames import Frames, among
from sessions.session import EXPERIENCE, SOURCES

AUTHORS_SECONDS = 7 * 60
WITH_BOTS = "with bots"
_LEAST_FOR_A_SLOPE = 3


def _source(frames: Frames, rows: pd.DataFrame) -> "pd.Categorical[Any]":
    deals = frames.deals
    sources = {WITH_BOTS: deals["people"] < deals["players"]} | {
        s: deals["source"] == s for s in SOURCES
    }
    return labelled(sources).take(frames.places(rows))


def among_people(frames: Frames) -> pd.DataFrame:
    """The timed deals without bots. With a bot, a deal's length lacks that seat's turns."""
    deals = frames.finished
    return deals[(deals["seconds"] > 0) & ~(deals["people"] < deals["players"])]


def experience_of(frames: Frames, rows: pd.DataFrame) -> "pd.Categorical[Any]":
    levels = frames.players.drop_duplicates("player").set_index("player")["experience"]
    known = levels.reindex(rows["player"].cat.categories)
    codes = np.append(pd.Index(list(EXPERIENCE)).get_indexer(pd.Index(known)), -1)
    return pd.Categorical.from_codes(codes[rows["player"].cat.codes], pd.Index(list(EXPERIENCE)))


def deal_length(frames: Frames) -> pd.DataFrame:
    """Mean seconds a deal, by the number of players."""
    deals = frames.finished
    by = {"players": deals["players"].fillna(0), "source": _source(frames, deals)}
    table = Grouped(frames, deals, **by).mean(deals["seconds"], TIME)
    return table.assign(players=[count or "unknown" for count in table["players"]])


def time_by_round(frames: Frames) -> pd.DataFrame:
    """Mean seconds in each round that was reached. Round 0 is the openings."""
    rounds = frames.rounds
    grouped = Grouped(frames, rounds, round=rounds["round"], source=_source(frames, rounds))
    return grouped.mean(rounds["seconds"], TIME)


def time_by_phase(frames: Frames) -> pd.DataFrame:
    """Mean seconds a deal in openings, card actions and betting, where every turn was timed."""
    moves, deals = frames.choices, frames.deals
    places, seconds = frames.places(moves), moves["seconds"].to_numpy()
    spent = {}
    for phase in ("opening", "cards", "betting"):
        these = (moves["phase"] == phase).to_numpy()
        total = np.bincount(places[these], seconds[these], len(deals))
        # Away from a screen, a phase without moves is one that nobody wrote down.
        was_noted = np.bincount(places[these], minlength=len(deals)) > 0
        on_screen = deals["pot"].notna() & (deals["people"] > 0)
        spent[phase] = known_where(was_noted | on_screen, total)
    return Grouped(frames, deals, source=_source(frames, deals)).each("phase", spent, TIME)


def time_by_action(frames: Frames) -> pd.DataFrame:
    """Mean seconds a turn, by the move that was made."""
    moves = frames.choices
    action = moves["action"].cat.set_categories(all_kinds(frames))
    return Grouped(frames, moves, action=action, source=_source(frames, moves)).mean(
        moves["seconds"], TIME
    )


def time_by_experience(frames: Frames) -> pd.DataFrame:
    """Mean seconds a card action, by how much the player had played before that night."""
    moves = frames.card_choices
    by = {"experience": experience_of(frames, moves), "source": _source(frames, moves)}
    return Grouped(frames, moves, **by).mean(moves["seconds"], TIME)


def time_by_practice(frames: Frames) -> pd.DataFrame:
    """Mean seconds a deal for each player at it, by how late in the night it came."""
    deals = among_people(frames)
    stages = {"1": 1, "2": 2, "3–4": 4, "5–8": 8, "9+": np.inf}
    stage = labelled({label: deals["number"] <= last for label, last in stages.items()})
    grouped = Grouped(frames, deals, deal_of_the_night=stage, source=_source(frames, deals))
    return grouped.mean(deals["seconds"] / deals["players"], TIME)


def learning(frames: Frames) -> pd.DataFrame:
    """The change in a deal's length each time the number of deals played doubles."""
    deals = among_people(frames)
    points = pd.DataFrame(
        {
            "session": deals["session"],
            "x": np.log2(deals["number"].clip(lower=1)),
            "y": np.log(deals["seconds"] / deals["players"].fillna(1)),
        }
    )
    within = points[["x", "y"]] - points.groupby("session", observed=True).transform("mean")
    x, y = within["x"], within["y"]
    products = pd.DataFrame({"xx": x**2, "xy": x * y, "yy": y**2, "deals": 1})
    sums = products.groupby(points["session"], observed=True).sum()
    sums = sums[(sums["deals"] >= _LEAST_FOR_A_SLOPE) & (sums["xx"] > 0)]
    xx, xy, yy, each = (sums[column].to_numpy(float) for column in sums)
    slopes = Sums(sums.index, xx, xy, yy, int(each.sum()), SLOPE, freedom=each - 2)
    table = pd.DataFrame([slopes.summary()] if len(sums) else [], columns=COLUMNS)
    table[COLUMNS[:3]] = np.expm1(table[COLUMNS[:3]].astype(float))
    return table.assign(n=len(sums))


def waiting(frames: Frames) -> pd.DataFrame:
    """Mean seconds a deal that a player spends on their own turns, and waiting."""
    seats = frames.seats[among(frames.seats, among_people(frames))]
    spent = {
        "own turns": seats["own_seconds"],
        "waiting in play": seats["waited"].where((seats["locked"] != 1) & (seats["folded"] != 1)),
        "waiting while locked": seats["waited_locked"].where(seats["locked"] == 1),
        "waiting after a fold": seats["waited_folded"].where(seats["folded"] == 1),
    }
    return Grouped(frames, seats, source=_source(frames, seats)).each("spent", spent, WAIT)
