"""The deals themselves, each a tap from its replay."""

import pandas as pd

from engine.words import counted
from widgets.core.visitor import Visitor
from widgets.dashboards.deal_lines import DealLine, lines_of
from widgets.dashboards.piece import Data, Piece

_AT_FIRST, _MORE, _IN_A_REPORT = 8, 40, 100


class DealList(Piece):
    template = "dashboards/deal_list.html"

    def __init__(self, visitor: Visitor, data: Data) -> None:
        self._more = 0
        super().__init__(visitor, data, "deals")

    def update(self) -> None:
        """The latest playtest comes first, with its deals in the order of play."""
        sessions = self.frames.sessions.sort_values("date", kind="stable", na_position="first")
        recency = pd.Series(range(len(sessions), 0, -1), sessions["session"])
        deals = self.frames.deals
        deals = deals.assign(recency=recency.reindex(deals["session"]).to_numpy())
        self._deals = deals.sort_values(["recency", "started"], kind="stable")
        self._list()

    def _list(self) -> None:
        shown = _AT_FIRST + self._more if self.is_live else _IN_A_REPORT
        self.lines: list[DealLine] = lines_of(self.frames, self._deals[:shown])
        self.unlisted = len(self._deals) - len(self.lines)

    def show_more(self) -> None:
        self._more += _MORE
        self._list()

    @property
    def value(self) -> str | None:
        return self.replay.deal if self.replay else None

    @property
    def gist(self) -> str:
        return counted(len(self._deals), "deal")
