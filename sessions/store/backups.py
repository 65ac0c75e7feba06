"""Copies of the log: a recent one to go back to, and one from before each change of format."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sessions.store.database import FILE_NAME, Database, StorageError

FOLDER = "backups"
RECENT = "recent.sqlite"
_ALWAYS_BYTES = 20_000_000
"""A log this small is copied at every chance."""
_BIG_LOG_SECONDS = 1800
_ERASURES = "SELECT value FROM settings WHERE key = 'erasures'"


def latest(folder: Path) -> Path | None:
    kept = [folder / FOLDER / RECENT, *sorted(_older_formats(folder), reverse=True)]
    return next((path for path in kept if path.is_file()), None)


def _older_formats(folder: Path) -> list[Path]:
    return list((folder / FOLDER).glob("format-*.sqlite"))


def age(folder: Path) -> float:
    """Seconds since the recent backup, or 0 if the log has not changed since."""
    taken = _modified(folder / FOLDER / RECENT)
    changed = max(_modified(folder / (FILE_NAME + end)) for end in ("", "-wal"))
    return abs(time.time() - taken) if changed >= taken else 0


def _modified(path: Path) -> float:
    with suppress(OSError):
        if (found := path.stat()).st_size:
            return found.st_mtime
    return 0


def before_upgrade(path: Path, old_format: int) -> None:
    """The caller holds the write lock, so the copy lacks nothing."""
    try:
        _remove(list((path.parent / FOLDER).glob("*.part*")))
        with closing(Database(path)) as reader, _copy_of(reader) as copy:
            copy.replace(copy.with_name(f"format-{old_format}.sqlite"))
    except OSError as error:
        raise StorageError(
            f"{path} is of an older format, and cannot be backed up before it is brought up to "
            f"date ({error.strerror}). It is untouched."
        ) from None


def take_if_due(log: Database) -> None:
    with suppress(OSError):
        if log.path.stat().st_size < _ALWAYS_BYTES or age(log.path.parent) > _BIG_LOG_SECONDS:
            take(log)


def take(log: Database) -> bool:
    """False if it failed. A damaged log never replaces a sound backup."""
    with suppress(StorageError, OSError), _copy_of(log) as copy:
        with closing(Database(copy)) as written:
            written.verify()
            erasures = written.run(_ERASURES)
        with log.transaction():
            if log.run(_ERASURES) == erasures:  # or it holds someone who has just been erased
                copy.replace(copy.with_name(RECENT))
                return True
    return False


@contextmanager
def _copy_of(log: Database) -> Iterator[Path]:
    copy = log.path.parent / FOLDER / f"{secrets.token_hex(4)}.part"
    copy.parent.mkdir(exist_ok=True, mode=0o700)
    try:
        log.run("VACUUM INTO ?", str(copy))
        _flush(copy)
        yield copy
    finally:
        copy.unlink(missing_ok=True)


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def forget(log: Database, erased: Sequence[tuple[str, str | None]]) -> None:
    """Take these players (or, with None, whole sessions) out of every copy."""
    folder = log.path.parent / FOLDER
    if not folder.is_dir():
        return
    fresh = [folder / RECENT] if take(log) else []
    for path in {*_older_formats(folder.parent), *folder.glob(RECENT)}.difference(fresh):
        try:
            with closing(Database(path)) as backup:
                delete(backup, erased)
                backup.scrub()
        except StorageError:
            _remove(list(folder.glob(f"{path.name}*")))
    # Nothing can be picked out of a half-written or a damaged copy.
    _remove([*folder.glob("*.part*"), *folder.glob("damaged-*")])


def delete(database: Database, erased: Sequence[tuple[str, str | None]]) -> None:
    sessions = [(session,) for session, player in erased if player is None]
    with database.transaction():
        database.run_many("DELETE FROM personal WHERE session = ? AND player = ?", erased)
        for statement in (
            "DELETE FROM events WHERE stream IN (SELECT id FROM streams WHERE session = ?)",
            "DELETE FROM streams WHERE session = ?",
            "DELETE FROM personal WHERE session = ?",
        ):
            database.run_many(statement, sessions)


def _remove(paths: Sequence[Path]) -> None:
    for path in paths:
        with suppress(FileNotFoundError, PermissionError):  # on Windows, its writer removes it
            path.unlink()


def restore(folder: Path) -> Path:
    """Put the latest backup in the log's place, keep the damaged log, and say which was used."""
    backup = latest(folder)
    if backup is None:
        raise StorageError(
            f"There is no backup in {folder / FOLDER}. To start afresh, move {FILE_NAME} out of "
            f"{folder}."
        )
    try:
        with closing(Database(backup)) as copy:
            copy.verify()
    except StorageError:
        raise StorageError(f"The backup {backup} is damaged too. Nothing was changed.") from None
    incoming, aside = backup.with_suffix(".part"), time.strftime("damaged-%Y%m%d-%H%M%S-")
    shutil.copyfile(backup, incoming)
    _flush(incoming)
    for file in sorted(folder.glob(f"{FILE_NAME}*"), reverse=True):
        file.replace(backup.with_name(aside + file.name))
    incoming.replace(folder / FILE_NAME)
    return backup
