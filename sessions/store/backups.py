"""Copies of the log: a recent one to go back to, and one from before each change of format."""

import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sessions.store.database import FILE_NAME, DamagedError, Database, StorageError

FOLDER = "backups"
RECENT = "recent.sqlite"
RESCUED, DAMAGED = "rescued-", "damaged-"
"""Start the names of what ``restore`` leaves: a folder of newer work, and the damaged log."""
_DAMAGE_NOTE, _FAILURE_NOTE = "log-is-damaged.txt", "backup-failed.txt"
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
    """False if it failed, and ``trouble`` then says why. A damaged log never replaces a backup."""
    folder = log.path.parent
    try:
        with _copy_of(log) as copy:
            with closing(Database(copy)) as written:
                written.verify()
                erasures = written.run(_ERASURES)
            with log.transaction():
                if log.run(_ERASURES) != erasures:  # it holds someone who has just been erased
                    return False
                copy.replace(copy.with_name(RECENT))
    except (StorageError, OSError) as error:
        _note_trouble(log, error)
        return False
    clear_trouble(folder)
    return True


def _note_trouble(log: Database, error: Exception) -> None:
    folder = log.path.parent
    cause = getattr(error, "strerror", None) or str(error).removeprefix("Nothing was saved: ")
    with suppress(OSError, StorageError):
        if isinstance(error, DamagedError):
            (folder / _DAMAGE_NOTE).write_text(error.how, "utf-8")
        elif not log.run("SELECT 1 FROM erasing"):  # an erasure removes any half-written copy
            (folder / _FAILURE_NOTE).write_text(cause.rstrip("."), "utf-8")


def found_damage(folder: Path) -> bool:
    return (folder / _DAMAGE_NOTE).exists()


def trouble(folder: Path) -> str | None:
    """Why the latest backup failed, in words for the host."""
    with suppress(OSError):
        damage = DamagedError(folder / FILE_NAME, (folder / _DAMAGE_NOTE).read_text("utf-8"))
        return f"Backups have stopped. {damage}"
    with suppress(OSError):
        cause = (folder / _FAILURE_NOTE).read_text("utf-8") or "the host's disk is full"
        return f"The latest backup failed: {cause}."
    return None


def clear_trouble(folder: Path) -> None:
    _remove([folder / _DAMAGE_NOTE, folder / _FAILURE_NOTE])


@contextmanager
def _copy_of(log: Database) -> Iterator[Path]:
    copy = log.path.parent / FOLDER / f"{secrets.token_hex(4)}.part"
    copy.parent.mkdir(exist_ok=True, mode=0o700)
    try:
        copy.touch()
        began = copy.stat().st_mtime_ns
        log.run("VACUUM INTO ?", str(copy))
        flush(copy)
        os.utime(copy, ns=(began, began))  # so that what was written meanwhile counts as newer
        yield copy
    finally:
        copy.unlink(missing_ok=True)


def flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def forget(log: Database, remove_from: Callable[[Database], object]) -> None:
    """Take what has been erased from the log out of every copy too."""
    folder = log.path.parent / FOLDER
    if not folder.is_dir():
        return
    stale = [] if take(log) else list(folder.glob(RECENT))
    rescued = list(folder.glob(f"{RESCUED}*/{FILE_NAME}"))
    for path in (*_older_formats(folder.parent), *stale, *rescued):
        try:
            with closing(Database(path)) as copy:
                remove_from(copy)
                copy.run("VACUUM")
                copy.empty_wal(patiently=True)
        except DamagedError:
            _remove(list(path.parent.glob(f"{path.name}*")))
    # Nothing can be picked out of a half-written or a damaged copy.
    _remove([*folder.glob("*.part*"), *folder.glob(f"{DAMAGED}*")])
    for path in rescued:  # if it was opened, it has a cache and backups of its own
        _remove([each for each in path.parent.iterdir() if not each.name.startswith(FILE_NAME)])


def _remove(paths: Sequence[Path]) -> None:
    for path in paths:
        shutil.rmtree(path, ignore_errors=True)
        with suppress(OSError):  # on Windows, its writer removes it
            path.unlink()
