"""One SQLite file: transactions, and failures in plain words."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import platformdirs

from engine.languages import _

FILE_NAME = "log.sqlite"
DATA_VARIABLE = "BLUFFLAB_DATA"
PATIENCE_SECONDS = 10.0
OLDEST_SQLITE = (3, 35)
_LONGEST_WAL_BYTES = 4_000_000
_ATTEMPTS_TO_EMPTY = 6
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_MISTAKES = (sqlite3.IntegrityError, sqlite3.ProgrammingError)


class StorageError(Exception):
    """The data folder cannot be read or written. Nothing was half-saved."""


class BusyError(StorageError):
    """Another program has held the log for too long."""


class DamagedError(StorageError):
    def __init__(self, path: Path, how: str) -> None:
        self.how = how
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

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("The game had already moved on. This is how it stands."))


def data_folder(chosen: str | Path | None = None) -> Path:
    named = chosen or os.environ.get(DATA_VARIABLE)
    return Path(named or platformdirs.user_data_dir("blufflab", False)).expanduser().resolve()


class Database:
    def __init__(self, path: Path, *, private: bool = False) -> None:
        """A ``private`` one is empty and vanishes when closed; ``path`` only names it in errors."""
        self.path, self.is_private = path, private
        self.rewinds = 0
        """How many transactions were rolled back. Whatever was read inside one is void."""
        self.in_use: sqlite3.Connection | None = None
        """A lock that ends when this is closed."""
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise StorageError(
                f"This Python has SQLite {sqlite3.sqlite_version}, which is too old: Bluff Lab "
                "needs 3.35 or later. Install a newer Python. Your data is untouched."
            )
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
        if self.changes != written:
            self._checkpoint_if_due()

    @contextmanager
    def with_room(self) -> Iterator[None]:
        """Keep a big write's pages in memory until it is whole, which shortens others' wait."""
        [(usual,)] = self.run("PRAGMA cache_size")
        self.run("PRAGMA cache_size = -100000")
        try:
            yield
        finally:
            self.run(f"PRAGMA cache_size = {usual}")

    def _checkpoint_if_due(self) -> None:
        """Copy the write-ahead log (WAL) into the file, while nobody else can write.

        SQLite's own checkpoints run beside other writers, which up to its version 3.51.2 can
        corrupt the file, so ``open_log`` turns them off.
        """
        with suppress(OSError, StorageError):
            if not self.is_private and Path(f"{self.path}-wal").stat().st_size > _LONGEST_WAL_BYTES:
                with closing(Database(self.path)) as other, self.transaction():
                    other.run("PRAGMA wal_checkpoint(PASSIVE)")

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

    def empty_wal(self, patiently: bool) -> bool:
        """Empty the write-ahead log of old pages. False if readers or a checkpoint kept some."""
        self.run("PRAGMA busy_timeout = 500")  # games wait for as long as this does
        try:
            for attempt in range(_ATTEMPTS_TO_EMPTY if patiently else 1):
                time.sleep(0.1 * attempt)
                [(is_blocked, *_)] = self.run("PRAGMA wal_checkpoint(TRUNCATE)")
                if not is_blocked:
                    return True
            return False
        finally:
            self.run(f"PRAGMA busy_timeout = {PATIENCE_SECONDS * 1000:.0f}")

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
        if self.in_use:
            self.in_use.close()

    def _explained(self, error: Exception) -> Exception:
        if isinstance(error, _MISTAKES):
            return error
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        said = str(error).partition(" with text")[0]  # the garbled text itself may be personal
        is_garbled_text = isinstance(error, UnicodeError) or said.startswith("Could not decode")
        if code in _DAMAGE or is_garbled_text:
            return DamagedError(self.path, said)
        if code == sqlite3.SQLITE_BUSY:
            return BusyError(
                "Nothing was saved: the log is locked by another program; close it and try again."
            )
        unwritable = f"the data folder {self.path.parent} cannot be written to"
        cause = {
            sqlite3.SQLITE_FULL: "the host's disk is full; free some space and try again",
            sqlite3.SQLITE_READONLY: unwritable,
            sqlite3.SQLITE_CANTOPEN: unwritable,
            sqlite3.SQLITE_IOERR: "the host's disk is full or failing",
        }.get(code, f"SQLite {sqlite3.sqlite_version} says “{said}”")
        return StorageError(f"Nothing was saved: {cause}.")
