"""Means and differences with 95% intervals, from observations that come in groups.

The deals of one playtest share its players, so whole playtests are the independent units. The
error is the delete-one-group jackknife's, with Student's t on one less than the number of groups.
"""

from math import hypot, inf, isnan, nan, sqrt
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special, stats

MANY_GROUPS = 30
"""With fewer, groups may agree by luck, so no interval is narrower than independence would give."""
_RARE = 10
COLUMNS = ["estimate", "low", "high", "error", "n", "deals", "playtests"]


def critical(groups: float, comparisons: int = 1) -> float:
    """How many errors make 95%, shared among this many comparisons."""
    return float(special.stdtrit(groups - 1, 1 - 0.025 / comparisons)) if groups > 1 else inf


class Sums(NamedTuple):
    """A sample, as each group's count and total."""

    groups: "pd.Index[Any]"
    counts: NDArray[Any]
    totals: NDArray[Any]
    squares: float
    deals: int
    is_share: bool = False

    @property
    def n(self) -> int:
        return int(self.counts.sum())

    @property
    def mean(self) -> float:
        return float(self.totals.sum() / self.n) if self.n else nan

    def deviations(self) -> NDArray[Any]:
        """Each group's part in the jackknife: their squares add up to the variance."""
        size = len(self.counts)
        if size < 2:
            return np.full(size, nan)
        left_out = (self.totals.sum() - self.totals) / (self.n - self.counts)
        return np.asarray((left_out - self.mean) * sqrt((size - 1) / size))

    def if_independent(self) -> tuple[float, float]:
        if self.n < 2:
            return nan, nan
        if self.is_share:
            hits = round(self.totals.sum())
            low, high = stats.binomtest(hits, self.n, hits / self.n).proportion_ci(method="wilson")
            return float(low), float(high)
        variance = max(0.0, self.squares - self.n * self.mean**2) / (self.n - 1)
        margin = critical(self.n) * sqrt(variance / self.n)
        return self.mean - margin, self.mean + margin

    def _is_rare(self) -> bool:
        return bool(self.is_share and min(self.mean, 1 - self.mean) * self.n < _RARE)

    def summary(self) -> list[float]:
        """The values of ``COLUMNS``. One playtest gives no interval."""
        size, mean = len(self.counts), self.mean
        error = float(np.linalg.norm(self.deviations())) if size else nan
        low, high = mean - critical(size) * error, mean + critical(size) * error
        if size < MANY_GROUPS or self._is_rare():
            least_low, least_high = self.if_independent()
            if size > 1:
                low, high = min(low, least_low), max(high, least_high)
            least = (least_high - least_low) / 2 / critical(size if size > 1 else self.n)
            error = least if isnan(error) else max(error, least)
        if self.is_share and size > 1:
            low, high = max(low, 0.0), min(high, 1.0)
        return [mean, low, high, error, self.n, self.deals, size]


def difference(first: Sums, second: Sums) -> list[float]:
    """``COLUMNS`` for the second mean less the first. Groups that they share are paired."""
    parts = [pd.Series(each.deviations(), each.groups) for each in (first, second)]
    sizes, gap = [len(part) for part in parts], second.mean - first.mean
    groups = len(first.groups.union(second.groups, sort=False))
    counts = [first.n + second.n, first.deals + second.deals, groups]
    if min(sizes) < 2:
        errors = [each.summary()[3] for each in (first, second)]
        return [gap, nan, nan, hypot(*errors), *counts]
    error = float(np.linalg.norm(parts[1].sub(parts[0], fill_value=0)))
    variances = [float((part**2).sum()) for part in parts]
    spread = sum(v**2 / (size - 1) for v, size in zip(variances, sizes, strict=True))
    welch = sum(variances) ** 2 / spread + 1 if spread else min(sizes)
    multiple = critical(min(welch, groups))
    margin = multiple * error
    if min(sizes) < MANY_GROUPS:
        widths = [high - low for low, high in (first.if_independent(), second.if_independent())]
        margin = max(margin, hypot(*widths) / 2)
    return [gap, gap - margin, gap + margin, margin / multiple, *counts]


def playtests_needed(error: float, playtests: int, margin: float) -> int:
    """How many more playtests like these would bring an interval to within ``margin``."""
    total = max(playtests + 1, 3)
    while not isnan(error) and critical(total) * error * sqrt(playtests / total) > margin:
        total += 1 + total // 20
    return total - playtests
