"""A chart's scale: where a figure falls on it, and its ticks."""

from collections.abc import Iterable
from math import ceil, floor, isfinite, log10

_MOST_STEPS = 4
_TIME_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200, 1800, 3600)
_IN_HUNDREDTHS = {"share": "%", "points": "", "change": "%"}


class Axis:
    def __init__(self, values: Iterable[float], unit: str | None) -> None:
        """It holds all the values, and zero, unless they are ratings."""
        known = [value for value in values if isfinite(value)]
        least, most = (1, 5) if unit == "rating" else (min([0, *known]), max([0, *known]))
        self._unit, self._step = unit, _step((most - least) or 1, unit)
        if unit is None and all(float(value).is_integer() for value in known):
            self._step = max(self._step, 1)  # there is no half a deal
        self._first = floor(least / self._step + 1e-9)
        self._last = max(ceil(most / self._step - 1e-9), self._first + 1)

    def place(self, value: float) -> float:
        """In per cent of its length."""
        along = (value / self._step - self._first) / (self._last - self._first)
        return round(100 * min(max(along, 0), 1), 2)

    def ticks(self) -> list[tuple[float, str]]:
        values = [number * self._step for number in range(self._first, self._last + 1)]
        return [(self.place(value), self._label(value).replace("-", "−")) for value in values]

    def _label(self, value: float) -> str:
        if self._unit == "time" and value:
            return f"{value / 60:g} min" if self._step >= 60 else f"{value:g} s"
        if self._unit in _IN_HUNDREDTHS:
            sign = "+" if value > 0 and self._unit != "share" else ""
            return f"{sign}{round(100 * value, 6):g}{_IN_HUNDREDTHS[self._unit]}"
        return f"{round(value, 8):,.10g}"


def _step(length: float, unit: str | None) -> float:
    """The shortest round step that covers the length in a few."""
    least = length / _MOST_STEPS
    if unit == "time" and least <= _TIME_STEPS[-1]:
        return next(step for step in _TIME_STEPS if step >= least)
    power = 10.0 ** floor(log10(least))
    multiples = (1, 2, 2.5, 5, 10) if unit == "share" else (1, 2, 5, 10)
    return next(
        power * multiple for multiple in multiples if power * multiple >= least * (1 - 1e-9)
    )
