"""Two bodies of play side by side: two rules versions, or people and bots."""

from typing import Any

import numpy as np
import pandas as pd

from engine.trinity.moves import CARD_ACTIONS
from playtests.analysis import balance, choices, timing
from playtests.analysis.grouping import Grouped, is_value, known_where
from playtests.analysis.intervals import COLUMNS, COUNT, EDGE, RATING, SHARE, TIME, Sums, difference
from playtests.analysis.repertoire import card_actions
from playtests.analysis.sentences import Row, is_away
from playtests.frames.frames import Frames


def _moves_made(frames: Frames) -> Any:
    """Only a screen or a simulation is sure to have them all."""
    made = np.bincount(frames.places(frames.actions), minlength=len(frames.deals))
    return known_where(frames.finished["pot"].notna(), made[frames.places(frames.finished)])


def _samples(frames: Frames, actions: list[str], whole: set[str]) -> dict[tuple[str, str], Sums]:
    """By name and unit. ``whole`` are the actions to give as a share of all card actions."""
    timed, finished, moves = timing.among_people(frames), frames.finished, frames.card_choices
    deals, seats = Grouped(frames, finished), Grouped(frames, frames.playing_seats)
    turns = Grouped(frames, moves)
    enjoyment = frames.responses[frames.responses["topic"] == "enjoyment"]
    shares = {
        **{f"{a} when legal": turns.sample(choices.when_legal(moves, a), SHARE) for a in actions},
        **{
            f"{a} among card actions": turns.sample(is_value(moves["action"], a), SHARE)
            for a in actions
            if a in whole
        },
        "openings that lock": seats.sample(frames.playing_seats["locked"], SHARE),
        "ended by folds": deals.sample(is_value(finished["ended_by"], "folds"), SHARE),
        "best dealt hand wins": deals.sample(balance.best_dealt_share(frames), SHARE),
        "comebacks": deals.sample(finished["comeback"], SHARE),
    }
    return {
        ("length of a deal", "time"): Grouped(frames, timed).sample(timed["seconds"], TIME),
        ("moves in a deal", "number"): deals.sample(_moves_made(frames), COUNT),
        ("enjoyment", "rating"): Grouped(frames, enjoyment).sample(enjoyment["rating"], RATING),
        **{
            (f"{s}’s edge", "points"): seats.sample(v, EDGE)
            for s, v in balance.end_seats(frames).items()
        },
        ("edge of a lock", "points"): seats.sample(choices.lockers_edge(frames), EDGE),
        **{(name, "share"): sums for name, sums in shares.items()},
    }


def compare(first: Frames, second: Frames) -> pd.DataFrame:
    """The main figures of each. ``estimate`` and its interval are the second less the first."""
    actions = list(dict.fromkeys((*card_actions(first), *card_actions(second))))
    # One side may never have been offered an action, and a sheet does not say what was legal.
    by_sheet = any(side.card_choices["legal"].isna().all() for side in (first, second))
    whole = {a for a in actions if a not in CARD_ACTIONS or (by_sheet and a != "pass")}
    ours, theirs = _samples(first, actions, whole), _samples(second, actions, whole)
    rows = [
        [*key, sums.mean, theirs[key].mean, *difference(sums, theirs[key])]
        for key, sums in ours.items()
        if sums.n and theirs[key].n
    ]
    table = pd.DataFrame(rows, columns=["measure", "unit", "first", "second", *COLUMNS])
    table.attrs["deals"] = {key[0]: (sums.deals, theirs[key].deals) for key, sums in ours.items()}
    return table


def is_clear(row: Row, comparisons: int) -> bool:
    return is_away(row, row["estimate"], comparisons)
