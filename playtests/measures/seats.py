"""The seats that a measure may count. A deal that was partly written down is not a fair sample."""

import numpy as np
import pandas as pd

from playtests.frames.frames import Frames


def in_whole_deals(frames: Frames, column: str) -> "pd.Series[bool]":
    """For each playing seat, whether the column is known for every seat of its deal."""
    deal = frames.seats["deal"].cat.codes
    seats, known = np.bincount(deal), np.bincount(deal, frames.seats[column].notna())
    is_whole = (known == seats) & (seats > 1)
    playing = frames.playing_seats
    return pd.Series(is_whole[playing["deal"].cat.codes], playing.index)


def judged(frames: Frames) -> pd.DataFrame:
    """The playing seats, with ``won`` unknown wherever the known winners are not a fair sample.

    A deal that ends by folds names its own winner, but a showdown's has to be tapped. So a playtest
    in which most showdowns have no winner has no winners at all.
    """
    seats, deals = frames.playing_seats, frames.finished
    showdowns = deals[deals["ended_by"] == "showdown"]
    has_a_winner = showdowns["deal"].isin(frames.seats.loc[frames.seats["won"] > 0, "deal"])
    share_named = has_a_winner.groupby(showdowns["session"]).mean()
    is_biased = frames.of_deal(seats, "session").isin(share_named.index[share_named < 0.5])
    is_by_folds = frames.of_deal(seats, "ended_by") == "folds"
    return seats.assign(won=seats["won"].mask(is_biased & is_by_folds))


def with_openings(frames: Frames) -> pd.DataFrame:
    """``judged`` seats, with openings only where all were noted: some note nothing but locks."""
    seats, is_whole = judged(frames), in_whole_deals(frames, "opening")
    return seats.assign(
        opening=seats["opening"].where(is_whole), locked=seats["locked"].where(is_whole)
    )


def at_the_ends(frames: Frames, seats: pd.DataFrame) -> dict[str, "pd.Series[bool]"]:
    last = frames.of_deal(seats, "players")
    return {"first seat": seats["seat"] == 1, "last seat": seats["seat"] == last}
