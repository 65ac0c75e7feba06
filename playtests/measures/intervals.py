"""Means and differences with intervals, from observations that come in groups.

The deals of one playtest share its players. So an interval has two parts, added in quadrature: what
independent observations would leave open, and how much groups differ. With few playtests the second
is pooled with a stated prior, which is what gives even one playtest an honest interval.
"""

from collections.abc import Mapping
from math import exp, hypot, inf, isinf, isnan, log, nan, sqrt
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

MANY_GROUPS = 100
"""With so many groups no prior is used, and the interval comes from the jackknife."""
PRIOR_PLAYTESTS, PRIOR_OBSERVATIONS = 5, 3
"""What the priors weigh, in degrees of freedom."""
TAIL = 0.025
"""The chance that one end of a 95% interval is wrong."""
_RARE = 10
_LARGEST_EXPONENT = 50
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

    @property
    def ends(self) -> int:
        return (not isinf(self.least)) + (not isinf(self.most))

    @property
    def width(self) -> float:
        return self.most - self.least

    def transformed(self, value: float) -> float:
        if self.ends == 2:
            return float(special.logit((value - self.least) / self.width))
        if self.ends == 1:
            return log(value) if value > 0 else -inf
        return value

    def restored(self, transformed: float) -> float:
        if self.ends == 2:
            return self.least + self.width * float(special.expit(transformed))
        if self.ends == 1:
            return exp(min(transformed, _LARGEST_EXPONENT))
        return transformed

    def slope(self, value: float) -> float:
        """How far the quantity moves for a unit of its transformation."""
        if self.ends == 2:
            return (value - self.least) * (self.most - value) / self.width
        return value if self.ends == 1 else 1


SHARE = Scale(0, 1, between=0.5)
WINS = Scale(0, 1, between=0.2)
GAP = Scale(-1, 1, between=0.25, within=0.6)
RATING = Scale(1, 5, between=0.4, within=1.0)
TIME = Scale(0, inf, between=0.2, within=0.4)
WAIT = Scale(0, inf, between=0.35, within=0.8)
"""Waits vary far more than turns do, and those of one deal vary together."""
COUNT = Scale(0, inf, between=0.2, within=1.0)
SLOPE = Scale(-inf, inf, between=0.05, within=0.25)
CHIPS = Scale(-inf, inf, between=0, within=10)


def student_t(freedom: float, tail: float) -> float:
    """The number of standard errors that is passed with this chance."""
    return float(special.stdtrit(freedom, 1 - tail))


def critical(groups: float, comparisons: int = 1) -> float:
    """How many errors make 95%, shared among this many comparisons."""
    return student_t(max(groups, 1) - 1 + PRIOR_PLAYTESTS, TAIL / comparisons)


class _IfIndependent(NamedTuple):
    """What a sample would leave open if no two of its observations had anything in common."""

    low: float
    high: float
    variance: float
    """Of the mean."""
    centre: float
    """The mean, moved off the very end of its scale so that it can be transformed."""


class Sample(NamedTuple):
    """Observations, as the count, the total and the sum of squares of each group."""

    groups: "pd.Index[Any]"
    counts: NDArray[Any]
    totals: NDArray[Any]
    squares: Any
    deals: int
    scale: Scale = CHIPS
    fair: Any = 0
    """For an edge, the fair shares of the win that were taken off each group's total."""
    freedom: Any = None
    """Where ``counts`` are weights, what each group tells of the spread within it."""

    @property
    def n(self) -> float:
        return float(self.counts.sum())

    @property
    def mean(self) -> float:
        return float(self.totals.sum() / self.n) if self.n else nan

    @property
    def mean_fair_share(self) -> float:
        return float(np.sum(self.fair)) / self.n

    @property
    def _mean_on_scale(self) -> float:
        return min(max(self.mean + self.mean_fair_share, self.scale.least), self.scale.most)

    @property
    def needs_no_prior(self) -> bool:
        """Whether there is enough of it to do without priors."""
        if len(self.counts) < MANY_GROUPS:
            return False
        is_yes_or_no, share = not self.scale.within, self._mean_on_scale
        return not (is_yes_or_no and min(share, 1 - share) * self.n < _RARE)

    def deviations(self) -> NDArray[Any]:
        """Each group's part in the jackknife: their squares add up to the mean's variance."""
        groups = len(self.counts)
        if groups < 2:
            return np.zeros(groups)
        mean_without_group = (self.totals.sum() - self.totals) / (self.n - self.counts)
        return np.asarray((mean_without_group - self.mean) * sqrt((groups - 1) / groups))

    def interval(self, tail: float = TAIL) -> Interval:
        """Each end is wrong with at most this chance."""
        if not self.n:
            return nan, nan
        scale, groups = self.scale, len(self.counts)
        independent = self._if_independent(tail)
        middle, slope = scale.transformed(independent.centre), scale.slope(independent.centre)
        jackknife_variance = float(np.square(self.deviations()).sum())
        if self.needs_no_prior and jackknife_variance > 1e-18:
            down = up = student_t(groups - 1, tail) * sqrt(jackknife_variance) / slope
        else:
            excess_variance = max(jackknife_variance - independent.variance, 0) / slope**2
            group_margin = self._margin_for_groups(excess_variance, tail)
            down = hypot(middle - scale.transformed(independent.low), group_margin)
            up = hypot(scale.transformed(independent.high) - middle, group_margin)
        low, high = scale.restored(middle - down), scale.restored(middle + up)
        return low - self.mean_fair_share, high - self.mean_fair_share

    def _margin_for_groups(self, excess_variance: float, tail: float) -> float:
        """What groups differing adds: as much as these were seen to, pooled with the prior."""
        effective_groups = self.n**2 / float(np.square(self.counts).sum())
        seen, seen_freedom = excess_variance * effective_groups, len(self.counts) - 1
        freedom = PRIOR_PLAYTESTS + seen_freedom
        variance = (PRIOR_PLAYTESTS * self.scale.between**2 + seen_freedom * seen) / freedom
        return student_t(freedom, tail) * sqrt(variance / effective_groups)

    def _if_independent(self, tail: float) -> _IfIndependent:
        mean, scale = self._mean_on_scale, self.scale
        if scale.ends == 2 and not scale.within:
            return _yes_or_no(mean, self.n, tail)
        if scale.ends == 1 and mean <= 0:  # a count that has not been seen yet: Poisson's bound
            return _IfIndependent(0, -log(tail) / self.n, variance=0, centre=0.5 / self.n)
        own_freedom = max(self.n - 1, 0) if self.freedom is None else float(np.sum(self.freedom))
        freedom = PRIOR_OBSERVATIONS + own_freedom
        prior_spread = scale.within * mean if scale.ends == 1 else scale.within
        sum_of_squares = max(float(np.sum(self.squares)) - self.n * self.mean**2, 0)
        variance = (PRIOR_OBSERVATIONS * prior_spread**2 + sum_of_squares) / freedom / self.n
        margin = student_t(freedom, tail) * sqrt(variance)
        if scale.ends == 0:
            return _IfIndependent(mean - margin, mean + margin, variance, mean)
        if scale.ends == 1:
            factor = exp(min(margin / mean, _LARGEST_EXPONENT))
            return _IfIndependent(mean / factor, mean * factor, variance, mean)
        low, high, centre = _between_two_ends(scale, mean, self.n, margin, tail)
        return _IfIndependent(low, high, variance, centre)

    def summary(self) -> list[float]:
        """The values of ``COLUMNS``."""
        return summary_of(self.mean, self.interval(), round(self.n), self.deals, len(self.counts))


def _smoothed(share: float, n: float) -> float:
    """With half a yes and half a no added."""
    return (n * share + 0.5) / (n + 1)


def _off_the_ends(share: float, n: float) -> float:
    return share if 1e-9 < share < 1 - 1e-9 else _smoothed(share, n)


def _yes_or_no(share: float, n: float, tail: float) -> _IfIndependent:
    """Clopper and Pearson's exact interval."""
    low, high = _beta_interval(share, n, tail, prior=0)
    return _IfIndependent(low, high, share * (1 - share) / n, _off_the_ends(share, n))


def _between_two_ends(
    scale: Scale, mean: float, n: float, margin: float, tail: float
) -> tuple[float, float, float]:
    """Jeffreys' interval for as many yes-or-no answers as would leave this margin; its centre."""
    share = (mean - scale.least) / scale.width
    normal_error = margin / scale.width / float(special.ndtri(1 - tail))
    as_many = _smoothed(share, n) * (1 - _smoothed(share, n)) / normal_error**2
    low, high = _beta_interval(share, as_many, tail, prior=0.5)
    centre = _off_the_ends(share, n)
    return (
        scale.least + scale.width * low,
        scale.least + scale.width * high,
        scale.least + scale.width * centre,
    )


def _beta_interval(share: float, n: float, tail: float, prior: float) -> Interval:
    hits, misses = n * share, n * (1 - share)
    low = special.betaincinv(hits + prior, misses + 1 - prior, tail) if hits > 1e-6 else 0
    high = special.betaincinv(hits + 1 - prior, misses + prior, 1 - tail) if misses > 1e-6 else 1
    return float(low), float(high)


def summary_of(estimate: float, ends: Interval, n: int, deals: int, groups: int) -> list[float]:
    """The values of ``COLUMNS``."""
    low, high = ends
    error = max(estimate - low, high - estimate) / critical(groups)
    return [estimate, low, high, error, n, deals, groups]


def difference(first: Sample, second: Sample) -> list[float]:
    """``COLUMNS`` for the second mean less the first."""
    gap = second.mean - first.mean
    groups = len(first.groups.union(second.groups, sort=False))
    if margin := _paired_margin(first, second):
        lowest, highest = _possible_differences(first, second)
        ends = max(gap - margin, lowest), min(gap + margin, highest)
    else:
        ends = _combined_ends((first.mean, *first.interval()), (second.mean, *second.interval()))
    return summary_of(gap, ends, round(first.n + second.n), first.deals + second.deals, groups)


def _possible_differences(first: Sample, second: Sample) -> Interval:
    """Two means differ by at most the width of their scale, before fair shares are taken off."""
    shift = first.mean_fair_share - second.mean_fair_share
    return shift - first.scale.width, shift + first.scale.width


def combined_difference(first: Mapping[Any, Any], second: Mapping[Any, Any]) -> list[float]:
    """The same, from two rows that have ``COLUMNS``."""
    one, other = ((row["estimate"], row["low"], row["high"]) for row in (first, second))
    n, deals, groups = (first[size] + second[size] for size in ("n", "deals", "playtests"))
    return summary_of(other[0] - one[0], _combined_ends(one, other), n, deals, groups)


def _combined_ends(first: tuple[float, ...], second: tuple[float, ...]) -> Interval:
    """The method of variance estimates recovery (MOVER), from each side's own interval."""
    (first_mean, first_low, first_high), (second_mean, second_low, second_high) = first, second
    down = hypot(second_mean - second_low, first_high - first_mean)
    up = hypot(second_high - second_mean, first_mean - first_low)
    return second_mean - first_mean - down, second_mean - first_mean + up


def _paired_margin(first: Sample, second: Sample) -> float:
    """With many groups, what a group does to both sides cancels out. Otherwise 0."""
    if not (first.needs_no_prior and second.needs_no_prior):
        return 0
    of_first, of_second = (pd.Series(side.deviations(), side.groups) for side in (first, second))
    error = float(np.linalg.norm(of_second.sub(of_first, fill_value=0)))
    return student_t(min(len(of_first), len(of_second)) - 1, TAIL) * error


def playtests_needed(error: float, playtests: int, margin: float) -> int:
    """How many more playtests like these would bring an interval to within ``margin``."""
    total = playtests + 1
    while not isnan(error) and critical(total) * error * sqrt(playtests / total) > margin:
        total += 1 + total // 20
    return total - playtests
