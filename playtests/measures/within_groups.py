"""The change from one version to another among the same people, so that groups' habits drop out.

It is best told by one playtest that alternates the two. The same people at two playtests tell it
less well, because playtests differ, and people have had more practice by the later one.
"""

from math import exp, inf, log, sqrt
from typing import NamedTuple

import numpy as np
import pandas as pd

from playtests.frames.frames import Frames
from playtests.measures.intervals import MANY_GROUPS, RATING, SHARE, TAIL, WINS, student_t
from sessions.alternating import is_others_turn
from sessions.text import folded

SAME_PLAYTEST, SAME_PEOPLE = "same night", "same people"
USUAL_SPREAD = 0.25
"""Of the logarithm of one group's deal lengths, until its own deals say."""
POWER = 0.8
_LEAST_FREEDOM = 3
_PRIOR_DEALS = 2
_LARGEST_CHANGE = {"share": SHARE.width, "points": WINS.width, "rating": RATING.width}
"""From one end of its scale to the other. A straight line through a few deals may go further."""


class Noise(NamedTuple):
    """What is taken for granted about a kind of figure. A time's is of its logarithm."""

    playtests: float
    """The standard deviation of one group's mean, from one playtest to another."""
    deals: float = 0
    """A prior for that of single deals. A few yeses and noes, or ratings, may not vary at all."""
    least: float = 0.05


_NOISE = {
    "time": Noise(playtests=0.1),
    "share": Noise(playtests=0.06, deals=0.4),
    "points": Noise(playtests=0.03, deals=0.4),
    "rating": Noise(playtests=0.25, deals=0.8),
}


class Contrast(NamedTuple):
    """For a time, ``gap`` and ``error`` are of its logarithm."""

    how: str
    unit: str
    gap: float
    error: float
    freedom: float
    used: pd.DataFrame

    def side(self, is_second: bool) -> pd.DataFrame:
        return self.used[self.used["is_second"] == is_second]

    def mean(self, is_second: bool) -> float:
        side = self.side(is_second)
        return float(np.average(side["mean"], weights=side["n"]))

    def ends(self, tail: float = TAIL) -> list[float]:
        """The change, and its interval's two ends, in the figure's own unit."""
        margin = student_t(self.freedom, tail) * self.error
        ends = [self.gap, self.gap - margin, self.gap + margin]
        if self.unit == "time":
            return [self.mean(False) * (exp(min(end, 50)) - 1) for end in ends]
        largest = _LARGEST_CHANGE.get(self.unit, inf)
        return [min(max(end, -largest), largest) for end in ends]


def shared_deals(first: Frames, second: Frames) -> pd.DataFrame:
    """The deals, by id, of those who played on both sides.

    Deals with the same ``people`` had the same players at the same kind of table. Those with the
    same ``sitting`` were also in the same playtest.
    """
    playtests = min(side.finished["session"].nunique() for side in (first, second))
    # With so many, ``intervals.difference`` pairs the groups itself, and far more quickly.
    if first.is_simulation or second.is_simulation or playtests >= MANY_GROUPS:
        return pd.DataFrame()
    deals = pd.concat([_deals(first, is_second=False), _deals(second, is_second=True)])
    deals = deals[~deals.index.duplicated(keep=False)]
    # Tables of another size, on screens or with bots, keep another pace.
    table = ["players", "source", "seated"]
    for who, column in (("sitting", "session"), ("people", "names")):
        deals[who] = deals.groupby([column, *table], dropna=False).ngroup()
    return _on_both_sides(deals, "people")


def _deals(frames: Frames, is_second: bool) -> pd.DataFrame:
    deals = frames.finished
    session = deals["session"].astype(str)
    columns = {
        "session": session,
        "names": session.map(_names_at(frames)).astype("str").fillna(session),
        "players": deals["players"],
        "source": deals["source"].astype(str),
        "seated": deals["people"],
        "practice": np.log2(deals["number"].clip(lower=1)),
        "is_second": is_second,
    }
    return pd.DataFrame(columns).set_axis(deals["deal"].astype(str))


def _names_at(frames: Frames) -> dict[str, str]:
    """Two playtests had the same people if they have the same two or more names."""
    names: dict[str, list[str]] = {}
    for session, name in frames.players[["session", "name"]].dropna().to_numpy():
        names.setdefault(session, []).append(folded(name))
    return {session: "\n".join(sorted(own)) for session, own in names.items() if len(own) > 1}


def _on_both_sides(deals: pd.DataFrame, who: str) -> pd.DataFrame:
    return deals[deals.groupby(who)["is_second"].transform("nunique") == 2]


def contrast(deals: pd.DataFrame, figures: pd.DataFrame, unit: str) -> Contrast | None:
    """The change among ``shared_deals``, given each one's ``mean`` and its ``n`` observations."""
    known = _with_values(deals, figures, unit)
    noise = _noise_of(known, unit)
    return _within_playtests(known, unit, noise) or _across_playtests(known, unit, noise)


def _with_values(deals: pd.DataFrame, figures: pd.DataFrame, unit: str) -> pd.DataFrame:
    """The deals whose figure is known. ``value`` is that figure, or a time's logarithm."""
    known = deals.join(figures, how="inner").dropna(subset="mean")
    if unit != "time":
        return known.assign(value=known["mean"])
    timed = known[known["mean"] > 0]
    return timed.assign(value=np.log(timed["mean"]))


def _noise_of(deals: pd.DataFrame, unit: str) -> Noise:
    """For a plain number, the noise is taken to be in proportion to its size."""
    size = abs(deals["mean"].mean()) or 1
    return _NOISE.get(unit) or Noise(playtests=0.1 * size, least=0.05 * size)


def _within_playtests(deals: pd.DataFrame, unit: str, noise: Noise) -> Contrast | None:
    """Least squares, with a level for each sitting, and a slope on the log of the deal's number."""
    deals = _on_both_sides(deals, "sitting")
    freedom = len(deals) - deals["sitting"].nunique() - 2
    if freedom < _LEAST_FREEDOM:
        return None
    centred = _less_means(deals, ["is_second", "practice", "value"], "sitting")
    causes, values = centred[:, :2], centred[:, 2]
    inverse = np.linalg.pinv(causes.T @ causes)
    effects = inverse @ causes.T @ values
    spread, freedom = _spread(values - causes @ effects, freedom, noise)
    error = spread * sqrt(inverse[0, 0])
    return Contrast(SAME_PLAYTEST, unit, float(effects[0]), error, freedom, deals)


def _across_playtests(deals: pd.DataFrame, unit: str, noise: Noise) -> Contrast | None:
    """Each group's own change, weighted by how well it is known."""
    deals = _on_both_sides(deals, "people")
    deals = deals[~deals["sitting"].isin(_on_both_sides(deals, "sitting")["sitting"])]
    deals = _on_both_sides(deals, "people")
    freedom = len(deals) - deals["sitting"].nunique()
    if freedom < _LEAST_FREEDOM:
        return None
    spread, freedom = _spread(_less_means(deals, ["value"], "sitting"), freedom, noise)
    sittings = deals.groupby(["people", "is_second", "sitting"])["value"].agg(["mean", "size"])
    sittings["weight"] = 1 / (noise.playtests**2 + spread**2 / sittings["size"])
    sittings["weighted"] = sittings["weight"] * sittings["mean"]
    sides = sittings.groupby(["people", "is_second"])[["weight", "weighted"]].sum().unstack()
    means = sides["weighted"] / sides["weight"]
    variances = 1 / sides["weight"]
    gaps, weights = means[True] - means[False], 1 / (variances[True] + variances[False])
    gap = float(np.average(gaps, weights=weights))
    # Groups that disagree by more than was allowed for widen the interval.
    disagreement = float((weights * (gaps - gap) ** 2).sum()) / max(len(gaps) - 1, 1)
    error = sqrt(max(disagreement, 1) / weights.sum())
    return Contrast(SAME_PEOPLE, unit, gap, error, freedom, deals)


def _less_means(deals: pd.DataFrame, columns: list[str], by: str) -> np.ndarray:
    """Each column less its mean in ``by``, scaled so that a deal weighs as its observations do."""
    weights = deals["n"] / deals["n"].mean()
    values = deals[columns].astype(float)
    totals = values.mul(weights, axis="index").groupby(deals[by]).transform("sum")
    means = totals.div(weights.groupby(deals[by]).transform("sum"), axis="index")
    return (values - means).mul(np.sqrt(weights), axis="index").to_numpy()


def _spread(residuals: np.ndarray, freedom: int, noise: Noise) -> tuple[float, int]:
    prior = _PRIOR_DEALS if noise.deals else 0
    variance = (np.square(residuals).sum() + prior * noise.deals**2) / (freedom + prior)
    return max(sqrt(variance), noise.least), freedom + prior


def spread_of(frames: Frames, figures: pd.DataFrame, unit: str) -> float | None:
    """How much a figure varies from deal to deal, if enough deals say.

    What a comparison allows for is left out: the playtest, the version and practice.
    """
    deals = _deals(frames, is_second=False).assign(rules=frames.finished["rules"].to_numpy())
    deals = _with_values(deals, figures, unit)
    alike = ["session", "players", "source", "rules"]
    deals["alike"] = deals.groupby(alike, dropna=False).ngroup()
    freedom = len(deals) - deals["alike"].nunique()
    if freedom < 2 * _LEAST_FREEDOM:
        return None
    practice, values = np.hsplit(_less_means(deals, ["practice", "value"], "alike"), 2)
    slope = np.linalg.lstsq(practice, values, rcond=None)[0]
    return _spread(values - practice @ slope, freedom - 1, _noise_of(deals, unit))[0]


def smallest_detectable_change(spread: float, deals: int, tail: float) -> float:
    """The least change that so many alternating deals find four times in five."""
    order = [(1, is_others_turn(deal), log(deal + 1, 2)) for deal in range(deals)]
    causes = np.array(order, float)
    error = spread * sqrt(np.linalg.inv(causes.T @ causes)[1, 1])
    return error * (student_t(deals - 3, tail) + student_t(deals - 3, 1 - POWER))
