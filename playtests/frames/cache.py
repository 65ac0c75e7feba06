"""Each stream's packed rows, kept beside the log. Deleting the file costs only time."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from playtests.frames.copied import Copy
from playtests.frames.ledger import Ledger
from playtests.frames.packing import Packed, layout, pack
from playtests.frames.recorded import recorded_rows
from playtests.frames.rows import ROW_TYPES, StreamRows
from playtests.frames.screen import screen_rows
from playtests.frames.sheet import sheet_rows
from playtests.recorder.recording import Recording
from sessions.store.log import Event, Log, StreamInfo
from sessions.tables.table import Table

FILE_NAME = "facts-cache.sqlite"
_DEFINITIONS = 4
"""Raise this when a column's meaning changes. A change of columns is noticed by itself."""
_EDITION = zlib.crc32(repr((_DEFINITIONS, *map(layout, ROW_TYPES))).encode())
_BRIEF = [field for field in Packed._fields if field != "actions"]
_TABLES = {"briefs": _BRIEF, "moves": ["actions"]}
"""The moves are most of the bytes, and are kept apart so that they can be left unread."""
_STREAMS_AT_ONCE = 200
_FAILURES = (sqlite3.DatabaseError, TypeError, UnicodeError, MemoryError)
"""What reading a damaged file can raise."""


def packed(
    log: Log, streams: Sequence[StreamInfo], keep: bool = True, moves: bool = True
) -> list[Packed]:
    """Without ``keep``, nothing is cached: the events may yet be rolled back."""
    found: list[Packed] = []
    kept = _read(log, streams, moves)
    for first in range(0, len(streams), _STREAMS_AT_ONCE):
        some = streams[first : first + _STREAMS_AT_ONCE]
        fresh = {info: derive(log, info) for info in some if info not in kept}
        remember(log, {info: rows for info, rows in fresh.items() if keep and rows.deals})
        fresh = fresh if moves else {i: rows._replace(actions=b"") for i, rows in fresh.items()}
        found += [kept.get(info) or fresh[info] for info in some]
    return found


def derive(log: Log, info: StreamInfo) -> Packed:
    """As the stream was when it had ``head`` events. It may have grown since, or gone."""
    events = log.read(info.id)
    return (
        from_events(info, events[: info.head]) if len(events) >= info.head else pack(StreamRows())
    )


def from_events(info: StreamInfo, events: Sequence[Event]) -> Packed:
    if info.kind == "trinity":
        return pack(screen_rows(Table.of_events(info.id, events)))
    if info.kind == "recording":
        return pack(recorded_rows(Recording.of_events(info.id, events)))
    if info.kind == "sheet":
        return pack(sheet_rows(Ledger.of_events(info.id, events)))
    return pack(Copy.of_events(info.id, events).rows)


def erase_playtests(log: Log, *sessions: str) -> None:
    """Delete playtests for good, from the log and from here."""
    forget(log, [info.id for session in sessions for info in log.streams(session=session)])
    log.erase(*sessions)


def forget(log: Log, streams: Sequence[str]) -> None:
    if log.database.is_private:
        return
    try:
        with closing(_prepared(log.folder / FILE_NAME)) as cache, cache:
            for table in _TABLES:
                cache.executemany(f"DELETE FROM {table} WHERE stream = ?", zip(streams))
    except _FAILURES:
        discard(log.folder)  # even if it is only busy: what it holds must not stay


def discard(folder: Path) -> None:
    for path in folder.glob(f"{FILE_NAME}*"):
        with suppress(OSError):
            path.unlink()


def remember(log: Log, fresh: dict[StreamInfo, Packed]) -> None:
    if fresh and not log.database.is_private:
        with _opened(log) as cache:
            for table, columns in _TABLES.items():
                parts = (
                    (info, [getattr(rows, c) for c in columns]) for info, rows in fresh.items()
                )
                cache.executemany(
                    f"INSERT OR REPLACE INTO {table} VALUES (?, ?{', ?' * len(columns)})",
                    [(info.id, _seal(info, values), *values) for info, values in parts],
                )


def _seal(info: StreamInfo, values: Sequence[str | bytes]) -> int:
    """Differs if the stream has grown, the columns have changed, or a byte has been damaged."""
    seal = zlib.crc32(f"{info.id} {info.head} {list(map(len, values))}".encode(), _EDITION)
    for value in values:
        seal = zlib.crc32(value.encode() if isinstance(value, str) else value, seal)
    return seal


def _read(log: Log, streams: Sequence[StreamInfo], moves: bool) -> dict[StreamInfo, Packed]:
    with _opened(log) as cache:
        briefs = _sound(cache, "briefs", streams)
        actions = _sound(cache, "moves", streams) if moves else dict.fromkeys(briefs, (b"",))
        return {
            info: Packed(*brief[:3], *actions[info], *brief[3:])
            for info, brief in briefs.items()
            if info in actions
        }
    return {}


def _sound(
    cache: sqlite3.Connection, table: str, streams: Sequence[StreamInfo]
) -> dict[StreamInfo, Any]:
    """The rows whose seals hold. They are fetched in the file's order, which is quickest."""
    wanted = {info.id: info for info in streams}
    places = f"SELECT rowid FROM {table} WHERE stream IN (SELECT value FROM json_each(?))"
    rows = cache.execute(
        f"SELECT * FROM {table} WHERE rowid IN ({places})", [json.dumps([*wanted])]
    )
    return {
        info: values
        for stream, seal, *values in rows
        if (info := wanted.get(stream)) and seal == _seal(info, values)
    }


@contextmanager
def _opened(log: Log) -> Iterator[sqlite3.Connection]:
    """A failure only ends the block, and a damaged file is thrown away."""
    with closing(_connect(log)) as cache:
        try:
            with cache:
                yield cache
        except _FAILURES as error:
            cache.close()
            _give_up(log, error)


def _connect(log: Log) -> sqlite3.Connection:
    """If the file is of no use, a cache in memory stands in for it."""
    if not log.database.is_private:
        try:
            return _prepared(log.folder / FILE_NAME)
        except _FAILURES as error:
            _give_up(log, error)
    return _prepared(":memory:")


def _prepared(path: Path | str) -> sqlite3.Connection:
    cache = sqlite3.connect(path, timeout=2)
    try:
        cache.execute("PRAGMA secure_delete = ON")
        cache.execute("DROP TABLE IF EXISTS facts")  # format 1's, which had no seals
        for table, columns in _TABLES.items():
            own = ", ".join(columns)
            cache.execute(
                f"CREATE TABLE IF NOT EXISTS {table} (stream TEXT PRIMARY KEY, seal, {own})"
            )
    except _FAILURES:
        cache.close()
        raise
    return cache


def _give_up(log: Log, error: Exception) -> None:
    if getattr(error, "sqlite_errorcode", 0) != sqlite3.SQLITE_BUSY:
        discard(log.folder)
