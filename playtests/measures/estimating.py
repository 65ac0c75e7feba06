"""The mean of any column, with its interval. Nearly every measure is one call of ``estimate``."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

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
    observed = _Observations(frames, rows, value, by, kind)
    marks = list(observed.marks())
    table = pd.DataFrame(
        [[*mark.key, *mark.sample.summary()] for mark in marks],
        columns=[*observed.labels, *COLUMNS],
    )
    for label, key in observed.keys.items():
        if isinstance(key.dtype, pd.CategoricalDtype) and key.dtype.ordered:
            table[label] = table[label].astype(key.dtype)
    table.attrs.update(observed.basis(among), unit=KINDS[kind].unit)
    table.attrs["behind"] = json.dumps([*filter(None, map(observed.deals_behind, marks))])
    return table


def sample(frames: AnyFrames, rows: pd.DataFrame, value: Column, kind: str = "count") -> Sample:
    """All the rows as one sample, whatever their version. It may be empty."""
    marks = _Observations(frames, rows, value, (), kind, by_version=False).marks()
    nothing = Sample(pd.Index([]), np.zeros(0), np.zeros(0), 0.0, 0, KINDS[kind].scale)
    return next((mark.sample for mark in marks), nothing)


def by_deal(frames: Frames, rows: pd.DataFrame, value: Column, kind: str = "count") -> pd.DataFrame:
    """For each deal's id, the ``mean`` of its rows, and their number, ``n``."""
    return _Observations(frames, rows, value, (), kind, by_version=False).by_deal()


class _Mark(NamedTuple):
    """One row of the table."""

    key: Key
    sample: Sample
    deals: NDArray[Any]
    """The deal of each observation, as its code."""
    values: NDArray[Any]

    def of_each_deal(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """Their codes, their means and their numbers of observations."""
        is_in_a_deal = self.deals >= 0
        deal_of_row, codes = pd.factorize(self.deals[is_in_a_deal], sort=True)
        counts = np.bincount(deal_of_row)
        return codes, np.bincount(deal_of_row, self.values[is_in_a_deal]) / counts, counts


class _Observations:
    """The rows that count, each with its values, its labels, its group and its deal."""

    def __init__(
        self,
        frames: AnyFrames,
        rows: pd.DataFrame,
        value: Column,
        by: Any,
        kind: str,
        by_version: bool = True,
    ) -> None:
        if kind not in KINDS:
            raise ValueError(f"There is no kind {kind!r}. Choose from: {', '.join(KINDS)}.")
        self._frames, self._kind = frames, KINDS[kind]
        self._values = _values(frames, rows, value, kind)
        self.keys = _keys(frames, rows, by, by_version)
        self._name = str(value.columns.name or "which") if isinstance(value, pd.DataFrame) else ""
        self.labels = [*filter(None, [self._name]), *self.keys]
        self._groups = _coded(frames.group_of(rows))
        self._deals = _coded(rows["deal"] if "deal" in rows else pd.Series(np.nan, rows.index))
        self._fair = np.zeros(len(rows), np.float32)
        if kind == "edge":
            self._fair = 1 / _column(frames, rows, "players").to_numpy(float)

        self._is_of_deals = isinstance(frames, Frames) and "deal" in rows and "topic" not in rows
        self._is_relevant = np.ones(len(rows), bool)
        if isinstance(frames, Frames) and self._is_of_deals:
            self._is_relevant = frames.of_deal(rows, "finished").eq(True).to_numpy()
        self._counts = self._is_relevant & (self._groups.codes >= 0) & ~np.isnan(self._fair)
        for key in self.keys.values():
            self._counts &= key.notna().to_numpy()

    def marks(self) -> Iterator[_Mark]:
        parts = self._parts()
        for name, column in self._values.items():
            for key, part in parts.items():
                known = part[~np.isnan(column[part])]
                if len(known):
                    values = column[known].astype(float) - self._fair[known]
                    labels = (name, *key) if self._name else key
                    yield _Mark(
                        labels, self._sample(known, values), self._deals.codes[known], values
                    )

    def _parts(self) -> dict[Key, NDArray[Any]]:
        """The places of the rows that share each set of labels."""
        places = np.flatnonzero(self._counts)
        if not self.keys:
            return {(): places}
        keys = pd.DataFrame({label: key.array[places] for label, key in self.keys.items()})
        parts: Any = keys.groupby(list(self.keys)).indices
        return {
            tuple(map(plain_label, key if len(self.keys) > 1 else [key])): places[part]
            for key, part in parts.items()
        }

    def _sample(self, rows: NDArray[Any], values: NDArray[Any]) -> Sample:
        group_of_row, codes = pd.factorize(self._groups.codes[rows])
        groups = self._groups.categories[codes]
        deals = _distinct(self._deals.codes[rows])
        if not deals and isinstance(self._frames, Frames):  # answers are about whole playtests
            deals = int(self._frames.finished["session"].isin(groups).sum())
        return Sample(
            groups=groups,
            counts=np.bincount(group_of_row),
            totals=np.bincount(group_of_row, values),
            squares=np.bincount(group_of_row, values**2),
            deals=deals,
            scale=self._kind.scale,
            fair=np.bincount(group_of_row, self._fair[rows]),
        )

    def basis(self, among: pd.DataFrame | None) -> dict[str, Any]:
        """How much play is behind all the marks together, and how much could not be."""
        is_used = np.zeros(len(self._counts), bool)
        for column in self._values.values():
            is_used |= self._counts & ~np.isnan(column)
        basis = {
            "group": self._frames.group_noun,
            "playtests": _distinct(self._groups.codes[is_used]),
        }
        if not self._is_of_deals:
            return basis | {"answers": int(is_used.sum())}
        used = _distinct(self._deals.codes[is_used])
        relevant = _distinct(self._deals.codes[self._is_relevant]) if among is None else len(among)
        return basis | {"deals": used, "left out": relevant - used}

    def by_deal(self) -> pd.DataFrame:
        for mark in self.marks():
            codes, means, counts = mark.of_each_deal()
            return pd.DataFrame({"mean": means, "n": counts}, self._deals.categories[codes])
        return pd.DataFrame({"mean": [], "n": []}, pd.Index([], dtype=str))

    def deals_behind(self, mark: _Mark) -> dict[str, Any] | None:
        """Its latest deals, with their own means. For a share, those in which it happened."""
        codes, means, _ = mark.of_each_deal()
        if self._kind.unit == "share":
            codes, means = codes[means > 0], means[means > 0]
        latest = self._deals.categories[codes[-MOST_DEALS_KEPT:]]
        deals = dict(zip(latest.tolist(), means[-MOST_DEALS_KEPT:].round(4).tolist(), strict=True))
        return _record(self.labels, mark.key, len(codes), deals) if deals else None


def _record(labels: list[str], key: Key, count: int, deals: dict[str, float]) -> dict[str, Any]:
    """One entry of ``attrs["behind"]``, which is JSON, as pandas copies and saves ``attrs``."""
    return {"labels": dict(zip(labels, map(str, key), strict=True)), "count": count, "deals": deals}


def _coded(column: "pd.Series[Any]") -> "pd.Categorical[Any]":
    """With its categories in the order in which they come, which needs no sorting."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return pd.Categorical(column)
    codes, categories = column.factorize()
    return pd.Categorical.from_codes(codes, pd.Index(categories), validate=False)


def _distinct(codes: NDArray[Any]) -> int:
    return int(np.count_nonzero(np.bincount(codes[codes >= 0])))


def _keys(frames: AnyFrames, rows: pd.DataFrame, by: Any, by_version: bool) -> dict[str, Any]:
    columns = _as_list(by)
    if by_version and _has_versions(frames, rows):
        columns.append("version")
    keys = {str(key.name or "by"): key for key in (_column(frames, rows, c) for c in columns)}
    if taken := keys.keys() & set(COLUMNS):
        raise ValueError(f"A measure cannot be split by a column called “{taken.pop()}”.")
    return keys


def _as_list(by: Any) -> list[Column]:
    if by is None:
        return []
    return [by] if isinstance(by, str | pd.Series) else list(by)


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


def _values(frames: AnyFrames, rows: pd.DataFrame, value: Column, kind: str) -> dict[Any, Any]:
    if isinstance(value, pd.DataFrame):
        return {name: _numbers(column, kind) for name, column in value.reindex(rows.index).items()}
    return {None: _numbers(_column(frames, rows, value), kind)}


def _numbers(column: "pd.Series[Any]", kind: str) -> NDArray[Any]:
    try:
        numbers = column if column.dtype in ("float32", "float64") else column.astype(float)
    except (TypeError, ValueError):
        raise ValueError(
            "That column does not hold numbers. For the share of one value, compare it first, as "
            'in frames.deals["ended_by"].dropna() == "folds".'
        ) from None
    scale = KINDS[kind].scale
    least, most = numbers.min(), numbers.max()
    if least < scale.least or most > scale.most:
        allowed = f"from {scale.least} to {scale.most}" if scale.ends == 2 else "never negative"
        other = "chips" if least < 0 else "count"
        raise ValueError(
            f"The values run from {least:g} to {most:g}, but kind={kind!r} is {allowed}. "
            f"Try kind={other!r}."
        )
    return numbers.to_numpy()


def plain_label(label: Any) -> Any:
    """A seat or a round is a whole number, though its column is a float's, to hold unknowns."""
    label = label.item() if isinstance(label, np.generic) else label
    return int(label) if isinstance(label, float) and label.is_integer() else label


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
        label: np.where(is_known, np.asarray(value, np.float32), np.float32(np.nan))
        for label, (value, is_known) in values.items()
    }
    return pd.DataFrame(columns, index=rows.index, copy=False).rename_axis(columns=name)


def counts(frames: Frames, rows: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Plain counts of rows, which claim nothing beyond what happened, for each version."""
    labels = [*by, "version"]
    known = rows.assign(version=frames.of_deal(rows, "version")).dropna(subset=labels)
    parts = known.groupby(labels)["deal"]
    table = parts.size().reset_index(name="count")
    behind = []
    for key, deals in parts:
        times = pd.Series(deals.cat.codes).value_counts().sort_index()
        latest = times[-MOST_DEALS_KEPT:]
        ids = deals.cat.categories[latest.index]
        behind.append(
            _record(labels, key, len(times), dict(zip(ids, latest.tolist(), strict=True)))
        )
    table.attrs = {
        "group": frames.group_noun,
        "playtests": frames.group_of(known).nunique(),
        "deals": known["deal"].nunique(),
        "behind": json.dumps(behind),
    }
    return table
