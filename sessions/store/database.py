"""One SQLite file: transactions, and failures in plain words."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs

FILE_NAME = "log.sqlite"
DATA_VARIABLE = "BLUFFLAB_DATA"
PATIENCE_SECONDS = 10.0
_MISTAKES = (sqlite3.IntegrityError, sqlite3.ProgrammingError)


class StorageError(Exception):
    """The data folder cannot be read or written. Nothing was half-saved."""


class DamagedError(StorageError):
    def __init__(self, path: Path, how: str) -> None:
        super().__init__(
            f"{path} is damaged and cannot be read: {how}. It has not been replaced. To go back "
            "to the latest backup, stop Bluff Lab and run: blufflab restore"
        )


class NewerError(StorageError):
    def __init__(self, subject: object, sign: str) -> None:
        self.sign = sign
        super().__init__(
            f"{subject} was written by a newer Bluff Lab ({sign}). It is untouched: update "
            "Bluff Lab to open it."
        )


class StaleError(ValueError):
    """Something else happened first, so this no longer applies."""

    def __init__(
        self, message: str = "The game had already moved on. This is how it stands."
    ) -> None:
        super().__init__(message)


def data_folder(chosen: str | Path | None = None) -> Path:
    named = chosen or os.environ.get(DATA_VARIABLE)
    return Path(named or platformdirs.user_data_dir("blufflab", False)).expanduser().resolve()


class Database:
    def __init__(self, path: Path, *, private: bool = False) -> None:
        """A ``private`` one is empty and vanishes when closed; ``path`` only names it in errors."""
        self.path, self.is_private = path, private
        self.rewinds = 0
        """Counts rollbacks, after which whatever was read inside the transaction is void."""
        try:
            # Callers take turns across threads: see the lock in the widgets.
            self._connection = sqlite3.connect(
                "" if private else path,
                timeout=PATIENCE_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from None

    def run(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(sql, values).fetchall()
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self._explained(error) from None

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        try:
            self._connection.executemany(sql, rows)
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from None

    @contextmanager
    def transaction(self, mode: str = "IMMEDIATE") -> Iterator[None]:
        """All of the block's writes are saved, or none. Inner blocks join the outer one."""
        if self._connection.in_transaction:
            yield
            return
        self.run(f"BEGIN {mode}")
        written = self.changes
        try:
            yield
            self.run("COMMIT")
        except BaseException:
            self.rewinds += self.changes != written
            self._connection.rollback()
            raise

    @property
    def changes(self) -> int:
        """How many rows this connection has written."""
        return self._connection.total_changes

    def version(self) -> tuple[int, int]:
        """Changes whenever this or any other connection writes."""
        return self.run("PRAGMA data_version")[0][0], self.changes

    def fill_from(self, other: "Database") -> None:
        try:
            other._connection.backup(self._connection)
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from None

    def scrub(self) -> bool:
        """Leave no byte of a deleted row in the files. False if a reader kept some there."""
        self.run("VACUUM")
        return not self.run("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]

    def verify(self) -> None:
        """Read every page and row, so that damage is found before it changes a result."""
        checks = {
            # Not integrity_check(1): a newer SQLite takes that 1 for a table's name.
            "SELECT 1 FROM pragma_integrity_check WHERE integrity_check != 'ok'": "some pages",
            "SELECT 1 FROM events WHERE NOT json_valid(body) LIMIT 1": "some events",
            "SELECT 1 FROM personal WHERE NOT json_valid(body) LIMIT 1": "some answers",
            "SELECT 1 FROM streams WHERE head != (SELECT count(*) FROM events WHERE stream = id) "
            "LIMIT 1": "some games",
        }
        for sql, what in checks.items():
            if self.run(sql):
                raise DamagedError(self.path, f"{what} are garbled")

    def close(self) -> None:
        self._connection.close()

    def _explained(self, error: Exception) -> Exception:
        if isinstance(error, _MISTAKES):
            return error
        unwritable = f"the data folder {self.path.parent} cannot be written to"
        cause = {
            sqlite3.SQLITE_FULL: "the host's disk is full; free some space and try again",
            sqlite3.SQLITE_BUSY: "the log is locked by another program; close it and try again",
            sqlite3.SQLITE_READONLY: unwritable,
            sqlite3.SQLITE_CANTOPEN: unwritable,
            sqlite3.SQLITE_IOERR: "the host's disk is full or failing",
        }.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if cause is None:  # SQLite quotes a garbled text in full, and it may be personal
            return DamagedError(self.path, str(error).partition(" with text")[0])
        return StorageError(f"Nothing was saved: {cause}.")
