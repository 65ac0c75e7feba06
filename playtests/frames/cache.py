"""Each stream's packed rows, kept beside the log. Deleting the file costs only time."""

import sqlite3
import zlib
from collections.abc import Sequence
from contextlib import closing, suppress

from playtests.frames.copied import Copy
from playtests.frames.ledger import Ledger
from playtests.frames.packing import Packed, layout, pack
from playtests.frames.recorded import recorded_rows
from playtests.frames.rows import ROW_TYPES
from playtests.frames.screen import screen_rows
from playtests.frames.sheet import sheet_rows
from playtests.recorder.recording import Recording
from sessions.store.log import Log, StreamInfo
from sessions.tables.table import Table

FILE_NAME = "facts-cache.sqlite"
_DEFINITIONS = 1
"""Raise this when a column's meaning changes. A change of columns is noticed by itself."""
_EDITION = zlib.crc32(repr((_DEFINITIONS, *map(layout, ROW_TYPES))).encode())


def packed(log: Log, streams: Sequence[StreamInfo], keep: bool = True) -> list[Packed]:
    """Without ``keep``, nothing is cached: the events may yet be rolled back."""
    kept = _read(log, streams)
    fresh = {info: derive(log, info) for info in streams if info not in kept}
    remember(log, fresh if keep else {})
    return [kept.get(info) or fresh[info] for info in streams]


def derive(log: Log, info: StreamInfo) -> Packed:
    if info.kind == "trinity":
        return pack(screen_rows(Table(log, info.id)))
    if info.kind == "recording":
        return pack(recorded_rows(Recording(log, info.id)))
    if info.kind == "sheet":
        return pack(sheet_rows(Ledger(log, info.id)))
    return pack(Copy(log, info.id).rows)


def erase_playtests(log: Log, *sessions: str) -> None:
    """Delete playtests for good, from the log and from here."""
    streams = [(info.id,) for session in sessions for info in log.streams(session=session)]
    with suppress(sqlite3.DatabaseError), closing(_connect(log)) as cache, cache:
        cache.executemany("DELETE FROM facts WHERE stream = ?", streams)
    log.erase(*sessions)


def remember(log: Log, fresh: dict[StreamInfo, Packed]) -> None:
    if not fresh:
        return
    rows = [(info.id, info.head, _EDITION, *arrays) for info, arrays in fresh.items()]
    with suppress(sqlite3.DatabaseError), closing(_connect(log)) as cache, cache:
        cache.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def _read(log: Log, streams: Sequence[StreamInfo]) -> dict[StreamInfo, Packed]:
    kept = {}
    with suppress(sqlite3.DatabaseError), closing(_connect(log)) as cache:
        for info in streams:
            row = cache.execute(
                "SELECT * FROM facts WHERE stream = ? AND head = ? AND edition = ?",
                (info.id, info.head, _EDITION),
            ).fetchone()
            if row:
                kept[info] = Packed(*row[3:])
    return kept


def _connect(log: Log) -> sqlite3.Connection:
    cache = sqlite3.connect(log.folder / FILE_NAME, timeout=2)
    cache.execute("PRAGMA secure_delete = ON")
    cache.execute(
        "CREATE TABLE IF NOT EXISTS facts "
        "(stream TEXT PRIMARY KEY, head, edition, words, deals, seats, actions, rounds, stamps)"
    )
    return cache
