"""Who wins, and why. Results are split by rules version, and a tie is a shared win."""

import pandas as pd

from engine import Category
from playtests.analysis.choices import edge
from playtests.analysis.grouping import Grouped, by_version, is_value
from playtests.analysis.intervals import COUNT, EDGE, WINS
from playtests.frames.frames import Frames


def wins_by_seat(frames: Frames) -> pd.DataFrame:
    """Each seat's share of the wins, beside a ``fair`` one."""
    seats = frames.playing_seats
    by = {name: frames.of_deal(seats, name) for name in ("players", "version")}
    table = Grouped(frames, seats, **by, seat=seats["seat"]).mean(seats["won"], WINS)
    table = table.sort_values(["players", "seat"], kind="stable", ignore_index=True)
    position = [f"{seat} of {n}" for seat, n in zip(table["seat"], table["players"], strict=True)]
    return table.assign(fair=1 / table["players"], position=position)


def end_seats(frames: Frames) -> dict[str, "pd.Series[float]"]:
    seats = frames.playing_seats
    above_fair, last = edge(frames, seats), seats["seat"] == frames.of_deal(seats, "players")
    return {"first seat": above_fair.where(seats["seat"] == 1), "last seat": above_fair.where(last)}


def seat_advantage(frames: Frames) -> pd.DataFrame:
    """Wins above a fair share for the first and the last seat, over all sizes of table."""
    return by_version(frames, frames.playing_seats).each("seat", end_seats(frames), EDGE)


def winning_hands(frames: Frames) -> pd.DataFrame:
    """The share of showdowns that each category wins."""
    deals = frames.finished
    seen = set(deals["winning_hand"].dropna().unique())
    hands = [str(category) for category in Category if str(category) in seen]
    return by_version(frames, deals).spread("hand", deals["winning_hand"], hands)


def ended_by_folds(frames: Frames) -> pd.DataFrame:
    """The share of deals that never reach a showdown."""
    deals = frames.finished
    return by_version(frames, deals).share(is_value(deals["ended_by"], "folds"))


def best_dealt_share(frames: Frames) -> "pd.Series[float]":
    """For each finished deal, the share of the win that went to the best dealt hand."""
    seats = frames.seats
    shares = (seats["won"] * (seats["best_dealt"] > 0)).where(seats["best_dealt"].notna())
    totals = shares.groupby(frames.places(seats)).sum(min_count=1)
    return totals.reindex(frames.places(frames.finished))


def best_dealt_wins(frames: Frames) -> pd.DataFrame:
    """How often the best five cards of the deal go on to win it. It needs every card."""
    return by_version(frames, frames.finished).share(best_dealt_share(frames))


def lead_changes(frames: Frames) -> pd.DataFrame:
    """How many times the lead changes in a deal that is shown down. It needs every card."""
    return by_version(frames, frames.finished).mean(frames.finished["lead_changes"], COUNT)


def comebacks(frames: Frames) -> pd.DataFrame:
    """The share of showdowns won from behind in the last round. It needs every card."""
    return by_version(frames, frames.finished).share(frames.finished["comeback"])


def kingmaking(frames: Frames) -> pd.DataFrame:
    """Of deals with a last-round attack and a third player, those that it handed to that player."""
    return by_version(frames, frames.finished).share(frames.finished["kingmaker"])


def deck_runs_out(frames: Frames) -> pd.DataFrame:
    """The share of deals in which the last card is drawn, by the number of players."""
    deals = frames.finished
    grouped = Grouped(frames, deals, players=deals["players"], version=deals["version"])
    return grouped.share(deals["deck_out"])
