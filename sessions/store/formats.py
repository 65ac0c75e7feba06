"""Opening the log: making a new one, bringing an old one up to date, refusing what is unsafe."""

import os
import re
import shutil
import sys
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sessions.store import backups, database, locks
from sessions.store.database import FILE_NAME, DamagedError, Database, NewerError, StorageError
from sessions.store.upgrades import APPLICATION_ID, STEPS

FORMAT = len(STEPS)
_BEING_MADE = "log.being-made"
"""While this file is there, an empty log is a new one and not a damaged one."""
_REMOTE = re.compile(r"nfs|cifs|smb|afp|webdav|fuse\.sshfs")
_UPGRADE_PATIENCE_MS = 600_000


def open_log(folder: Path) -> Database:
    path, being_made = folder / FILE_NAME, folder / _BEING_MADE
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        _refuse_if_lost(path, being_made)
        if path.exists() and not (os.access(folder, os.W_OK) and os.access(path, os.W_OK)):
            return _read_only(path)
        if not path.exists():
            being_made.touch()
    except OSError as error:
        raise StorageError(
            f"The data folder {folder} cannot be made or read ({error.strerror}): choose another "
            "with --data."
        ) from None
    in_use = locks.share(folder)
    log = Database(path)
    log.in_use = in_use
    try:
        _prepare(log)
    except StorageError:
        log.close()
        raise
    with suppress(OSError):
        being_made.unlink()
    return log


def _refuse_if_lost(path: Path, being_made: Path) -> None:
    def is_empty() -> bool:
        return path.exists() and not path.stat().st_size

    if backups.latest(path.parent) and not path.exists():
        raise DamagedError(path, "the file is gone")
    if is_empty() and not being_made.exists() and is_empty():  # its maker may just have finished
        raise DamagedError(path, "the file has been emptied")


def _read_only(path: Path) -> Database:
    """SQLite needs to write beside a log even to read it, so read a private copy."""
    copy = Database(path, private=True)
    with TemporaryDirectory() as scratch:
        for file in path.parent.glob(f"{FILE_NAME}*"):
            shutil.copyfile(file, Path(scratch, file.name))
        with closing(Database(Path(scratch, FILE_NAME))) as original:
            copy.fill_from(original)
    upgrade(copy)
    copy.run("PRAGMA query_only = ON")
    return copy


def _prepare(log: Database) -> None:
    is_current = _format_of(log) == FORMAT
    log.run("PRAGMA synchronous = FULL")
    log.run("PRAGMA fullfsync = ON")  # or a Mac's disk may only promise to write
    log.run("PRAGMA secure_delete = ON")
    log.run("PRAGMA wal_autocheckpoint = 0")  # the Database does its own
    log.run("PRAGMA journal_size_limit = 1000000")
    if not is_current:
        log.run(f"PRAGMA busy_timeout = {_UPGRADE_PATIENCE_MS}")  # another may be backing it up
        upgrade(log)
        log.run(f"PRAGMA busy_timeout = {database.PATIENCE_SECONDS * 1000:.0f}")
    is_wal = log.run("PRAGMA journal_mode") == [("wal",)]
    if _can_share_memory(log.path.parent):
        if not is_wal:
            _switch_to_wal(log)
    elif is_wal:  # it was moved here
        log.run("PRAGMA journal_mode = DELETE")


@cache
def _can_share_memory(folder: Path) -> bool:
    """As SQLite's write-ahead log must. In a browser or a network folder, it cannot."""
    if sys.platform == "emscripten" or folder.drive.startswith("\\\\"):
        return False
    import psutil

    mounts = [m for m in psutil.disk_partitions(all=True) if folder.is_relative_to(m.mountpoint)]
    mount = max(mounts[::-1], key=lambda each: len(each.mountpoint), default=None)
    return not (mount and (_REMOTE.match(mount.fstype) or "remote" in mount.opts.split(",")))


def upgrade(log: Database, back_up: bool = True) -> None:
    """One transaction, so a process that is killed leaves the old format, whole."""
    with log.transaction():
        found = _format_of(log)
        if back_up and 0 < found < FORMAT and not log.is_private:
            backups.before_upgrade(log.path, found)
        for number, step in enumerate(STEPS[found:], found + 1):
            step(log)
            log.run(f"PRAGMA user_version = {number}")


def _format_of(log: Database) -> int:
    """0 for a file with no tables yet."""
    [(application, version, tables)] = log.run(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    )
    if tables and application != APPLICATION_ID:
        raise StorageError(f"{log.path} is not a Bluff Lab log. It is untouched.")
    if version > FORMAT:
        raise NewerError(log.path, f"format {version}; this one reads up to {FORMAT}")
    if not tables and not log.is_private and not log.path.with_name(_BEING_MADE).exists():
        # Unless its maker has finished since the first look.
        if log.run("SELECT 1 FROM sqlite_master"):
            return _format_of(log)
        raise DamagedError(log.path, "the file has been emptied")
    return int(version)


def _switch_to_wal(log: Database) -> None:
    # SQLite does not wait for others during this one switch, so wait by taking the lock.
    for _ in range(100):
        try:
            log.run("PRAGMA journal_mode = WAL")
            return
        except StorageError:
            with log.transaction():
                pass
    log.run("PRAGMA journal_mode = WAL")
