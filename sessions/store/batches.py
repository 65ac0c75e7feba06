"""Imports and merges: each is written whole, as one batch, and can be taken back.

Every event, record and alias that a batch writes carries the batch's number. A record that it
replaces is set aside under its own player, where an erasure still finds it.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from sessions.store.database import Database, StaleError, StorageError
from sessions.store.log import Event, Log, StreamInfo, event_rows
from sessions.store.personal import Record, to_json
from sessions.store.settings import REVISIONS

SET_ASIDE = "undo/"
"""Starts the key of a record that a batch has replaced: ``undo/NUMBER/KEY``."""
_EVENTS_AT_ONCE = 20_000
_INSERT_EVENTS = "INSERT INTO events VALUES (?, ?, ?, ?, ?, {})"


class Batch(NamedTuple):
    number: int
    at: float
    summary: str
    sessions: list[str]


class Addition(NamedTuple):
    """Events for the end of a stream."""

    stream: str
    after: int
    events: Callable[[], Sequence[Event]]
    """Asked for only as they are written, so that a big archive is never in memory whole."""


@dataclass
class Changes:
    """All that a batch will write."""

    streams: list[StreamInfo] = field(default_factory=list)
    """As each will be, whether it is new, longer or moved."""
    additions: list[Addition] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    replaced: list[Record] = field(default_factory=list)
    dropped: list[Record] = field(default_factory=list)
    aliases: list[tuple[str, str, str]] = field(default_factory=list)
    marks: list[tuple[str, str]] = field(default_factory=list)
    sheets: list[Any] = field(default_factory=list)
    """What each sheet listed, by which a corrected copy of it is known."""
    is_current: Callable[[], bool] = lambda: True
    """Whether the log still stands as it did when these were worked out."""

    @property
    def sessions(self) -> list[str]:
        owners = [each.session for each in self.streams]
        owners += [each.session for each in (*self.records, *self.dropped)]
        owners += [session for _, _, session in self.aliases]
        return list(dict.fromkeys(owners))


def batches(log: Log) -> list[Batch]:
    """Oldest first."""
    rows = log.database.run("SELECT number, at, summary, sessions FROM batches WHERE is_whole")
    return [Batch(number, at, summary, json.loads(ids)) for number, at, summary, ids in rows]


def earlier_sheets(log: Log) -> Iterator[tuple[int, Any]]:
    """The latest first, each with the number of its batch."""
    sql = "SELECT number, sheets FROM batches WHERE sheets != '[]' ORDER BY number DESC"
    for number, sheets in log.database.run(sql):
        yield from ((number, sheet) for sheet in json.loads(sheets))


def apply(log: Log, changes: Changes, summary: str) -> int | None:
    """Write all of the changes or none. Returns the batch's number, unless there are none."""
    import msgspec.json  # a site loads this module but never calls this, and has no msgspec

    if not (changes.streams or changes.records or changes.dropped or changes.aliases):
        return None
    stored = log.heads(info.id for info in changes.streams)
    with log.transaction():
        log.erasure.sweep_unfinished_batches()
        [(number,)] = log.database.run(
            "INSERT INTO batches (at, summary) VALUES (?, ?) RETURNING number", log.now(), summary
        )
    try:
        # Nothing reads a stream until it is listed, so a new one's events can be written in
        # short turns, between which games go on.
        rows = _rows(each for each in changes.additions if each.stream not in stored)
        while some := list(islice(rows, _EVENTS_AT_ONCE)):
            with log.transaction():
                _refuse_if_stale(log, changes, number)
                log.database.run_many(_INSERT_EVENTS.format(number), some)
        encode = msgspec.json.encode
        records = [
            (session, player, key, at, encode(body).decode())
            for session, player, key, at, body in changes.records
        ]
        with log.database.with_room(), log.transaction():
            _refuse_if_stale(log, changes, number)
            _finish(log, changes, number, stored, records)
    except BaseException:
        with suppress(StorageError):
            log.erasure.sweep_unfinished_batches(only=number)
        raise
    return int(number)


def _rows(additions: Iterator[Addition]) -> Iterator[tuple[object, ...]]:
    for stream, after, events in additions:
        yield from event_rows(stream, after, events())


def _refuse_if_stale(log: Log, changes: Changes, number: int) -> None:
    is_swept_away = not log.database.run("SELECT 1 FROM batches WHERE number = ?", number)
    if is_swept_away or not changes.is_current():
        raise StaleError


def _finish(
    log: Log, changes: Changes, number: int, stored: dict[str, int], records: list[Any]
) -> None:
    """Write all that was not written ahead, and note what it replaces, for taking back."""
    database = log.database
    listed = "IN (SELECT value FROM json_each(?))"
    streams_before = database.run(
        f"SELECT id, kind, session FROM streams WHERE id {listed}", to_json(list(stored))
    )
    aliases_before = database.run(
        f"SELECT * FROM aliases WHERE old {listed}", to_json([old for old, *_ in changes.aliases])
    )

    longer = (each for each in changes.additions if each.stream in stored)
    database.run_many(_INSERT_EVENTS.format(number), _rows(longer))
    database.run_many(
        "INSERT INTO streams VALUES (?1, ?2, ?3, ?4) "
        "ON CONFLICT DO UPDATE SET kind = ?2, session = ?3, head = ?4",
        changes.streams,
    )
    _set_aside(database, changes, number)
    database.run_many(
        f"INSERT INTO personal VALUES (?1, ?2, ?3, ?4, ?5, {number}) "
        f"ON CONFLICT DO UPDATE SET at = ?4, body = ?5, batch = {number}",
        records,
    )
    database.run_many(f"INSERT OR REPLACE INTO aliases VALUES (?, ?, ?, {number})", changes.aliases)
    database.run_many("INSERT OR IGNORE INTO erased VALUES (?, ?)", changes.marks)

    former_owners = [session for _, _, session in streams_before]
    sessions = list(dict.fromkeys([*changes.sessions, *former_owners]))
    database.run(
        "UPDATE batches SET is_whole = 1, sessions = ?, sheets = ?, streams_before = ?, "
        "aliases_before = ? WHERE number = ?",
        *map(to_json, (sessions, changes.sheets, streams_before, aliases_before)),
        number,
    )
    log.settings.count(REVISIONS)


def _set_aside(database: Database, changes: Changes, number: int) -> None:
    """A dropped record is renamed, and a replaced one is copied.

    So each keeps its row throughout, since the order of the rows is the order of seating.
    """
    prefix = f"{SET_ASIDE}{number}/"
    database.run_many(
        "UPDATE personal SET key = ? || key WHERE (session, player, key) = (?, ?, ?)",
        [(prefix, *each.primary_key) for each in changes.dropped],
    )
    database.run_many(
        "INSERT INTO personal SELECT session, player, ? || key, at, body, batch FROM personal "
        "WHERE (session, player, key) = (?, ?, ?)",
        [(prefix, *each.primary_key) for each in changes.replaced],
    )
