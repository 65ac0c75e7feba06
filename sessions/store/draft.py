"""A big change to the log, worked out without its write lock and then written all at once."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, count, islice

from msgspec.json import encode

from sessions.store.database import StaleError, StorageError
from sessions.store.journal import Entry, Journal
from sessions.store.log import Event, Log, StreamInfo, event_rows, new_id
from sessions.store.personal import PUT, Record
from sessions.store.settings import REVISIONS

Events = Callable[[], Sequence[Event]]
"""Asked for when they are written, so that a big archive is never in memory whole."""
Place = tuple[str, str]
"""A record's player and key."""
ARRIVING = "arriving"
"""The kind of a stream that is written ahead of its change. Nothing reads it."""
_EVENTS_AT_ONCE = 20_000
_INSERT_EVENTS = "INSERT INTO events VALUES (?, ?, ?, ?, ?)"


class Draft:
    """Reads see the log as it will be. ``write`` refuses if what was read has changed since."""

    def __init__(self, log: Log) -> None:
        self.log, self.now = log, log.now()
        self._basis, self._answers_read = self._basis_now(), dict[str, object]()
        self._streams: dict[str, dict[str, StreamInfo]] = {}
        self._records: dict[str, dict[Place, Record]] = {}
        self._changed: dict[str, StreamInfo] = {}
        self._appended: defaultdict[str, list[Events]] = defaultdict(list)
        self._old_records: dict[str, dict[Place, Record]] = {}
        self._old_streams: dict[str, StreamInfo | None] = {}
        self._old_aliases = {old: (new, session) for old, new, session in log.aliases.all()}
        self._aliases = dict(self._old_aliases)
        self._targets = set(chain(*self._aliases.values()))
        self._arrived = 0
        self._ids = map(f"{new_id()[:18]}{{:06x}}".format, count())
        self.marks: list[tuple[str, str]] = []

    def _basis_now(self) -> object:
        playtests = "SELECT count(*), sum(head) FROM streams WHERE kind IN ('playtest', 'design')"
        return self.log.database.run(playtests), *map(
            self.log.settings.get, (REVISIONS, "erasures")
        )

    def _answers_now(self, session: str) -> object:
        return self.log.database.run(
            "SELECT count(*), total(at) FROM personal "
            "WHERE session = ? AND +key IN ('profile', 'feedback')",
            session,
        )

    def new_id(self) -> str:
        """In order, since an index takes such ids several times as quickly."""
        return next(self._ids)

    def stream(self, stream: str) -> StreamInfo | None:
        if stream in self._changed:
            return self._changed[stream]
        sql = "SELECT * FROM streams WHERE id = ? AND kind != ?"
        return next(map(StreamInfo._make, self.log.database.run(sql, stream, ARRIVING)), None)

    def streams(self, session: str) -> list[StreamInfo]:
        return list(self._streams_of(session).values())

    def _streams_of(self, session: str) -> dict[str, StreamInfo]:
        if session not in self._streams:
            self._streams[session] = {info.id: info for info in self.log.streams(session=session)}
        return self._streams[session]

    def is_as_stored(self, stream: str) -> bool:
        return stream not in self._appended

    def events(self, stream: str) -> list[Event]:
        stored = self._old_streams[stream] if stream in self._changed else self.stream(stream)
        added = [event for events in self._appended.get(stream, ()) for event in events()]
        return [*(self.log.read(stream)[: stored.head] if stored else ()), *added]

    def create(self, stream: str, kind: str, session: str) -> StreamInfo:
        if stream == session and kind == "playtest":  # nothing can be stored under it yet
            self._streams[session], self._records[session] = {}, {}
        self._old_streams[stream] = None
        return self._set(StreamInfo(stream, kind, session, 0))

    def append(self, info: StreamInfo, length: int, events: Events) -> None:
        info = self._changed.get(info.id, info)
        self._old_streams.setdefault(info.id, info)
        self._appended[info.id].append(events)
        self._set(info._replace(head=info.head + length))

    def add_event(self, info: StreamInfo, kind: str, body: dict[str, object]) -> Event:
        event = Event(kind, self.now, body)
        self.append(info, 1, lambda: [event])
        return event

    def move(self, info: StreamInfo, kind: str, session: str) -> None:
        self._old_streams.setdefault(info.id, info)
        del self._streams_of(info.session)[info.id]
        self._set(info._replace(kind=kind, session=session))

    def _set(self, info: StreamInfo) -> StreamInfo:
        self._changed[info.id] = self._streams_of(info.session)[info.id] = info
        return info

    def records(self, session: str) -> dict[Place, Record]:
        if session not in self._records:
            self._answers_read[session] = self._answers_now(session)
            found = self.log.personal.find("*", session)
            self._old_records[session] = {(each.player, each.key): each for each in found}
            self._records[session] = self._old_records[session].copy()
        return self._records[session]

    def put(self, record: Record) -> None:
        self.records(record.session)[record.player, record.key] = record

    def drop(self, record: Record) -> None:
        del self.records(record.session)[record.player, record.key]

    def current(self, old: str) -> str:
        return self._aliases[old][0] if old in self._aliases else old

    def alias(self, session: str, old: str, new: str) -> None:
        """No alias leads to another, so one look is always enough."""
        if old in self._targets:
            for earlier, (target, owner) in self._aliases.items():
                if old in (target, owner):
                    self._aliases[earlier] = new if target == old else target, session
        if old != new:
            self._aliases[old] = new, session
            self._targets |= {new, session}

    def write(self, summary: str) -> int | None:
        """Returns the number by which it can be taken back."""
        written, replaced = self._changed_records()
        if not (self._changed or written or replaced) and self._aliases == self._old_aliases:
            return None
        log, batch = self.log, f"{ARRIVING}-{new_id()}"
        gone = [old for old in replaced if old[1:3] not in self._records[old.session]]
        entry = self._entry([*written, *gone])
        rows = [(s, player, key, at, encode(body).decode()) for s, player, key, at, body in written]
        fresh = [info for info in self._changed.values() if not self._old_streams[info.id]]
        try:
            sweep_arrivals(log)
            last = self._write_ahead(fresh, batch)
            with log.transaction():
                self._refuse_if_stale()
                self._write_streams(batch, last)
                run_many = log.database.run_many
                run_many(PUT, rows)
                aliases = [(old, *self._aliases[old]) for old in entry.aliases]
                run_many("INSERT OR REPLACE INTO aliases VALUES (?, ?, ?)", aliases)
                run_many("INSERT OR IGNORE INTO erased VALUES (?, ?)", self.marks)
                return Journal(log).note(summary, entry, replaced, gone)
        except BaseException:
            with suppress(StorageError):
                sweep_arrivals(log, batch)
            raise

    def _changed_records(self) -> tuple[list[Record], list[Record]]:
        """Those to be written, and the stored ones that are replaced or dropped."""
        written: list[Record] = []
        replaced: list[Record] = []
        for session, now in self._records.items():
            old = self._old_records.get(session, {})
            written += [
                each for place, each in now.items() if not old or old.get(place) is not each
            ]
            replaced += [each for place, each in old.items() if now.get(place) is not each]
        return written, replaced

    def _entry(self, records: list[Record]) -> Entry:
        places: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for session, player, key, _, _ in records:
            places[session][key].append(player)
        times = (record.at for session in places for record in self._records[session].values())
        return Entry(
            streams=[(info, self._old_streams[info.id]) for info in self._changed.values()],
            records=places,
            latest=max(self.now, max(times, default=0)),
            aliases={
                old: self._old_aliases.get(old)
                for old, now in self._aliases.items()
                if now != self._old_aliases.get(old)
            },
        )

    def _new_events(self, stream: str) -> Iterator[Event]:
        return chain.from_iterable(events() for events in self._appended.get(stream, ()))

    def _write_ahead(self, fresh: list[StreamInfo], batch: str) -> list[tuple[object, ...]]:
        """Write new streams' events in short turns at the lock, and return the last few."""
        rows = (row for info in fresh for row in event_rows(info.id, 0, self._new_events(info.id)))
        while len(some := list(islice(rows, _EVENTS_AT_ONCE))) == _EVENTS_AT_ONCE:
            with self.log.transaction():
                self._arrive(some, batch)
        return some

    def _arrive(self, rows: list[tuple[object, ...]], batch: str) -> None:
        database, heads = self.log.database, {row[0]: row[1] for row in rows}
        before = database.changes
        database.run_many(
            "INSERT INTO streams VALUES (?1, ?2, ?3, ?4) "
            "ON CONFLICT DO UPDATE SET head = ?4 WHERE session = ?3",
            [(stream, ARRIVING, batch, head) for stream, head in heads.items()],
        )
        if database.changes - before != len(heads):  # another change has that stream
            raise StaleError
        database.run_many(_INSERT_EVENTS, rows)
        self._arrived += len(rows)

    def _write_streams(self, batch: str, last: list[tuple[object, ...]]) -> None:
        database = self.log.database
        self._arrive(last, batch)
        arrived = "SELECT count(*) FROM events JOIN streams ON stream = id WHERE session = ?"
        if database.run(arrived, batch) != [(self._arrived,)]:  # another change swept some away
            raise StaleError
        for stream, old in self._old_streams.items():
            if old:
                self.log.append(stream, old.head, self._new_events(stream))
        database.run_many(
            "UPDATE streams SET kind = ?2, session = ?3 WHERE id = ?1",
            [info[:3] for info in self._changed.values()],
        )

    def _refuse_if_stale(self) -> None:
        answers = {session: self._answers_now(session) for session in self._answers_read}
        if (self._basis_now(), answers) != (self._basis, self._answers_read):
            raise StaleError


def sweep_arrivals(log: Log, batch: str | None = None) -> None:
    """Remove what a change that was refused or killed had written ahead."""
    for info in log.streams(ARRIVING, session=batch):
        with log.transaction():
            if log.database.run(
                "DELETE FROM streams WHERE id = ? AND kind = ? RETURNING 1", info.id, ARRIVING
            ):
                log.database.run("DELETE FROM events WHERE stream = ?", info.id)
