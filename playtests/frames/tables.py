"""Rows as data frames. Text is categorical, which is what lets millions of moves fit in memory."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, get_type_hints

import pandas as pd
from pandas.api.types import union_categoricals

from playtests.frames.rows import MOMENTS, ROW_TYPES, StreamRows

Tables = dict[str, pd.DataFrame]
"""A data frame for each of ``ROW_TYPES``, with one more column: each row's ``stream``."""
_NUMBERS = {int: "int32", float: "float32", bool: "bool"}
_PRECISE = {"seconds", *MOMENTS}


def dtypes_of(row_type: type[NamedTuple]) -> dict[str, str]:
    return {
        column: "float64" if column in _PRECISE else _NUMBERS.get(kind, "category")
        for column, kind in get_type_hints(row_type).items()
    }


def frame_of(rows: Sequence[tuple[Any, ...]], dtypes: Mapping[str, str]) -> pd.DataFrame:
    frame = pd.DataFrame(rows, columns=list(dtypes))
    texts = [column for column, dtype in dtypes.items() if dtype == "category"]
    return frame.astype(dict.fromkeys(texts, "str")).astype(dtypes)


def tables_of(streams: Mapping[str, StreamRows]) -> Tables:
    """From the rows of each stream, by its id."""
    tables = {}
    for name, row_type in ROW_TYPES.items():
        rows = [(*row, stream) for stream, found in streams.items() for row in getattr(found, name)]
        tables[name] = frame_of(rows, dtypes_of(row_type) | {"stream": "category"})
    return tables


def joined(parts: Sequence[Tables]) -> Tables:
    parts = [part for part in parts if any(map(len, part.values()))] or [tables_of({})]
    if len(parts) == 1:
        return parts[0]
    return {name: _stacked([part[name] for part in parts]) for name in ROW_TYPES}


def _stacked(frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """``pd.concat`` would turn categories that differ back into text."""
    columns: dict[str, Any] = {}
    for name in frames[0].columns:
        pieces = [frame[name] for frame in frames]
        if pieces[0].dtype == "category":
            columns[name] = union_categoricals(pieces, sort_categories=True)
        else:
            columns[name] = pd.concat(pieces, ignore_index=True)
    return pd.DataFrame(columns, copy=False)


def keeping(tables: Tables, is_wanted: Callable[[pd.DataFrame], "pd.Series[bool]"]) -> Tables:
    """Only the wanted rows, with no trace of the others among the categories."""
    kept = {}
    for name, frame in tables.items():
        wanted = is_wanted(frame)
        kept[name] = frame if wanted.all() else _without_unused_categories(frame[wanted])
    return kept


def _without_unused_categories(frame: pd.DataFrame) -> pd.DataFrame:
    texts = frame.select_dtypes("category").columns
    trimmed = {column: frame[column].cat.remove_unused_categories() for column in texts}
    return frame.assign(**trimmed).reset_index(drop=True)


def in_order_of(tables: Tables, streams: Sequence[str]) -> None:
    """Sort each frame's rows by their stream."""
    for name, frame in tables.items():
        place = frame["stream"].cat.set_categories(streams).cat.codes
        if not place.is_monotonic_increasing:
            order = place.to_numpy().argsort(kind="stable")
            tables[name] = frame.take(order).reset_index(drop=True)


def timestamps(seconds: "pd.Series[float]") -> pd.DatetimeIndex:
    milliseconds = (seconds.to_numpy(float) * 1000).round()
    return pd.DatetimeIndex(milliseconds.astype("datetime64[ms]"), tz="UTC")
