"""A replay as a piece of its own. Its value is the number of moves shown, and can be set."""

from typing import Any

from widgets.core.panel import Form
from widgets.core.visitor import Visitor
from widgets.dashboards.piece import Data, Piece, value_of


class OneDeal(Piece):
    template = "dashboards/one_deal.html"

    def __init__(self, visitor: Visitor, deal: Any, data: Data) -> None:
        """``deal`` is an id, or a widget whose value is one."""
        self._given, self.deal = deal, None
        super().__init__(visitor, data, "deal")

    def inputs_have_changed(self) -> bool:
        return value_of(self._given) != self.deal or super().inputs_have_changed()

    def update(self) -> None:
        self.deal = value_of(self._given)
        if not (self.replay and self.replay.deal == self.deal):
            self.watch(self.key, str(self.deal or ""))

    def go_to(self, _key: str, address: Form) -> None:
        """Its notebook says which deal, so the address does not."""

    @property
    def value(self) -> int | None:
        return self.replay.step if self.replay else None

    @value.setter
    def value(self, moves: int) -> None:
        if self.replay and moves is not None:
            self.replay.move_by(int(moves) - self.replay.step)

    @property
    def caption(self) -> str:
        return f"move {self.replay.step} of {len(self.replay.lines)}" if self.replay else "no deal"
