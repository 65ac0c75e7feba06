"""The rows of play, kept beside the log so that a deal is replayed only once.

There is one file for people's play, one for simulations and one for the example. Each is NumPy's
zip of arrays, whose checksums show any damage. Deleting one costs only time. Names and answers are
never kept here.
"""

import io
import json
import secrets
import zipfile
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from playtests.frames.replaying import rows_of
from playtests.frames.rows import ROW_TYPES
from playtests.frames.tables import Tables, dtypes_of, in_order_of, joined, keeping, tables_of
from sessions.session import PLAY_STREAMS
from sessions.store.log import Log, StreamInfo
from sessions.store.settings import REVISIONS

_EDITION = 5
"""Raise this when a column's meaning changes. A new column is noticed by itself."""
_WORTH_SAVING = 20
"""Fewer fresh deals than this are quicker to replay again than to save."""
_STREAMS_AT_ONCE = 200


class Replayed(NamedTuple):
    heads: dict[str, int]
    """How many events of each stream have been replayed."""
    tables: Tables

    def only(self, streams: Collection[str]) -> "Replayed":
        heads = {stream: head for stream, head in self.heads.items() if stream in streams}
        if len(heads) == len(self.heads):
            return self
        return Replayed(heads, keeping(self.tables, lambda rows: rows["stream"].isin(heads)))


def together(parts: Sequence[Replayed]) -> Replayed:
    heads = {stream: head for part in parts for stream, head in part.heads.items()}
    return Replayed(heads, joined([part.tables for part in parts]))


def path_of(log: Log, source: str) -> Path:
    whose = source if source in ("simulation", "example") else "people"
    return log.folder / f"frames-{whose}.npz"


def read(
    log: Log, source: str, streams: Sequence[StreamInfo], at_hand: Sequence[Replayed] = ()
) -> Tables:
    """The rows of these streams. Those that are neither cached nor ``at_hand`` are replayed."""
    revision, path = _revision(log), path_of(log, source)
    cached = together([]) if log.database.is_private else _load(path)
    heads = log.heads(cached.heads)
    current = cached.only({each for each, head in cached.heads.items() if heads.get(each) == head})
    has_leftovers = len(heads) < len(cached.heads)
    del cached  # it may be large

    known = {stream for part in (current, *at_hand) for stream in part.heads}
    missing = [info for info in streams if info.id not in known]
    fresh = list(at_hand)
    for first in range(0, len(missing), _STREAMS_AT_ONCE):
        fresh.append(_replay(log, missing[first : first + _STREAMS_AT_ONCE]))

    everything = together([current, *fresh])
    del current
    in_order_of(everything.tables, [info.id for info in log.streams(*PLAY_STREAMS)])
    fresh_deals = sum(len(part.tables["deals"]) for part in fresh)
    if (has_leftovers or fresh_deals >= _WORTH_SAVING) and not log.database.is_private:
        _save(path, everything)
        if _revision(log) != revision:  # what was erased meanwhile must not stay here
            _delete(path)
    return everything.only({info.id for info in streams}).tables


def _revision(log: Log) -> tuple[object, object]:
    return log.settings.get("erasures"), log.settings.get(REVISIONS)


def _replay(log: Log, streams: Sequence[StreamInfo]) -> Replayed:
    events = {info: log.read(info.id) for info in streams}
    events = {info: found for info, found in events.items() if found}  # or it has been deleted
    return Replayed(
        {info.id: len(found) for info, found in events.items()},
        tables_of({info.id: rows_of(info, found) for info, found in events.items()}),
    )


def erase_playtests(log: Log, *sessions: str) -> None:
    """Delete playtests for good, from the log and from here."""
    streams = [info.id for session in sessions for info in log.streams(session=session)]
    forget(log, streams)
    log.erase(*sessions)
    forget(log, streams)  # a dashboard may have saved them again meanwhile


def forget(log: Log, streams: Collection[str]) -> None:
    """Take these streams' rows out, because their events have been erased or rewritten."""
    if log.database.is_private:
        return
    _delete(*_leftovers(log.folder))
    for path in log.folder.glob("frames-*.npz"):
        cached = _load(path)
        rest = cached.only(cached.heads.keys() - set(streams))
        if rest is not cached or not rest.heads:
            _delete(path)  # first, since a full disk may not let the rest be saved
            _save(path, rest)


def discard(folder: Path) -> None:
    _delete(*folder.glob("frames-*.npz"), *_leftovers(folder))


def _leftovers(folder: Path) -> list[Path]:
    """Files that were left half written, and the caches of formats 1 and 2."""
    return [*folder.glob("frames-*.part"), *folder.glob("facts-cache.sqlite*")]


def _delete(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def _save(path: Path, replayed: Replayed) -> None:
    """A failure, such as a full disk, leaves the cache as it was."""
    if not replayed.heads:
        return _delete(path)
    arrays: dict[str, Any] = {"about": json.dumps([_EDITION, replayed.heads]).encode()}
    for table, frame in replayed.tables.items():
        for name, column in frame.items():
            if column.dtype == "category":
                words = json.dumps(column.cat.categories.tolist())
                arrays[f"{table} {name} categories"] = words.encode()
                column = column.cat.codes
            arrays[f"{table} {name}"] = column.to_numpy()
    draft = path.with_suffix(f".{secrets.token_hex(4)}.part")
    with suppress(OSError):
        with draft.open("wb") as file:
            np.savez(file, **arrays)
        draft.replace(path)
    return _delete(draft, *path.parent.glob("facts-cache.sqlite*"))


def _load(path: Path) -> Replayed:
    """Nothing, if the file is missing, out of date or damaged."""
    # Damage can show as almost any error, from the zip, the arrays or the JSON.
    with suppress(Exception), zipfile.ZipFile(path) as file:
        edition, heads = json.loads(_array(file, "about").item())
        if edition == _EDITION:
            return Replayed(heads, {table: _frame(file, table) for table in ROW_TYPES})
    return together([])


def _frame(file: zipfile.ZipFile, table: str) -> pd.DataFrame:
    columns = {}
    for name, dtype in (dtypes_of(ROW_TYPES[table]) | {"stream": "category"}).items():
        columns[name] = _array(file, f"{table} {name}")
        if dtype == "category":
            words = json.loads(_array(file, f"{table} {name} categories").item())
            columns[name] = pd.Categorical.from_codes(columns[name], pd.Index(words, dtype="str"))
    return pd.DataFrame(columns, copy=False)


def _array(file: zipfile.ZipFile, name: str) -> Any:
    """The whole entry is read first, because only then is its checksum checked."""
    return np.load(io.BytesIO(file.read(f"{name}.npy")))
