"""A picture of one hand's share of the deals, settling on its exact chance as they pile up."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, log10

from engine import Category
from sessions.classes.dealing import RunningTally
from widgets.core.panel import Panel


class Settling(Panel):
    """Places are in per cent of the plot, from its top left."""

    template = "lessons/settling.html"

    def __init__(
        self,
        category: Category,
        exact: float,
        tally: Counter[Category],
        own: RunningTally,
        others: Sequence[RunningTally],
    ) -> None:
        self.category = category
        self.exact = exact
        self.tally = tally
        self.own, self.others = own, others
        self.decades = max(2, ceil(log10(max(1, tally.total()))))
        self.ceiling = min(1.0, 2.5 * exact)

    def height(self, share: float) -> float:
        return round(100 - 100 * min(1.0, share / self.ceiling), 1)

    def place(self, tally: Counter[Category]) -> tuple[float, float]:
        across = 100 * log10(tally.total()) / self.decades
        return round(across, 1), self.height(tally[self.category] / tally.total())

    def line(self, running_tally: RunningTally) -> str:
        return " ".join("{},{}".format(*self.place(tally)) for tally in running_tally)

    def marks(self) -> dict[float, int]:
        """Along the axis of deals: no more than fit on a phone."""
        powers = range(self.decades, -1, -1 if self.decades < 5 else -2)
        return {100 * power / self.decades: 10**power for power in powers}
