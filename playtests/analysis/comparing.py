"""Two bodies of play side by side: two rules versions, or people and bots."""

import pandas as pd

from engine.trinity.moves import CARD_ACTIONS
from playtests.analysis import balance, choices, timing
from playtests.analysis.grouping import Grouped, is_value
from playtests.analysis.intervals import COLUMNS, Sums, difference
from playtests.analysis.repertoire import card_actions
from playtests.frames.frames import Frames


def _samples(frames: Frames, actions: list[str]) -> dict[tuple[str, str], Sums]:
    """By name and unit."""
    timed, finished, moves = timing.among_people(frames), frames.finished, frames.card_choices
    deals, seats = Grouped(frames, finished), Grouped(frames, frames.playing_seats)
    turns = Grouped(frames, moves)
    enjoyment = frames.responses[frames.responses["topic"] == "enjoyment"]
    shares = {
        **{f"{a} when legal": turns.sample(choices.when_legal(moves, a), True) for a in actions},
        **{
            f"{a} among card actions": turns.sample(is_value(moves["action"], a), True)
            for a in actions
            if a not in CARD_ACTIONS  # the other side may never have been offered it
        },
        "openings that lock": seats.sample(frames.playing_seats["locked"], True),
        "ended by folds": deals.sample(is_value(finished["ended_by"], "folds"), True),
        "best dealt hand wins": deals.sample(balance.best_dealt_share(frames), True),
        "comebacks": deals.sample(finished["comeback"], True),
    }
    return {
        ("length of a deal", "time"): Grouped(frames, timed).sample(timed["seconds"]),
        ("enjoyment", "rating"): Grouped(frames, enjoyment).sample(enjoyment["rating"]),
        **{
            (f"{s}’s edge", "points"): seats.sample(v) for s, v in balance.end_seats(frames).items()
        },
        **{(name, "share"): sums for name, sums in shares.items()},
    }


def compare(first: Frames, second: Frames) -> pd.DataFrame:
    """The main figures of each. ``estimate`` and its interval are the second less the first."""
    actions = list(dict.fromkeys((*card_actions(first), *card_actions(second))))
    ours, theirs = _samples(first, actions), _samples(second, actions)
    rows = [
        [*key, sums.mean, theirs[key].mean, *difference(sums, theirs[key])]
        for key, sums in ours.items()
        if sums.n and theirs[key].n
    ]
    return pd.DataFrame(rows, columns=["measure", "unit", "first", "second", *COLUMNS])
