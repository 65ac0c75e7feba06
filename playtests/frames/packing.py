"""Rows packed as arrays, so that a hundred thousand deals open without being replayed."""

import json
from collections import Counter
from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple, get_type_hints

import numpy as np

from playtests.frames.rows import ROW_TYPES, StreamRows

TEXT = np.dtype(np.uint32)  # a place in the stream's list of words, of which the first is None
_PRECISE = {"started", "began", "ended", "seconds", "at"}


class Packed(NamedTuple):
    words: str
    deals: bytes
    seats: bytes
    actions: bytes
    rounds: bytes
    stamps: bytes
    tallies: bytes


class TallyRow(NamedTuple):
    """A deal's card actions in brief, so that a first look needs none of its moves."""

    deal: str
    by: str
    action: str
    times: int


_ARRAYS = {**ROW_TYPES, "tallies": TallyRow}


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
    columns = get_type_hints(_ARRAYS[frame]).items()
    return np.dtype([(n, np.float64 if n in _PRECISE else kinds.get(t, TEXT)) for n, t in columns])


def pack(found: StreamRows) -> Packed:
    words: dict[str | None, int] = {None: 0}
    arrays = []
    tally = Counter((a.deal, a.by, a.action) for a in found.actions if a.phase == "cards")
    tallies = [TallyRow(*key, times) for key, times in tally.items()]
    for frame in _ARRAYS:
        rows = getattr(found, frame) if frame in ROW_TYPES else tallies
        array = np.empty(len(rows), layout(frame))
        for name, values in zip(array.dtype.names or (), zip(*rows, strict=True), strict=False):
            is_text = array.dtype[name] == TEXT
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
    arrays = (np.frombuffer(getattr(rows, frame), layout(frame)) for frame in _ARRAYS)
    return Packed(rows.words, *(array[~unwanted[array["deal"]]].tobytes() for array in arrays))
