"""The mean of any column, with its interval. Nearly every measure is one call of ``estimate``."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from engine.words import listed
from playtests.frames.frames import Frames
from playtests.frames.liars import LiarsFrames
from playtests.measures import intervals
from playtests.measures.intervals import COLUMNS, Sample, Scale

AnyFrames = Frames | LiarsFrames
Column = Any
"""The name of a column of the rows or of their deals, or a series with a value for each row."""
Key = tuple[Any, ...]
MOST_DEALS_KEPT = 100
"""Of those behind each row of a table."""


class Kind(NamedTuple):
    scale: Scale
    unit: str
    """How its figures are written."""


KINDS = {
    "count": Kind(intervals.COUNT, "number"),
    "share": Kind(intervals.SHARE, "share"),
    "time": Kind(intervals.TIME, "time"),
    "rating": Kind(intervals.RATING, "rating"),
    "chips": Kind(intervals.CHIPS, "chips"),
    "wins": Kind(intervals.WINS, "share"),
    "edge": Kind(intervals.WINS, "points"),
    "gap": Kind(intervals.GAP, "points"),
    "wait": Kind(intervals.WAIT, "time"),
}


def estimate(
    frames: AnyFrames,
    rows: pd.DataFrame,
    value: Column,
    by: Column | Sequence[Column] = (),
    kind: str = "count",
    *,
    among: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """The mean of ``value`` over ``rows``, with a 95% interval, for each version and each ``by``.

    ``rows`` are any of the frames, or part of one. Unfinished deals stay out, and so does a row
    whose value is unknown; ``attrs["left out"]`` counts the deals that are lost in that way, out of
    the rows' own or those of ``among``. A data frame as ``value`` gives rows for each column.

    >>> import playtests
    >>> frames = playtests.example()
    >>> estimate(frames, frames.deals, "pot", by="players").columns[:5].tolist()
    ['players', 'version', 'estimate', 'low', 'high']
    """
    observed = _observations(frames, rows, value, by, kind)
    samples = _samples(frames, observed, kind)
    table = pd.DataFrame(
        [[*key, *sample.summary()] for key, sample in samples.items()],
        columns=[*observed.labels, *COLUMNS],
    )
    for label in observed.labels:
        dtype = observed.sums[label].dtype
        if isinstance(dtype, pd.CategoricalDtype) and dtype.ordered:
            table[label] = table[label].astype(dtype)
    used = observed.sums["deal"].nunique()
    is_of_deals = observed.deals is not None
    table.attrs = {
        "unit": KINDS[kind].unit,
        "group": frames.group_noun,
        "playtests": observed.sums["group"].nunique(),
        "deals" if is_of_deals else "answers": used if is_of_deals else observed.rows,
        "left out": (observed.deals or 0 if among is None else len(among)) - used * is_of_deals,
        "behind": _deals_behind(observed, kind),
    }
    return table


def samples(
    frames: AnyFrames,
    rows: pd.DataFrame,
    value: Column,
    by: Column | Sequence[Column] = (),
    kind: str = "count",
) -> dict[Key, Sample]:
    """What ``estimate`` summarises, by the labels of its rows."""
    return _samples(frames, _observations(frames, rows, value, by, kind), kind)


def sample(frames: AnyFrames, rows: pd.DataFrame, value: Column, kind: str = "count") -> Sample:
    """All the rows as one sample, which may be empty. The frames are of one version, or pooled."""
    [*found] = samples(frames, rows, value, kind=kind).values()
    if len(found) > 1:
        raise ValueError("These frames hold several versions. Choose one, or pool them.")
    nothing = Sample(pd.Index([]), np.zeros(0), np.zeros(0), 0.0, 0, KINDS[kind].scale)
    return found[0] if found else nothing


class _Observations(NamedTuple):
    labels: list[str]
    sums: pd.DataFrame
    """By labels, group and deal: the ``count``, ``total``, ``squares`` and ``fair``."""
    rows: int
    """How many rows had a value."""
    deals: int | None
    """How many deals the rows came from, known or not. None if they are answers or claims."""


def _observations(
    frames: AnyFrames, rows: pd.DataFrame, value: Column, by: Any, kind: str
) -> _Observations:
    if kind not in KINDS:
        raise ValueError(f"There is no kind {kind!r}. Choose from: {', '.join(KINDS)}.")
    values = value if isinstance(value, pd.DataFrame) else _column(frames, rows, value).to_frame()
    values = _checked(values.reindex(rows.index), kind)
    columns = [by] if isinstance(by, str | pd.Series) else [] if by is None else list(by)
    keys = pd.DataFrame(index=rows.index)
    for column in (*columns, *["version"] * _has_versions(frames, rows)):
        key = _column(frames, rows, column)
        keys[key.name or "by"] = key
    labels = list(keys.columns)
    if taken := {*labels} & {*COLUMNS, "group", "deal"}:
        raise ValueError(f"A measure cannot be split by a column called “{taken.pop()}”.")

    is_of_deals = isinstance(frames, Frames) and "deal" in rows and "topic" not in rows
    keys["group"] = frames.group_of(rows)
    keys["deal"] = rows.get("deal")
    counts = keys[[*labels, "group"]].notna().all(axis=1)
    deals = None
    if isinstance(frames, Frames) and is_of_deals:
        is_finished = frames.of_deal(rows, "finished").eq(True)
        counts, deals = counts & is_finished, rows.loc[is_finished, "deal"].nunique()
    fair = 1 / _column(frames, rows, "players") if kind == "edge" else 0.0

    parts = {name: _sums(keys, (values[name] - fair).where(counts), fair) for name in values}
    known_rows = int((values.notna().any(axis=1) & counts).sum())
    if not isinstance(value, pd.DataFrame):
        return _Observations(labels, parts[values.columns[0]], known_rows, deals)
    label = str(value.columns.name or "which")
    sums = pd.concat(parts or {None: _sums(keys[:0], pd.Series(), 0.0)}, names=[label])
    sums = sums.reset_index(label).astype({label: pd.CategoricalDtype(list(values.columns))})
    return _Observations([label, *labels], sums.reset_index(drop=True), known_rows, deals)


def _sums(keys: pd.DataFrame, values: "pd.Series[float]", fair: Any) -> pd.DataFrame:
    observations = keys.assign(count=1, total=values, squares=values**2, fair=fair)
    known = observations[values.notna()]
    return known.groupby(list(keys.columns), dropna=False, as_index=False).sum()


def _has_versions(frames: AnyFrames, rows: pd.DataFrame) -> bool:
    return isinstance(frames, Frames) and ("version" in rows or "deal" in rows)


def _column(frames: AnyFrames, rows: pd.DataFrame, column: Column) -> "pd.Series[Any]":
    if isinstance(column, pd.Series):
        return column.reindex(rows.index)
    if not isinstance(column, str):
        return pd.Series(column, rows.index)
    if column in rows:
        return rows[column]
    if isinstance(frames, Frames) and "deal" in rows and column in frames.deals:
        return frames.of_deal(rows, column)
    raise ValueError(f"These rows have no column “{column}”. They have {listed(map(str, rows))}.")


def _checked(values: pd.DataFrame, kind: str) -> pd.DataFrame:
    try:
        numbers = values.astype(float)
    except (TypeError, ValueError):
        raise ValueError(
            "That column does not hold numbers. For the share of one value, compare it first, as "
            'in frames.deals["ended_by"] == "folds".'
        ) from None
    scale, least, most = KINDS[kind].scale, numbers.min().min(), numbers.max().max()
    if least < scale.least or most > scale.most:
        allowed = f"from {scale.least} to {scale.most}" if scale.ends == 2 else "never negative"
        other = "chips" if least < 0 else "count"
        raise ValueError(
            f"The values run from {least:g} to {most:g}, but kind={kind!r} is {allowed}. "
            f"Try kind={other!r}."
        )
    return numbers


def _split(rows: pd.DataFrame, labels: list[str]) -> dict[Key, pd.DataFrame]:
    if not labels:
        return {(): rows} if len(rows) else {}
    return {tuple(map(plain_label, key)): part for key, part in rows.groupby(labels)}


def plain_label(label: Any) -> Any:
    """A seat or a round is a whole number, though its column is a float's, to hold unknowns."""
    label = label.item() if isinstance(label, np.generic) else label
    return int(label) if isinstance(label, float) and label.is_integer() else label


def _samples(frames: AnyFrames, observed: _Observations, kind: str) -> dict[Key, Sample]:
    by_group = observed.sums.groupby([*observed.labels, "group"], as_index=False)
    sums = by_group[["count", "total", "squares", "fair"]].sum()
    sums["deals"] = by_group["deal"].count()["deal"]
    if isinstance(frames, Frames) and observed.deals is None:  # an answer is about a whole playtest
        played = frames.finished["session"].astype("str").value_counts()
        of_playtest = sums["group"].astype("str").map(played).fillna(0)
        sums["deals"] = sums["deals"].where(sums["deals"] > 0, of_playtest)
    return {
        key: Sample(
            groups=pd.Index(groups["group"].astype("str")),
            counts=groups["count"].to_numpy(),
            totals=groups["total"].to_numpy(),
            squares=groups["squares"].to_numpy(),
            deals=int(groups["deals"].sum()),
            scale=KINDS[kind].scale,
            fair=groups["fair"].to_numpy(),
        )
        for key, groups in _split(sums, observed.labels).items()
    }


def _deals_behind(observed: _Observations, kind: str) -> str:
    """For each row, its latest deals and their own means. For a share, those where it happened.

    It is JSON, because pandas copies a table's ``attrs`` at every step and saves them as JSON.
    """
    deals = observed.sums.dropna(subset="deal")
    deals = deals.assign(mean=deals["total"] / deals["count"])
    if KINDS[kind].unit == "share":
        deals = deals[deals["total"] > 0]
    behind = []
    for key, part in _split(deals, observed.labels).items():
        latest = part.sort_values("deal")[-MOST_DEALS_KEPT:]
        means = dict(zip(latest["deal"].tolist(), latest["mean"].round(4).tolist(), strict=True))
        labels = dict(zip(observed.labels, map(str, key), strict=True))
        behind.append({"labels": labels, "count": len(part), "deals": means})
    return json.dumps(behind)


def labelled(name: str, conditions: Mapping[str, "pd.Series[bool]"]) -> "pd.Series[Any]":
    """The label of the first condition that each row meets, or unknown if it meets none."""
    codes = np.select(list(conditions.values()), range(len(conditions)), -1)
    labels = pd.Categorical.from_codes(codes, pd.Index(list(conditions)))
    return pd.Series(labels, next(iter(conditions.values())).index, name=name)


def is_each(name: str, column: "pd.Series[Any]", options: Sequence[Any]) -> pd.DataFrame:
    """For each option, whether the column has that value. It is unknown where the column is."""
    return side_by_side(name, {each: (column == each, column.notna()) for each in options}, column)


def side_by_side(name: str, values: Mapping[Any, tuple[Any, Any]], rows: Any) -> pd.DataFrame:
    """Several values for ``estimate``, each given with where it is known."""
    columns = {
        label: value.astype("float32").where(is_known)
        for label, (value, is_known) in values.items()
    }
    return pd.DataFrame(columns, index=rows.index).rename_axis(columns=name)


def counts(frames: Frames, rows: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Plain counts of rows, which claim nothing beyond what happened, for each version."""
    labels = [*by, "version"]
    known = rows.assign(version=frames.of_deal(rows, "version")).dropna(subset=labels)
    sums = known.groupby([*labels, "deal"], as_index=False).size().rename(columns={"size": "total"})
    table = sums.groupby(labels, as_index=False).agg(count=("total", "sum"))
    table.attrs = {
        "group": frames.group_noun,
        "playtests": frames.group_of(known).nunique(),
        "deals": known["deal"].nunique(),
        "behind": _deals_behind(_Observations(labels, sums.assign(count=1), 0, 0), "count"),
    }
    return table
