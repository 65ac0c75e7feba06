"""Frames from many streams' packed rows."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import msgspec
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from playtests.frames.packing import TEXT, Packed, layout
from playtests.frames.rows import ROW_TYPES

_STREAMS_AT_ONCE = 200


class Unpacker:
    """Holds the streams' words, so that each frame can be unpacked only when it is needed."""

    def __init__(self, streams: Sequence[Packed]) -> None:
        vocabularies = [msgspec.json.decode(stream.words) for stream in streams]
        codes, self._words = pd.factorize(np.fromiter(chain(*vocabularies), object))
        self._codes = codes.astype(np.int32)
        self._starts = np.cumsum([0, *map(len, vocabularies)], dtype=np.intp)
        # Every frame's deals share one set of categories, so that joins are lookups.
        deals = self._columns("deals", (stream.deals for stream in streams), ["deal"])["deal"]
        self._row_of_word = np.full(len(self._words) + 1, -1, np.int32)
        self._row_of_word[deals] = np.arange(len(deals))
        self._deals = pd.CategoricalDtype(pd.Index(self._words[deals], dtype="str"))

    def frame(self, name: str, blobs: Iterable[bytes]) -> pd.DataFrame:
        """``blobs`` are that frame's rows, from each of the streams in turn."""
        kinds = layout(name)
        columns: dict[str, Any] = self._columns(name, blobs, kinds.names or ())
        for column, codes in columns.items():
            if column == "deal":
                rows = self._row_of_word[codes]
                columns[column] = pd.Categorical.from_codes(rows, dtype=self._deals)
            elif kinds[column] == TEXT:
                columns[column] = self._categories(codes)
        return pd.DataFrame(columns, copy=False)

    def _columns(
        self, name: str, blobs: Iterable[bytes], wanted: Sequence[str]
    ) -> dict[str, NDArray[Any]]:
        """A text is the code of its word, or -1. A few streams at a time, to save memory."""
        kinds, rest = layout(name), iter(blobs)
        pieces: dict[str, list[NDArray[Any]]] = {column: [] for column in wanted}
        for first in range(0, len(self._starts), _STREAMS_AT_ONCE):
            starts = self._starts[:-1][first : first + _STREAMS_AT_ONCE]
            some = [next(rest) for _ in starts]
            array = np.frombuffer(b"".join(some), kinds)
            offsets = np.repeat(starts, [len(blob) // kinds.itemsize for blob in some])
            for column, own in pieces.items():
                is_text = kinds[column] == TEXT
                own.append(
                    self._codes[array[column] + offsets] if is_text else array[column].copy()
                )
        return {column: np.concatenate(pieces.pop(column)) for column in wanted}

    def _categories(self, codes: NDArray[Any]) -> "pd.Categorical[Any]":
        """With only the words that it uses, in order."""
        is_used = np.zeros(len(self._words) + 1, bool)
        is_used[codes] = True
        used = np.flatnonzero(is_used[:-1])
        used = used[np.argsort(self._words[used].astype(np.dtypes.StringDType()))]
        renumbered = np.full(len(is_used), -1, np.int8 if len(used) < 127 else np.int32)
        renumbered[used] = np.arange(len(used))
        categories = pd.Index(self._words[used], dtype="str")
        return pd.Categorical.from_codes(renumbered[codes], categories, validate=False)


def timestamps(seconds: NDArray[Any]) -> pd.DatetimeIndex:
    return pd.DatetimeIndex(np.round(seconds * 1000).astype("datetime64[ms]"), tz="UTC")


def unpack(streams: Sequence[Packed]) -> dict[str, pd.DataFrame]:
    unpacker = Unpacker(streams)
    return {name: unpacker.frame(name, (getattr(s, name) for s in streams)) for name in ROW_TYPES}
