"""The event log: numbered events in streams, each stream belonging to one session."""

import json
import secrets
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple, Self

from sessions.store.database import Database, data_folder
from sessions.store.personal import Personal, bodies, to_json


class StaleError(ValueError):
    """Something else happened first, so this no longer applies."""

    def __init__(
        self, message: str = "The game had already moved on. This is how it stands."
    ) -> None:
        super().__init__(message)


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
        self.folder = data_folder(folder)
        self.now = clock
        self.database = Database(self.folder)
        self.transaction = self.database.transaction
        self.personal = Personal(self.database, lambda: self.now())

    def create(self, stream: str, kind: str, session: str, events: Iterable[Event]) -> None:
        with self.transaction():
            self.database.run("INSERT INTO streams VALUES (?, ?, ?, 0)", stream, kind, session)
            self.append(stream, 0, events)

    def append(self, stream: str, after: int, events: Iterable[Event]) -> None:
        """Add events after event number ``after``, or refuse if that is no longer the last."""
        rows = [
            (stream, number, event.kind, event.at, to_json(event.body))
            for number, event in enumerate(events, after + 1)
        ]
        with self.transaction():
            if self.head(stream) != after:
                raise StaleError
            self.database.run_many("INSERT INTO events VALUES (?, ?, ?, ?, ?)", rows)
            self.database.run("UPDATE streams SET head = ? WHERE id = ?", after + len(rows), stream)

    def read(self, stream: str, after: int = 0) -> list[Event]:
        rows = self.database.run(
            "SELECT kind, at, body FROM events WHERE stream = ? AND number > ? ORDER BY number",
            stream,
            after,
        )
        return [Event(kind, at, json.loads(body)) for kind, at, body in rows]

    def read_all(self, kind: str) -> dict[str, list[Event]]:
        """The events of every stream of one kind, oldest stream first."""
        rows = self.database.run(
            "SELECT id, events.kind, at, body FROM streams JOIN events ON stream = id "
            "WHERE streams.kind = ? ORDER BY streams.rowid, number",
            kind,
        )
        found: dict[str, list[Event]] = {}
        for row, body in zip(rows, bodies(rows), strict=True):
            found.setdefault(row[0], []).append(Event(row[1], row[2], body))
        return found

    def head(self, stream: str) -> int | None:
        """None if there is no such stream, or it was deleted."""
        rows = self.database.run("SELECT head FROM streams WHERE id = ?", stream)
        return rows[0][0] if rows else None

    def streams(self, *kinds: str, session: str | None = None) -> list[StreamInfo]:
        """The streams of these kinds (or of all), oldest first."""
        wanted = [f"kind IN ({', '.join('?' * len(kinds))})"] if kinds else []
        wanted += ["session = ?"] if session else []
        rows = self.database.run(
            f"SELECT * FROM streams WHERE {' AND '.join(wanted) or 1} ORDER BY rowid",
            *kinds,
            *([session] if session else []),
        )
        return [StreamInfo(*row) for row in rows]

    def erase(self, *sessions: str) -> None:
        """Delete whole sessions for good: the one exception to appending."""
        with self.transaction():
            for statement in (
                "DELETE FROM events WHERE stream IN (SELECT id FROM streams WHERE session = ?)",
                "DELETE FROM streams WHERE session = ?",
                "DELETE FROM personal WHERE session = ?",
            ):
                self.database.run_many(statement, [(session,) for session in sessions])
        self.database.scrub()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()
