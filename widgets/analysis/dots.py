"""Counts drawn as dots, one for each thing counted while there is room."""

from math import ceil

from playtests.debrief.happenings import Count
from widgets.core.panel import Panel

_MOST_DOTS = 600
_WORTHS = [step * 10**power for power in range(8) for step in (1, 2, 5)]


class Dots(Panel):
    template = "analysis/dots.html"

    def __init__(self, count: Count) -> None:
        self.count, total = count, sum(count.counts.values())
        self.worth = next(each for each in _WORTHS if total / each <= _MOST_DOTS)
        self.dots = {label: ceil(n / self.worth) for label, n in count.counts.items()}
        most = max(self.dots.values())
        self.size = "large" if most <= 12 else "medium" if most <= 60 else "small"
