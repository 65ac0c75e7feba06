"""Means and differences with intervals, from observations that come in groups.

The deals of one playtest share its players. So an interval has two parts, added in quadrature: what
independent observations would leave open, and how much groups differ. With few playtests the second
is pooled with a stated prior, which is what gives even one playtest an honest interval.
"""

from math import exp, hypot, inf, isinf, isnan, log, nan, sqrt
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

MANY_GROUPS = 100
"""From here on the groups speak for themselves, through the jackknife."""
PRIOR_PLAYTESTS, PRIOR_OBSERVATIONS = 5, 3
"""What the priors weigh, in degrees of freedom."""
TAIL = 0.025
_RARE = 10
COLUMNS = ["estimate", "low", "high", "error", "n", "deals", "playtests"]
Interval = tuple[float, float]


class Scale(NamedTuple):
    """A kind of quantity. Groups differ in its log-odds if it has two ends, or its log if one."""

    least: float
    most: float
    between: float
    """The prior standard deviation of groups' means, after that transformation."""
    within: float = 0
    """That of one observation; with one end, relative to the mean. It is 0 for yes or no."""
    above_fair: bool = False
    """Whether a fair share of the win has been taken off each observation."""

    def link(self, value: float) -> float:
        if isinf(self.least):
            return value
        if isinf(self.most):
            return log(value) if value > 0 else -inf
        return float(special.logit((value - self.least) / (self.most - self.least)))

    def unlink(self, value: float) -> float:
        if isinf(self.least):
            return value
        if isinf(self.most):
            return exp(min(value, 50))
        return self.least + (self.most - self.least) * float(special.expit(value))

    def slope(self, value: float) -> float:
        """How far the quantity moves for a unit of its transformation."""
        if isinf(self.most):
            return 1 if isinf(self.least) else value
        return (value - self.least) * (self.most - value) / (self.most - self.least)


SHARE = Scale(0, 1, between=0.5)
WINS = Scale(0, 1, between=0.2)
EDGE = WINS._replace(above_fair=True)
GAP = Scale(-1, 1, between=0.25, within=0.6)
RATING = Scale(1, 5, between=0.4, within=1.0)
TIME = Scale(0, inf, between=0.2, within=0.4)
WAIT = Scale(0, inf, between=0.35, within=0.8)
"""Waits vary far more than turns do, and those of one deal vary together."""
COUNT = Scale(0, inf, between=0.2, within=1.0)
SLOPE = Scale(-inf, inf, between=0.05, within=0.25)
CHIPS = Scale(-inf, inf, between=0, within=10)


def _t(freedom: float, tail: float) -> float:
    return float(special.stdtrit(freedom, 1 - tail))


def critical(groups: float, comparisons: int = 1) -> float:
    """How many errors make 95%, shared among this many comparisons."""
    return _t(max(groups, 1) - 1 + PRIOR_PLAYTESTS, TAIL / comparisons)


class Sums(NamedTuple):
    """A sample, as each group's count, total and sum of squares."""

    groups: "pd.Index[Any]"
    counts: NDArray[Any]
    totals: NDArray[Any]
    squares: Any
    deals: int
    scale: Scale = CHIPS
    fair: Any = 0
    """The fair shares that were taken off."""
    freedom: Any = None
    """Where ``counts`` are weights, what each group tells of the spread within it."""

    @property
    def n(self) -> float:
        return self.counts.sum().item()  # type: ignore[no-any-return]

    @property
    def mean(self) -> float:
        return float(self.totals.sum() / self.n) if self.n else nan

    def deviations(self) -> NDArray[Any]:
        """Each group's part in the jackknife: their squares add up to the variance."""
        size = len(self.counts)
        if size < 2:
            return np.zeros(size)
        left_out = (self.totals.sum() - self.totals) / (self.n - self.counts)
        return np.asarray((left_out - self.mean) * sqrt((size - 1) / size))

    def interval(self, tail: float = TAIL) -> Interval:
        """Each end is wrong with at most this chance."""
        if not self.n:
            return nan, nan
        scale, n, size = self.scale, self.n, len(self.counts)
        shift = float(np.sum(self.fair)) / n
        mean = min(max(self.mean + shift, scale.least), scale.most)
        (low, high), variance, centre = self._if_independent(mean, tail)
        slope, middle = scale.slope(centre), scale.link(centre)
        observed = float(np.square(self.deviations()).sum())
        if self.stands_alone(mean) and observed > 1e-18:
            down = up = _t(size - 1, tail) * sqrt(observed) / slope
        else:
            shares = float(np.square(self.counts).sum()) / n**2
            seen = (size - 1) * max(observed - variance, 0) / slope**2 / shares
            freedom = PRIOR_PLAYTESTS + size - 1
            between = (PRIOR_PLAYTESTS * scale.between**2 + seen) / freedom
            spread = _t(freedom, tail) * sqrt(between * shares)
            down, up = (hypot(scale.link(end) - middle, spread) for end in (low, high))
        return scale.unlink(middle - down) - shift, scale.unlink(middle + up) - shift

    def stands_alone(self, mean: float) -> bool:
        """Whether there is enough of it to do without priors."""
        is_rare = not self.scale.within and min(mean, 1 - mean) * self.n < _RARE
        return len(self.counts) >= MANY_GROUPS and not is_rare

    def _if_independent(self, mean: float, tail: float) -> tuple[Interval, float, float]:
        """The interval, the mean's variance, and the mean moved off the scale's very end."""
        (least, most, _, within, _), n = self.scale, self.n
        own = max(n - 1, 0) if self.freedom is None else float(np.sum(self.freedom))
        usual = within * mean if isinf(most) and not isinf(least) else within
        spread = max(float(np.sum(self.squares)) - n * self.mean**2, 0)
        variance = (PRIOR_OBSERVATIONS * usual**2 + spread) / (PRIOR_OBSERVATIONS + own) / n
        multiple = _t(PRIOR_OBSERVATIONS + own, tail)
        if isinf(least):
            margin = multiple * sqrt(variance)
            return (mean - margin, mean + margin), variance, mean
        if isinf(most) and mean <= 0:  # as for a count that has not been seen yet
            return (0, -log(tail) / n), 0, 0.5 / n
        if isinf(most):
            factor = exp(min(multiple * sqrt(variance) / mean, 50))
            return (mean / factor, mean * factor), variance, mean
        width = most - least
        share = (mean - least) / width
        inside = (n * share + 0.5) / (n + 1)
        if within:  # as so many yes-or-no answers as would leave the mean as open
            n = inside * (1 - inside) * width**2 / variance * (_t(1e9, tail) / multiple) ** 2
        else:
            variance = share * (1 - share) / n
        ends = _beta_interval(n * share, n, tail, 0.5 if within else 0)
        centre = least + width * (share if 1e-9 < share < 1 - 1e-9 else inside)
        return (least + width * ends[0], least + width * ends[1]), variance, centre

    def summary(self) -> list[float]:
        """The values of ``COLUMNS``."""
        return _row(self.mean, self.interval(), round(self.n), self.deals, len(self.counts))


def _beta_interval(hits: float, n: float, tail: float, prior: float) -> Interval:
    """Clopper and Pearson's exact interval; with a ``prior`` of a half, Jeffreys'."""
    misses = n - hits
    low = special.betaincinv(hits + prior, misses + 1 - prior, tail) if hits > 1e-6 else 0
    high = special.betaincinv(hits + 1 - prior, misses + prior, 1 - tail) if misses > 1e-6 else 1
    return float(low), float(high)


def _row(estimate: float, ends: Interval, n: int, deals: int, groups: int) -> list[float]:
    error = max(estimate - ends[0], ends[1] - estimate) / critical(groups)
    return [estimate, *ends, error, n, deals, groups]


def difference(first: Sums, second: Sums) -> list[float]:
    """``COLUMNS`` for the second mean less the first. Many groups that they share are paired."""
    gap, groups = second.mean - first.mean, len(first.groups.union(second.groups, sort=False))
    (low_1, high_1), (low_2, high_2) = first.interval(), second.interval()
    down = hypot(second.mean - low_2, high_1 - first.mean)
    up = hypot(high_2 - second.mean, first.mean - low_1)
    sides = (first, second)
    if all(each.n and each.stands_alone(each.mean + np.sum(each.fair) / each.n) for each in sides):
        parts = [pd.Series(each.deviations(), each.groups) for each in sides]
        if error := float(np.linalg.norm(parts[1].sub(parts[0], fill_value=0))):
            down = up = _t(min(map(len, parts)) - 1, TAIL) * error
    n = round(first.n + second.n)
    return _row(gap, (gap - down, gap + up), n, first.deals + second.deals, groups)


def playtests_needed(error: float, playtests: int, margin: float) -> int:
    """How many more playtests like these would bring an interval to within ``margin``."""
    total = playtests + 1
    while not isnan(error) and critical(total) * error * sqrt(playtests / total) > margin:
        total += 1 + total // 20
    return total - playtests
