"""Splitting rows into samples, quickly enough for millions of moves."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from playtests.analysis.intervals import COLUMNS, Sums
from playtests.frames.frames import Frames

Column = Any
"""A series or an array, with a value for each row."""


class Grouped:
    """Rows of any frame, split by some columns. Rows with an unknown key or value stay out."""

    def __init__(self, frames: Frames, rows: pd.DataFrame, **by: Column) -> None:
        if "deal" in rows and isinstance(rows["deal"].dtype, pd.CategoricalDtype):
            groups, deals = frames.of_deal(rows, "group"), rows["deal"].cat.codes.to_numpy()
            self._deals_of = None
        else:  # answers, which are about a whole playtest and all its deals
            groups = rows["session"].astype("category")
            deals, self._deals_of = (
                groups.cat.codes.to_numpy(),
                frames.finished["session"].value_counts(),
            )
        self._by, self._groups = list(by), groups.cat.categories
        self._groups_used = np.zeros(len(self._groups), bool)
        key, known, levels = np.zeros(len(rows), np.int32), np.ones(len(rows), bool), []
        for column in by.values():
            codes, values = _coded(column)
            key, known = key * len(values) + codes, known & (codes >= 0)
            levels.append(values)
        self._keys = list(pd.MultiIndex.from_product(levels)) if by else [()]
        self._key, self._known = key, known
        self._cell = key.astype(np.intp) * len(self._groups) + groups.cat.codes.to_numpy()
        self._deal_count = int(deals.max(initial=0)) + 1
        self._deals_used = np.zeros(self._deal_count, bool)
        self._key_deal = key.astype(np.intp) * self._deal_count + deals

    def samples(self, values: ArrayLike, share: bool = False) -> Iterator[tuple[Any, Sums]]:
        numbers = np.asarray(values, float)
        used = self._known & ~np.isnan(numbers)
        rows = slice(None) if used.all() else np.flatnonzero(used)
        numbers, cell, shape = numbers[rows], self._cell[rows], (len(self._keys), len(self._groups))
        counts = np.bincount(cell, minlength=shape[0] * shape[1]).reshape(shape)
        totals = np.bincount(cell, numbers, shape[0] * shape[1]).reshape(shape)
        squares = np.bincount(self._key[rows], numbers**2, shape[0])
        seen = np.zeros(shape[0] * self._deal_count, bool)
        seen[self._key_deal[rows]] = True
        deals = seen.reshape(shape[0], self._deal_count)
        self._deals_used |= deals.any(axis=0)
        self._groups_used |= counts.any(axis=0)
        for place in np.flatnonzero(counts.any(axis=1)):
            present = counts[place] > 0
            groups = self._groups[present]
            played = self._played(deals[place], groups)
            sample = counts[place, present], totals[place, present], squares[place], played
            yield self._keys[place], Sums(groups, *sample, share)

    def _played(self, deals: Column, groups: Column) -> int:
        return int(deals.sum() if self._deals_of is None else self._deals_of.reindex(groups).sum())

    def _table(self, rows: list[list[Any]], *labels: str) -> pd.DataFrame:
        """Its ``attrs`` count the deals and playtests behind all its rows together."""
        table, groups = (
            pd.DataFrame(rows, columns=[*labels, *COLUMNS]),
            self._groups[self._groups_used],
        )
        table.attrs = {"deals": self._played(self._deals_used, groups), "playtests": len(groups)}
        return table

    def sample(self, values: ArrayLike, share: bool = False) -> Sums:
        nothing = Sums(pd.Index([], dtype="str"), np.zeros(0), np.zeros(0), 0.0, 0)
        return next((sums for _, sums in self.samples(values, share)), nothing)

    def mean(self, values: ArrayLike, share: bool = False) -> pd.DataFrame:
        rows = [[*key, *sums.summary()] for key, sums in self.samples(values, share)]
        return self._table(rows, *self._by)

    def share(self, values: ArrayLike) -> pd.DataFrame:
        return self.mean(values, share=True)

    def each(self, name: str, values: Mapping[Any, ArrayLike], share: bool = False) -> pd.DataFrame:
        """Several quantities, labelled in a first column called ``name``."""
        rows = [
            [label, *key, *sums.summary()]
            for label, numbers in values.items()
            for key, sums in self.samples(numbers, share)
        ]
        return self._table(rows, name, *self._by)

    def spread(self, name: str, column: Column, options: Iterable[Any]) -> pd.DataFrame:
        """How often the column has each of these values."""
        return self.each(name, {each: is_value(column, each) for each in options}, share=True)


def is_value(column: Column, value: object) -> Any:
    """1 or 0; unknown where the column is."""
    return np.where(pd.isna(column), np.nan, column == value)


def _coded(column: Column) -> tuple[Any, list[Any]]:
    if isinstance(column.dtype, pd.CategoricalDtype):
        categorical = pd.Categorical(column)
        return categorical.codes.astype(np.int32), list(categorical.categories)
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
