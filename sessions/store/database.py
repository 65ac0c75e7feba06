"""The SQLite file: where it is, its format, transactions, and failures in plain words."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs

FORMAT = 1
FILE_NAME = "log.sqlite"
DATA_VARIABLE = "BLUFFLAB_DATA"
PATIENCE_SECONDS = 10.0
_APPLICATION_ID = int.from_bytes(b"Bluf")
_SCHEMA = (
    """CREATE TABLE streams (
        id TEXT PRIMARY KEY, kind TEXT NOT NULL, session TEXT NOT NULL, head INTEGER NOT NULL)""",
    "CREATE INDEX streams_by_session ON streams (session, kind)",
    "CREATE INDEX streams_by_kind ON streams (kind)",
    """CREATE TABLE events (
        stream TEXT NOT NULL, number INTEGER NOT NULL,
        kind TEXT NOT NULL, at REAL NOT NULL, body TEXT NOT NULL,
        PRIMARY KEY (stream, number)) WITHOUT ROWID""",
    """CREATE TABLE personal (
        session TEXT NOT NULL, player TEXT NOT NULL, key TEXT NOT NULL,
        at REAL NOT NULL, body TEXT NOT NULL,
        PRIMARY KEY (session, player, key))""",
    "CREATE INDEX personal_by_key ON personal (key)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


class StorageError(Exception):
    """The data folder cannot be read or written. Nothing was half-saved."""


def data_folder(chosen: str | Path | None = None) -> Path:
    named = chosen or os.environ.get(DATA_VARIABLE)
    return Path(named or platformdirs.user_data_dir("blufflab", False)).expanduser().resolve()


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.rewinds = 0
        """Counts rollbacks, after which whatever was read inside the transaction is void."""
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            raise StorageError(
                f"The data folder {folder} cannot be made ({error.strerror}): choose another "
                "with --data."
            ) from None
        with self._explained():
            # Callers take turns across threads: see the lock in the widgets.
            self._connection = sqlite3.connect(
                self.path, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except StorageError:
            self.close()
            raise

    def _prepare(self) -> None:
        fresh = self._is_fresh()
        self.run("PRAGMA synchronous = FULL")
        self.run("PRAGMA secure_delete = ON")
        if fresh:
            with self.transaction():
                if self._is_fresh():
                    for statement in _SCHEMA:
                        self.run(statement)
        if self.run("PRAGMA journal_mode") != [("wal",)]:
            self._switch_to_wal()

    def _switch_to_wal(self) -> None:
        # SQLite does not wait for others during this one switch, so wait by taking the lock.
        for _ in range(100):
            try:
                self._connection.execute("PRAGMA journal_mode = WAL").fetchall()
                return
            except sqlite3.OperationalError:
                with self.transaction():
                    pass
        self.run("PRAGMA journal_mode = WAL")

    def _is_fresh(self) -> bool:
        [(application, version, tables)] = self.run(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        )
        if version > FORMAT:
            raise StorageError(
                f"{self.path} was written by a newer Bluff Lab (format {version}; this one reads "
                f"{FORMAT}). It is untouched: update Bluff Lab to open it."
            )
        if tables and application != _APPLICATION_ID:
            raise StorageError(f"{self.path} is not a Bluff Lab log. It is untouched.")
        return not tables

    def run(self, sql: str, *values: object) -> list[Any]:
        with self._explained():
            return self._connection.execute(sql, values).fetchall()

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self._explained():
            self._connection.executemany(sql, rows)

    @contextmanager
    def transaction(self, mode: str = "IMMEDIATE") -> Iterator[None]:
        """All of the block's writes are saved, or none. Inner blocks join the outer one."""
        if self._connection.in_transaction:
            yield
            return
        self.run(f"BEGIN {mode}")
        written = self._connection.total_changes
        try:
            yield
            self.run("COMMIT")
        except BaseException:
            self.rewinds += self._connection.total_changes != written
            self._connection.rollback()
            raise

    def version(self) -> tuple[int, int]:
        """Changes whenever this or any other connection writes."""
        return self.run("PRAGMA data_version")[0][0], self._connection.total_changes

    def scrub(self) -> None:
        """Leave no byte of a deleted row in the database or its write-ahead file."""
        self.run("VACUUM")
        if self.run("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
            raise StorageError(
                "It is deleted, but another program has the log open, so traces remain in its "
                "files until that program and Bluff Lab have both been closed."
            )

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            unwritable = f"the data folder {self.path.parent} cannot be written to"
            cause = {
                sqlite3.SQLITE_FULL: "the host's disk is full; free some space and try again",
                sqlite3.SQLITE_BUSY: "the log is locked by another program; close it and try again",
                sqlite3.SQLITE_READONLY: unwritable,
                sqlite3.SQLITE_CANTOPEN: unwritable,
                sqlite3.SQLITE_IOERR: "the host's disk is full or failing",
            }.get(error.sqlite_errorcode & 0xFF, f"{self.path} cannot be read ({error})")
            raise StorageError(f"Nothing was saved: {cause}.") from None
