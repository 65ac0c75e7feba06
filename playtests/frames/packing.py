"""Rows packed as arrays, so that a hundred thousand deals open without being replayed."""

import json
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple, get_type_hints

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from playtests.frames.rows import ROW_TYPES, StreamRows

_TEXT = np.dtype(np.uint32)  # a place in the stream's list of words, of which the first is None
_PRECISE = {"started", "began", "ended", "seconds", "at"}


class Packed(NamedTuple):
    words: str
    deals: bytes
    seats: bytes
    actions: bytes
    rounds: bytes
    stamps: bytes


class Played(NamedTuple):
    """Enough of a deal to tell whether another is the same."""

    id: str
    number: int
    finished: bool
    from_sheet: bool
    seconds: float | None
    players: int | None
    actions: int


@cache
def layout(frame: str) -> "np.dtype[Any]":
    kinds = {int: np.int32, float: np.float32, bool: np.bool_}
    columns = get_type_hints(ROW_TYPES[frame]).items()
    return np.dtype([(n, np.float64 if n in _PRECISE else kinds.get(t, _TEXT)) for n, t in columns])


def pack(found: StreamRows) -> Packed:
    words: dict[str | None, int] = {None: 0}
    arrays = []
    for frame in ROW_TYPES:
        rows = getattr(found, frame)
        array = np.empty(len(rows), layout(frame))
        for name, values in zip(array.dtype.names or (), zip(*rows, strict=True), strict=False):
            is_text = array.dtype[name] == _TEXT
            array[name] = [words.setdefault(v, len(words)) for v in values] if is_text else values
        arrays.append(array.tobytes())
    return Packed(json.dumps(list(words)), *arrays)


def deals_in(rows: Packed) -> list[Played]:
    words, deals = json.loads(rows.words), np.frombuffer(rows.deals, layout("deals"))
    moves = np.bincount(
        np.frombuffer(rows.actions, layout("actions"))["deal"], minlength=len(words)
    )
    columns = ["deal", "number", "finished", "source", "seconds", "players"]
    return [
        Played(
            *(words[deal], number, finished, words[source] == "sheet"),
            *(seconds if seconds > 0 else None, int(players) if players > 0 else None),
            int(moves[deal]),
        )
        for deal, number, finished, source, seconds, players in deals[columns].tolist()
    ]


def has_sound_times(rows: Packed) -> bool:
    arrays = [np.frombuffer(getattr(rows, frame), layout(frame)) for frame in ROW_TYPES]
    times = (
        array[name] for array in arrays for name in _PRECISE.intersection(array.dtype.names or ())
    )
    return not any((np.abs(column) > 1e10).any() for column in times)


def without(rows: Packed, deals: Collection[str]) -> Packed:
    unwanted = np.array([word in deals for word in json.loads(rows.words)])
    arrays = (np.frombuffer(getattr(rows, frame), layout(frame)) for frame in ROW_TYPES)
    return Packed(rows.words, *(array[~unwanted[array["deal"]]].tobytes() for array in arrays))


def unpack(streams: Sequence[Packed]) -> dict[str, pd.DataFrame]:
    vocabularies = [json.loads(stream.words) for stream in streams]
    every_word = np.array([word for words in vocabularies for word in words], object)
    codes, words = pd.factorize(every_word, sort=True)
    starts = np.cumsum([0, *map(len, vocabularies)], dtype=np.intp)[:-1]
    frames, row_of_word = {}, np.full(len(words), -1, np.int32)
    for frame in ROW_TYPES:
        blobs = [getattr(stream, frame) for stream in streams]
        array = np.frombuffer(b"".join(blobs), layout(frame))
        offsets = np.repeat(starts, [len(blob) // array.itemsize for blob in blobs])
        columns: dict[str, Any] = {}
        for name in array.dtype.names or ():
            if array.dtype[name] != _TEXT:
                columns[name] = array[name].copy()
            elif name != "deal":
                columns[name] = _categories(array[name] + offsets, codes, words)
            else:  # every frame's deals share one set of categories, so that joins are lookups
                used = codes.take(array[name] + offsets)
                if frame == "deals":
                    row_of_word[used] = np.arange(len(used))
                    deals = pd.CategoricalDtype(pd.Index(words[used], dtype="str"))
                columns[name] = pd.Categorical.from_codes(row_of_word[used], dtype=deals)
        frames[frame] = pd.DataFrame(columns, copy=False)
    return frames


def _categories(
    places: NDArray[Any], codes: NDArray[Any], words: NDArray[Any]
) -> "pd.Categorical[Any]":
    """A column with only the words that it uses as its categories. Code -1 is unknown."""
    named, used = np.zeros(len(codes), bool), np.zeros(len(words) + 1, bool)
    named[places] = True
    used[codes[named]] = True
    renumbered = np.append(np.cumsum(used[:-1]) - 1, -1)
    smallest = renumbered[codes].astype(np.int8 if used.sum() < 127 else np.int32)
    categories = pd.Index(words[used[:-1]], dtype="str")
    return pd.Categorical.from_codes(smallest.take(places), categories, validate=False)
