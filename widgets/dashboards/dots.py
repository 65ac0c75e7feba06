"""Counts drawn as dots, one for each thing counted while there is room."""

from math import ceil

from engine.words import counted
from playtests.measures.debrief.counts import Count
from widgets.core.panel import Panel

_MOST_DOTS = 600
_WORTHS = [step * 10**power for power in range(8) for step in (1, 2, 5)]


class Dots(Panel):
    template = "dashboards/dots.html"

    def __init__(self, count: Count) -> None:
        self.count, total = count, sum(count.counts.values())
        self.worth = next(each for each in _WORTHS if total / each <= _MOST_DOTS)
        self.dots = {label: ceil(n / self.worth) for label, n in count.counts.items()}

    @property
    def size(self) -> str:
        most = max(self.dots.values())
        few = 6 if self.count.noun == "rating" else 12  # ratings have narrow columns
        if most <= few:
            return "large"
        return "medium" if most <= 60 else "small"

    def notes(self) -> list[str]:
        count = self.count
        worth = f"a dot is {counted(self.worth, count.noun)}" if self.worth > 1 else ""
        left_out = f"{counted(count.left_out, 'deal')} with no record" if count.left_out else ""
        return [note for note in (count.note, worth, left_out) if note]
