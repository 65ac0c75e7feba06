"""Splitting rows into samples, quickly enough for millions of moves."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from playtests.analysis.intervals import CHIPS, COLUMNS, SHARE, Scale, Sums
from playtests.frames.frames import Frames

Column = Any
"""A series or an array, with a value for each row."""
Labelled = Mapping[Any, ArrayLike] | Iterable[tuple[Any, ArrayLike]]
_PIECE = 500_000


class Grouped:
    """Rows of any frame, split by some columns. Rows with an unknown key or value stay out."""

    def __init__(self, frames: Frames, rows: pd.DataFrame, **by: Column) -> None:
        self._frames, self._deals_of = frames, None
        self._place: Column
        if "deal" in rows and isinstance(rows["deal"].dtype, pd.CategoricalDtype):
            self._place, groups = frames.places(rows), frames.deals["group"]
        else:  # answers, which are about a whole playtest and all its deals
            places, sessions = pd.factorize(rows["session"])
            self._place, groups = places, pd.Series(sessions, dtype="str").astype("category")
            self._deals_of = frames.deals_played.reindex(groups).fillna(0).to_numpy()
        self._by, self._groups = list(by), groups.cat.categories
        self._group_of = groups.cat.codes.to_numpy().astype(np.int32)
        key, known, levels = np.zeros(len(rows), np.int32), np.ones(len(rows), bool), []
        for column in by.values():
            codes, values = _coded(column)
            key *= len(values)
            key += codes
            known &= codes >= 0
            levels.append(values)
        self._keys: list[Any] = list(product(*levels))
        self._key, self._known = key, known
        self._places_used = np.zeros(len(self._group_of), bool)

    def samples(self, values: ArrayLike, scale: Scale) -> Iterator[tuple[Any, Sums]]:
        shape = len(self._keys), len(self._groups)
        sums = np.zeros((3 + scale.above_fair, shape[0] * shape[1]))
        seen = np.zeros((shape[0], len(self._group_of)), bool)
        fair = 1 / self._frames.deals["players"].to_numpy(float) if scale.above_fair else None
        for key, place, numbers in self._pieces(np.asarray(values)):
            cell = key * shape[1] + self._group_of[place]
            weights = [None, numbers, numbers**2, *([] if fair is None else [fair[place]])]
            sums += [np.bincount(cell, each, sums.shape[1]) for each in weights]
            seen[key, place] = True
        self._places_used |= seen.any(axis=0)
        for at, (counts, totals, squares, *less) in enumerate(
            sums.reshape(len(sums), *shape).swapaxes(0, 1)
        ):
            if (present := counts > 0).any():
                own = counts[present], totals[present], squares[present], self._played(seen[at])
                taken_off = less[0][present] if less else 0
                yield self._keys[at], Sums(self._groups[present], *own, scale, taken_off)

    def _pieces(self, values: Column) -> Iterator[tuple[Column, Column, Column]]:
        """A piece at a time, so that the temporary arrays stay small."""
        for start in range(0, len(values), _PIECE):
            piece = slice(start, start + _PIECE)
            numbers = values[piece].astype(float)
            used = self._known[piece] & ~np.isnan(numbers)
            yield self._key[piece][used].astype(np.intp), self._place[piece][used], numbers[used]

    def _played(self, places: Column) -> int:
        return int(places.sum() if self._deals_of is None else self._deals_of[places].sum())

    def _table(self, rows: list[list[Any]], *labels: str) -> pd.DataFrame:
        """Its ``attrs`` count the deals and playtests behind all its rows together."""
        table, used = pd.DataFrame(rows, columns=[*labels, *COLUMNS]), self._places_used
        table.attrs = {
            "deals": self._played(used),
            "playtests": len(np.unique(self._group_of[used])),
            "bots": self._frames.is_simulation,
        }
        return table

    def sample(self, values: ArrayLike, scale: Scale) -> Sums:
        nothing = Sums(pd.Index([], dtype="str"), np.zeros(0), np.zeros(0), 0.0, 0, scale)
        return next((sums for _, sums in self.samples(values, scale)), nothing)

    def mean(self, values: ArrayLike, scale: Scale = CHIPS) -> pd.DataFrame:
        rows = [[*key, *sums.summary()] for key, sums in self.samples(values, scale)]
        return self._table(rows, *self._by)

    def share(self, values: ArrayLike) -> pd.DataFrame:
        return self.mean(values, SHARE)

    def each(self, name: str, values: Labelled, scale: Scale = SHARE) -> pd.DataFrame:
        """Several quantities, labelled in a first column called ``name``."""
        rows = [
            [label, *key, *sums.summary()]
            for label, numbers in (values.items() if isinstance(values, Mapping) else values)
            for key, sums in self.samples(numbers, scale)
        ]
        return self._table(rows, name, *self._by)

    def spread(self, name: str, column: Column, options: Iterable[Any]) -> pd.DataFrame:
        """How often the column has each of these values."""
        return self.each(name, ((each, is_value(column, each)) for each in options))


def is_value(column: Column, value: object) -> Any:
    """1 or 0; unknown where the column is."""
    return known_where(pd.notna(column), column == value)


def known_where(known: Column, values: Column) -> Any:
    return np.where(known, np.asarray(values, np.float32), np.float32(np.nan))


def _coded(column: Column) -> tuple[Any, list[Any]]:
    if isinstance(column.dtype, pd.CategoricalDtype):
        categorical = pd.Categorical(column)
        return categorical.codes, list(categorical.categories)
    codes, values = pd.factorize(column, sort=True)
    return codes.astype(np.int32), [
        int(v) if isinstance(v, float | np.floating) else v for v in values
    ]


def labelled(conditions: Mapping[str, Column]) -> "pd.Categorical[Any]":
    """The label of the first condition that each row meets, in the order given."""
    masks = [np.asarray(condition, bool) for condition in conditions.values()]
    codes = np.select(masks, range(len(masks)), -1)
    return pd.Categorical.from_codes(codes, pd.Index(list(conditions)))


def by_version(frames: Frames, rows: pd.DataFrame) -> Grouped:
    return Grouped(frames, rows, version=frames.of_deal(rows, "version"))
