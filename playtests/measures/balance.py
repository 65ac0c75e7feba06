"""Who wins, and why. A tie is a shared win."""

import pandas as pd

from engine import Category
from playtests.frames.frames import Frames
from playtests.measures.estimating import estimate, is_each, labelled
from playtests.measures.seats import at_the_ends, judged


def wins_by_seat(frames: Frames) -> pd.DataFrame:
    """Each seat's share of the wins, beside a ``fair`` one."""
    table = estimate(frames, judged(frames), "won", ["players", "seat"], "wins")
    position = [f"{seat} of {n}" for seat, n in zip(table["seat"], table["players"], strict=True)]
    return table.assign(fair=1 / table["players"], position=position)


def seat_advantage(frames: Frames) -> pd.DataFrame:
    """Wins above a fair share for the first and the last seat, over all sizes of table."""
    seats = judged(frames)
    return estimate(frames, seats, "won", labelled("seat", at_the_ends(frames, seats)), "edge")


def _perhaps_shown(frames: Frames) -> pd.DataFrame:
    """The deals that were shown down, or may have been."""
    return frames.finished[frames.finished["ended_by"] != "folds"]


def winning_hands(frames: Frames) -> pd.DataFrame:
    """The share of showdowns that each category wins."""
    deals = _perhaps_shown(frames)
    seen = set(deals["winning_hand"].dropna().unique())
    hands = [str(category) for category in Category if str(category) in seen]
    return estimate(frames, deals, is_each("hand", deals["winning_hand"], hands), kind="share")


def by_folds(frames: Frames) -> "pd.Series[float]":
    """For each finished deal, 1 if it ended by folds and 0 if by a showdown."""
    ending = frames.finished["ended_by"]
    return (ending == "folds").astype(float).where(ending.notna())


def ended_by_folds(frames: Frames) -> pd.DataFrame:
    """The share of deals that never reach a showdown."""
    return estimate(frames, frames.finished, by_folds(frames), kind="share")


def best_dealt_share(frames: Frames) -> "pd.Series[float]":
    """For each finished deal, the share of the win that went to the best dealt hand."""
    best = frames.seats[frames.seats["best_dealt"] > 0]
    shares = best.groupby("deal")["won"].sum().clip(upper=1)
    return shares.reindex(frames.finished["deal"]).set_axis(frames.finished.index)


def best_dealt_wins(frames: Frames) -> pd.DataFrame:
    """How often the best five cards of the deal go on to win it. It needs every card."""
    return estimate(frames, frames.finished, best_dealt_share(frames), kind="share")


def lead_changes(frames: Frames) -> pd.DataFrame:
    """How many times the lead changes in a deal that is shown down. It needs every card."""
    return estimate(frames, _perhaps_shown(frames), "lead_changes")


def comebacks(frames: Frames) -> pd.DataFrame:
    """The share of showdowns won from behind in the last round. It needs every card."""
    return estimate(frames, _perhaps_shown(frames), "comeback", kind="share")


def kingmaking(frames: Frames) -> pd.DataFrame:
    """Of deals with a last-round attack and a third player, those that it handed to that player."""
    deals = _perhaps_shown(frames)
    had_no_such_attack = deals["kingmaker"].isna() & deals["comeback"].notna()
    return estimate(frames, deals[~had_no_such_attack], "kingmaker", kind="share")


def deck_runs_out(frames: Frames) -> pd.DataFrame:
    """The share of deals in which the last card is drawn, by the number of players."""
    return estimate(frames, frames.finished, "deck_out", "players", "share")
