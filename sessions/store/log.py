"""The event log: numbered events in streams, each stream belonging to one session."""

import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from sessions.store import backups, formats
from sessions.store.aliases import Aliases
from sessions.store.database import FILE_NAME, Database, StorageError, data_folder
from sessions.store.database import StaleError as StaleError
from sessions.store.erasure import Erasure
from sessions.store.personal import Personal, bodies, to_json
from sessions.store.settings import Settings

_QUICK_TO_VERIFY_BYTES = 50_000_000
_DAY_SECONDS = 86_400
_INSERT_EVENTS = "INSERT INTO events VALUES (?, ?, ?, ?, ?, NULL)"


class Event(NamedTuple):
    kind: str
    at: float
    """Seconds since 1970, UTC."""
    body: dict[str, Any]


class StreamInfo(NamedTuple):
    id: str
    kind: str
    session: str
    head: int
    """How many events it has."""


def new_id() -> str:
    """96 random bits: unique across machines, so that logs can be merged."""
    return secrets.token_hex(12)


class Log:
    def __init__(
        self, folder: str | Path | None = None, clock: Callable[[], float] = time.time
    ) -> None:
        self._use(formats.open_log(data_folder(folder)), clock)
        with suppress(StorageError):  # reading must go on, even on a full disk
            self.erasure.finish(patiently=False)
        if backups.age(self.folder) > _DAY_SECONDS and self.streams("playtest", "class"):
            self._back_up()  # a kernel in someone's own Jupyter never closes its log

    def _use(self, database: Database, clock: Callable[[], float]) -> None:
        self.database, self.folder = database, database.path.parent
        self.now = clock
        self.transaction = database.transaction
        self.personal = Personal(database, lambda: self.now())
        self.aliases, self.settings = Aliases(database), Settings(database)
        self.erasure = Erasure(database)
        self._changes_when_opened = database.changes

    @classmethod
    def scratch(cls, clock: Callable[[], float] = time.time) -> Self:
        """An empty log that leaves no file behind."""
        log, database = cls.__new__(cls), Database(data_folder() / FILE_NAME, private=True)
        formats.upgrade(database)
        log._use(database, clock)
        return log

    def verify(self) -> Self:
        """Refuse a damaged log. A big one is read through only once a backup has found damage."""
        is_small = self.database.path.stat().st_size < _QUICK_TO_VERIFY_BYTES
        if is_small or backups.found_damage(self.folder):
            self.database.verify()
        return self

    def _back_up(self) -> None:
        if not self.database.is_private:
            backups.take_if_due(self.database)

    def create(self, stream: str, kind: str, session: str, events: Iterable[Event]) -> None:
        rows = event_rows(stream, 0, events)
        with self.transaction():
            self.database.run(
                "INSERT INTO streams VALUES "
                "(?1, ?2, coalesce((SELECT new FROM aliases WHERE old = ?3), ?3), ?4)",
                *(stream, kind, session, len(rows)),
            )
            self.database.run_many(_INSERT_EVENTS, rows)

    def append(self, stream: str, after: int, events: Iterable[Event]) -> None:
        """Add events after event number ``after``, or refuse if that is no longer the last."""
        rows = event_rows(stream, after, events)
        with self.transaction():
            if self.head(stream) != after:
                raise StaleError
            self.database.run_many(_INSERT_EVENTS, rows)
            self.database.run("UPDATE streams SET head = ? WHERE id = ?", after + len(rows), stream)

    def read(self, stream: str, after: int = 0) -> list[Event]:
        rows = self.database.run(
            "SELECT kind, at, body FROM events WHERE stream = ? AND number > ? ORDER BY number",
            stream,
            after,
        )
        read = bodies(self.database, rows) if rows else ()
        return [Event(row[0], row[1], body) for row, body in zip(rows, read, strict=True)]

    def read_all(self, kind: str) -> dict[str, list[Event]]:
        """The events of every stream of one kind, oldest stream first."""
        rows = self.database.run(
            "SELECT id, events.kind, at, body FROM streams JOIN events ON stream = id "
            "WHERE streams.kind = ? ORDER BY streams.rowid, number",
            kind,
        )
        found: dict[str, list[Event]] = {}
        for row, body in zip(rows, bodies(self.database, rows), strict=True):
            found.setdefault(row[0], []).append(Event(row[1], row[2], body))
        return found

    def head(self, stream: str) -> int | None:
        """None if there is no such stream, or it was deleted."""
        rows = self.database.run("SELECT head FROM streams WHERE id = ?", stream)
        return rows[0][0] if rows else None

    def heads(self, streams: Iterable[str]) -> dict[str, int]:
        """Of those that exist."""
        query = "SELECT id, head FROM streams WHERE id IN (SELECT value FROM json_each(?))"
        return dict(self.database.run(query, to_json(list(streams))))

    def streams(self, *kinds: str, session: str | None = None) -> list[StreamInfo]:
        """The streams of these kinds (or of all), oldest first."""
        conditions, values = ["TRUE"], [*kinds]
        if kinds:
            conditions.append(f"kind IN ({', '.join('?' * len(kinds))})")
        if session:
            conditions.append("session = ?")
            values.append(session)
        query = f"SELECT * FROM streams WHERE {' AND '.join(conditions)} ORDER BY rowid"
        rows = self.database.run(query, *values)
        return [StreamInfo(*row) for row in rows]

    def erase(self, *sessions: str) -> None:
        """Delete whole sessions for good, backups included."""
        with self.transaction():
            merged = [old for each in sessions for old in self.aliases.former(each, each)]
            self.erasure.begin([(session, None) for session in (*sessions, *merged)])
            self.database.run_many("DELETE FROM aliases WHERE session = ?", zip(sessions))
            self.database.run(
                "DELETE FROM batches WHERE NOT EXISTS "
                "(SELECT 1 FROM json_each(sessions) JOIN streams ON streams.id = value)"
            )
        self.erasure.finish()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.database.changes != self._changes_when_opened:
            with suppress(StorageError):
                self.erasure.finish(patiently=False)
            self._back_up()
        self.database.close()


def event_rows(stream: str, after: int, events: Iterable[Event]) -> list[tuple[object, ...]]:
    return [
        (stream, number, event.kind, event.at, to_json(event.body))
        for number, event in enumerate(events, after + 1)
    ]
