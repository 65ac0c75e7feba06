"""Going back to the latest backup, and rescuing what can be read of the work done since."""

import shutil
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from sessions.store import backups, formats, locks
from sessions.store.database import FILE_NAME, DamagedError, Database, StorageError
from sessions.store.erasure import Erasure

_ROWS_AT_ONCE = 100
_MOST_UNREAD_ROWS = 100_000
"""After so many rows in a run are missing or damaged, a table is taken to have ended."""


class Restored(NamedTuple):
    backup: Path
    rescued: Path | None
    """A data folder: the backup, with whatever newer work could be read from the damaged log."""


def restore(folder: Path) -> Restored:
    backup = backups.latest(folder)
    if backup is None:
        raise StorageError(
            f"There is no backup in {folder / backups.FOLDER}. To start afresh, move {FILE_NAME} "
            f"out of {folder}."
        )
    with locks.exclusive_use(folder), TemporaryDirectory(".part", dir=backup.parent) as name:
        restored = Path(name, "restored.sqlite")
        rescued = Path(name, "rescued.sqlite")
        damaged = Path(name, "damaged.sqlite")
        _sound_copy(backup, restored)
        for end in ("", "-wal", "-journal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(folder / (FILE_NAME + end), f"{damaged}{end}")
        with closing(Database(damaged)) as source:
            _read(source, "PRAGMA writable_schema = ON")  # or a file cut short gives nothing
            _keep_erasures(source, restored)
            shutil.copyfile(restored, rescued)
            has_newer_work = _rescue(source, rescued)
        when = time.strftime("%Y%m%d-%H%M%S")
        kept = backup.with_name(f"{backups.RESCUED}{when}") if has_newer_work else None
        if kept:
            kept.mkdir(exist_ok=True)
            rescued.replace(kept / FILE_NAME)
        backups.flush(restored)
        for file in sorted(folder.glob(f"{FILE_NAME}*"), reverse=True):
            file.replace(backup.with_name(f"{backups.DAMAGED}{when}-{file.name}"))
        restored.replace(folder / FILE_NAME)
        backups.clear_trouble(folder)
    return Restored(backup, kept)


def _sound_copy(backup: Path, path: Path) -> None:
    shutil.copyfile(backup, path)
    try:
        with closing(Database(path)) as copy:
            copy.verify()
            formats.upgrade(copy, back_up=False)
            copy.run("DELETE FROM erasing")  # a backup never holds what these erased
    except DamagedError:
        raise StorageError(f"The backup {backup} is damaged too. Nothing was changed.") from None


def _read(damaged: Database, sql: str, *values: object) -> list[Any]:
    with suppress(StorageError):
        return damaged.run(sql, *values)
    return []


def _keep_erasures(damaged: Database, path: Path) -> None:
    """What was erased since the backup stays erased."""
    with closing(Database(path)) as log:
        marks = _read(damaged, "SELECT mark, session FROM erased")
        log.run_many("INSERT OR IGNORE INTO erased VALUES (?, ?)", marks)
        if unfinished := _read(damaged, "SELECT session, player FROM erasing"):
            Erasure(log).begin(unfinished)


def _readable_rows(damaged: Database, table: str, columns: str) -> Iterator[Any]:
    """Row by row wherever a stretch of the table cannot be read whole."""
    sql = f"SELECT {columns} FROM {table} WHERE rowid BETWEEN ? AND ?"
    first = last_found = 0
    while first < last_found + _MOST_UNREAD_ROWS:
        stretch = range(first, first + _ROWS_AT_ONCE)
        try:
            rows = damaged.run(sql, stretch[0], stretch[-1])
        except StorageError:
            rows = [row for each in stretch for row in _read(damaged, sql, each, each)]
        yield from rows
        first = stretch.stop
        if rows:
            last_found = stretch.stop


def _rescue(damaged: Database, path: Path) -> bool:
    """Add what can be read to this copy of the backup. Returns whether any of it is newer."""
    with closing(Database(path)) as log, log.transaction():
        before = log.changes
        for stream, kind, session in _readable_rows(damaged, "streams", "id, kind, session"):
            _rescue_stream(damaged, log, stream, kind, session)
        sql = (
            "INSERT INTO personal SELECT ?1, ?2, ?3, ?4, ?5, NULL WHERE json_valid(?5) "
            "ON CONFLICT DO UPDATE SET at = ?4, body = ?5 WHERE at < ?4"
        )
        records = _readable_rows(damaged, "personal", "session, player, key, at, body")
        log.run_many(sql, (row for row in records if None not in row))
        is_newer = log.changes > before
        aliases = _read(damaged, "SELECT old, new, session FROM aliases")
        log.run_many("INSERT OR REPLACE INTO aliases VALUES (?, ?, ?, NULL)", aliases)
    return is_newer


def _rescue_stream(damaged: Database, log: Database, stream: str, kind: str, session: str) -> None:
    """As far as its events can be read without a gap."""
    if None in (stream, kind, session):
        return
    [(head,)] = log.run("SELECT count(*) FROM events WHERE stream = ?", stream)
    sql = "SELECT kind, at, body FROM events WHERE stream = ? AND number = ? AND json_valid(body)"
    while (event := _read(damaged, sql, stream, head + 1)) and None not in event[0]:
        head += 1
        log.run("INSERT INTO events VALUES (?, ?, ?, ?, ?, NULL)", stream, head, *event[0])
        log.run(
            "INSERT INTO streams VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET head = ?4",
            *(stream, kind, session, head),
        )
