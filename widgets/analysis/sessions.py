"""The list of playtests, and one playtest's timeline."""

from typing import Any, NamedTuple

import pandas as pd

from playtests.analysis.opinions import comments
from playtests.analysis.volume import playtest_list
from playtests.frames.frames import Frames, among
from sessions.store.log import Log
from widgets.analysis.card import as_download
from widgets.analysis.replay import Replay
from widgets.core.panel import Download, Panel

HEADINGS = {
    "name": "Playtest",
    "date": "Date",
    "version": "Version",
    "deals": "Deals",
    "median_seconds": "Median deal",
    "enjoyment": "Enjoyed",
}
PAGE_LENGTH = 50


class Moment(NamedTuple):
    deal: Any
    playtest: str
    winners: list[str]
    stamps: list[str]


def moments(frames: Frames, deals: pd.DataFrame) -> list[Moment]:
    seats, stamps = (rows[among(rows, deals)] for rows in (frames.seats, frames.stamps))
    winners, names = seats[seats["won"] > 0], frames.sessions.set_index("session")["name"]
    return [
        Moment(
            deal,
            names[deal["session"]],
            _with_seats(frames, winners[winners["deal"] == deal["deal"]]),
            stamps.loc[stamps["deal"] == deal["deal"], "stamp"].tolist(),
        )
        for deal in deals.astype(object).where(deals.notna(), None).to_dict("records")
    ]


def _with_seats(frames: Frames, winners: pd.DataFrame) -> list[str]:
    pairs = zip(winners["player"], winners["seat"].fillna(0), strict=True)
    return [frames.name(player) + f" (seat {seat:.0f})" * bool(seat) for player, seat in pairs]


class Sessions(Panel):
    template = "analysis/sessions.html"
    headings = HEADINGS

    def __init__(self, frames: Frames, log: Log | None = None) -> None:
        """Without a log it is a plain list, for a report."""
        self.log, self.order, self.descending = log, "date", True
        self.opened: str | None = None
        self.replay: Replay | None = None
        self.shown = PAGE_LENGTH if log else len(frames.sessions)
        self.update(frames)

    def update(self, frames: Frames) -> None:
        self.frames, self.table = frames, playtest_list(frames)
        if self.opened and self.opened not in frames.sessions["session"].array:
            self.open(None)
        self.night = frames.where(session=self.opened)
        self.replay = self.replay and self.replay.following(self.night)

    def rows(self) -> pd.DataFrame:
        return self.table.sort_values(self.order, ascending=not self.descending)[: self.shown]

    def sort(self, column: str) -> None:
        self.descending = column == self.order and not self.descending
        self.order = column

    def open(self, session: str | None) -> None:
        self.opened, self.replay, self.shown = session, None, PAGE_LENGTH
        self.night = self.frames.where(session=session)

    def more(self) -> None:
        self.shown += PAGE_LENGTH

    def timeline(self) -> list[Moment]:
        return moments(
            self.night, self.night.deals.sort_values("started", kind="stable")[: self.shown]
        )

    def comments(self) -> pd.DataFrame:
        return comments(self.night)

    def watch(self, deal: str | None) -> None:
        self.replay = Replay(self.log, self.night, deal) if deal and self.log else None

    def download_list(self) -> Download:
        return as_download("playtests", self.table, self.frames)
