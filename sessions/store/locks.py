"""Knowing whether anything has the log open, even once the log itself is damaged or gone.

The lock is SQLite's own, on an empty file: it works on every system, and ends with its process.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sessions.store.database import PATIENCE_SECONDS, StorageError

_FILE_NAME = "in-use.lock"


def share(folder: Path) -> sqlite3.Connection | None:
    """Say that the folder is in use, until the connection is closed."""
    with suppress(sqlite3.DatabaseError):  # reading must go on, even on a full disk
        lock = sqlite3.connect(
            folder / _FILE_NAME, timeout=PATIENCE_SECONDS, check_same_thread=False
        )
        lock.execute("BEGIN")
        lock.execute("SELECT 1 FROM sqlite_master").fetchall()
        return lock
    return None


@contextmanager
def exclusive_use(folder: Path) -> Iterator[None]:
    with closing(sqlite3.connect(folder / _FILE_NAME, timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StorageError(
                    f"Bluff Lab is still running on {folder}. Stop it, and any notebook that uses "
                    "it, and try again. Nothing was changed."
                ) from None
        yield
