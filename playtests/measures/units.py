"""How each kind of figure is written, and how closely it must be known to count as an answer."""

from collections.abc import Callable, Sequence
from math import isnan
from typing import NamedTuple

from playtests.measures.significance import Row


def duration(seconds: float) -> str:
    sign, length = "−" if seconds < 0 else "", abs(seconds)
    minutes, rest = divmod(round(length), 60)
    if minutes:
        return f"{sign}{minutes}:{rest:02}"
    return f"{sign}{length:.1f} s" if length < 9.95 else f"{sign}{length:.0f} s"


def _plain(number: float, digits: int) -> str:
    return f"{round(number, digits) + 0:,.{digits}f}".replace("-", "−")


def _signed(number: float, digits: int) -> str:
    return ("+" if round(number, digits) > 0 else "") + _plain(number, digits)


class Unit(NamedTuple):
    write: Callable[[float, int], str]
    """With this many digits more than usual."""
    margin: Callable[[float], float]
    """How close an interval about this estimate must be to count as an answer."""
    fine_below: float = 0
    """A figure nearer to zero than this gets one more digit."""
    suffix: str = ""

    def show(self, value: float) -> str:
        return self.show_alike([value])[0] + self.suffix

    def show_alike(self, values: Sequence[float]) -> list[str]:
        """To the same precision, so that an estimate is never outside its interval by rounding."""
        is_fine = any(1e-9 < abs(value) < self.fine_below for value in values)
        return [self.write(value, int(is_fine)) for value in values]


UNITS = {
    "time": Unit(lambda v, _: duration(v), lambda estimate: max(abs(estimate) / 4, 2)),
    "share": Unit(lambda v, more: _plain(100 * v, more) + "%", lambda _: 0.12, 0.03),
    "points": Unit(lambda v, more: _signed(100 * v, more), lambda _: 0.1, 0.03, " pts"),
    "change": Unit(lambda v, more: _signed(100 * v, more) + "%", lambda _: 0.08, 0.01),
    "rating": Unit(lambda v, more: _plain(v, 1 + more), lambda _: 0.6, 0.1),
    "number": Unit(lambda v, more: _plain(v, 1 + more), lambda v: max(0.25, abs(v) / 10), 1),
    "chips": Unit(lambda v, _: _signed(v, 2), lambda _: 0.5),
}


def with_interval(row: Row, unit: str) -> str:
    if isnan(row["low"]):
        return UNITS[unit].show(row["estimate"])
    middle, low, high = UNITS[unit].show_alike([row["estimate"], row["low"], row["high"]])
    return f"{middle}{UNITS[unit].suffix} ({low} to {high})"


def span(ends: tuple[float, float], unit: str) -> str:
    low, high = UNITS[unit].show_alike(ends)
    return f"{low} to {high}{UNITS[unit].suffix}"


def gap_with_interval(row: Row, unit: str) -> str:
    """A difference between two figures in this unit."""
    if unit in ("share", "points"):
        return with_interval(row, "points")
    values = [row["estimate"], row["low"], row["high"]]
    written = zip(values, UNITS[unit].show_alike(values), strict=True)
    signed = [f"+{text.lstrip('+')}" if value > 0 else text for value, text in written]
    return "{} ({} to {})".format(*signed)


def is_settled(row: Row, unit: str) -> bool:
    return bool((row["high"] - row["low"]) / 2 <= UNITS[unit].margin(row["estimate"]))
