"""The deals themselves, each a tap from its replay."""

from typing import ClassVar

import pandas as pd

from engine.words import capital, counted
from playtests.measures.moments import ORDERS, deals_by
from widgets.core.panel import Form
from widgets.core.visitor import Visitor
from widgets.dashboards.deal_lines import DealLine, deal_lines
from widgets.dashboards.piece import Data, Piece

_LISTED_AT_FIRST = 8
_MORE_AT_A_TAP = 40
_LISTED_IN_A_REPORT = 100
_LATEST = "latest"


class DealList(Piece):
    template = "dashboards/deal_list.html"
    orders: ClassVar = {each: capital(each) for each in (_LATEST, *ORDERS)}

    def __init__(self, visitor: Visitor, data: Data, by: str = _LATEST) -> None:
        if by not in self.orders:
            raise ValueError(
                f"Deals cannot be listed by {by!r}. Choose from: {', '.join(self.orders)}."
            )
        self.order = self._usual_order = by
        self.is_reversed = False
        self._most_listed = _LISTED_AT_FIRST
        super().__init__(visitor, data, "deals")

    def update(self) -> None:
        deals = self._latest() if self.order == _LATEST else deals_by(self.frames, self.order)
        self._deals = deals[::-1] if self.is_reversed else deals
        self._list()

    def _latest(self) -> pd.DataFrame:
        """The latest playtest comes first, with its deals in the order of play."""
        sessions = self.frames.sessions.sort_values("date", kind="stable", na_position="first")
        recency = pd.Series(range(len(sessions), 0, -1), sessions["session"])
        deals: pd.DataFrame = self.frames.deals
        deals = deals.assign(recency=recency.reindex(deals["session"]).to_numpy())
        return deals.sort_values(["recency", "started"], kind="stable")

    def _list(self) -> None:
        most = self._most_listed if self.is_live else _LISTED_IN_A_REPORT
        deals = self._deals[:most]
        order, figures = ORDERS.get(self.order), {}
        if order:
            figures = {deal: order.written(n) for deal, n in deals[["deal", "score"]].to_numpy()}
        self.lines: list[DealLine] = deal_lines(self.all_play, deals, figures)
        self.unlisted = len(self._deals) - len(deals)
        self.lacking = order.lacking if order else ""

    @property
    def address(self) -> dict[str, str]:
        order = "" if self.order == self._usual_order else self.order
        return super().address | {"by": order, "reversed": "yes" if self.is_reversed else ""}

    def go_to(self, _key: str, address: Form) -> None:
        super().go_to(_key, address)
        order = address.text("by") if address.text("by") in self.orders else self._usual_order
        if (order, address.flag("reversed")) != (self.order, self.is_reversed):
            self.list_by(order, address.flag("reversed"))

    def list_by(self, order: str, is_reversed: bool = False) -> None:
        self.order, self.is_reversed = order, is_reversed
        self._most_listed = _LISTED_AT_FIRST
        self.update()

    def show_more(self) -> None:
        self._most_listed += _MORE_AT_A_TAP
        self._list()

    @property
    def value(self) -> str | None:
        return self.replay.deal if self.replay else None

    @property
    def caption(self) -> str:
        return counted(len(self._deals), "deal")
