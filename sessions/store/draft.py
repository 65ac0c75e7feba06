"""A working copy of the log, on which an import or a merge is worked out without any lock."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import count

from sessions.store.batches import Addition, Changes
from sessions.store.log import Event, Log, StreamInfo, new_id
from sessions.store.personal import Record
from sessions.store.settings import ERASURES, REVISIONS

Place = tuple[str, str]
"""A record's player and key."""


class Draft:
    """Reads see the log as it will be. Nothing is written: ``changes`` says what would be."""

    def __init__(self, log: Log) -> None:
        self.log, self.now = log, log.now()
        self.marks: list[tuple[str, str]] = []
        self.sheets: list[object] = []
        self._playtests_seen = self._playtests_now()
        self._answers_seen: dict[str, object] = {}
        self._streams: dict[str, dict[str, StreamInfo]] = {}
        self._changed: dict[str, StreamInfo] = {}
        self._stored_heads: dict[str, int] = {}
        self._additions: dict[str, list[Addition]] = {}
        self._records: dict[str, dict[Place, Record]] = {}
        self._stored_records: dict[str, dict[Place, Record]] = {}
        self._stored_aliases = {old: (new, session) for old, new, session in log.aliases.all()}
        self._aliases = dict(self._stored_aliases)
        self._stood_for = {each for pair in self._aliases.values() for each in pair}
        self._id_prefix, self._id_numbers = new_id()[:18], count()

    def new_id(self) -> str:
        """In order, since an index takes such ids several times as quickly."""
        return f"{self._id_prefix}{next(self._id_numbers):06x}"

    def stream(self, stream: str) -> StreamInfo | None:
        return self._changed.get(stream) or next(iter(self._stored(stream)), None)

    def _stored(self, stream: str) -> list[StreamInfo]:
        """As it was when first seen, so that a table that is played on meanwhile is noticed."""
        rows = self.log.database.run("SELECT * FROM streams WHERE id = ?", stream)
        return [self._streams_of(row[2]).get(stream) or StreamInfo(*row) for row in rows]

    def streams(self, session: str) -> list[StreamInfo]:
        return list(self._streams_of(session).values())

    def _streams_of(self, session: str) -> dict[str, StreamInfo]:
        if session not in self._streams:
            self._streams[session] = {info.id: info for info in self.log.streams(session=session)}
        return self._streams[session]

    def events(self, stream: str) -> list[Event]:
        stored = self.log.read(stream)[: self._stored_heads.get(stream)]
        additions = self._additions.get(stream, ())
        return stored + [event for addition in additions for event in addition.events()]

    def create(self, stream: str, kind: str, session: str) -> StreamInfo:
        if kind == "playtest":  # nothing can be stored under it yet
            self._streams[session], self._records[session] = {}, {}
        return self._set(StreamInfo(stream, kind, session, 0))

    def append(self, stream: str, length: int, events: Callable[[], Sequence[Event]]) -> StreamInfo:
        info = self._changed.get(stream) or self._stored(stream)[0]
        self._stored_heads.setdefault(stream, info.head)
        self._additions.setdefault(stream, []).append(Addition(stream, info.head, events))
        return self._set(info._replace(head=info.head + length))

    def add_event(self, stream: str, kind: str, body: dict[str, object]) -> Event:
        event = Event(kind, self.now, body)
        self.append(stream, 1, lambda: [event])
        return event

    def move(self, info: StreamInfo, kind: str, session: str) -> None:
        self._stored_heads.setdefault(info.id, info.head)
        del self._streams_of(info.session)[info.id]
        self._set(info._replace(kind=kind, session=session))

    def _set(self, info: StreamInfo) -> StreamInfo:
        self._changed[info.id] = self._streams_of(info.session)[info.id] = info
        return info

    def records(self, session: str) -> dict[Place, Record]:
        if session not in self._records:
            self._answers_seen[session] = self._answers_now(session)
            found = self.log.personal.find("*", session)
            self._stored_records[session] = {(each.player, each.key): each for each in found}
            self._records[session] = self._stored_records[session].copy()
        return self._records[session]

    def put(self, record: Record) -> None:
        self.records(record.session)[record.player, record.key] = record

    def drop(self, record: Record) -> None:
        del self.records(record.session)[record.player, record.key]

    def current(self, old: str) -> str:
        return self._aliases[old][0] if old in self._aliases else old

    def alias(self, session: str, old: str, new: str) -> None:
        """From now on ``old`` stands for ``new``. No alias leads to another."""
        if old in self._stood_for:  # so aliases that led to it must now lead to the new one
            for earlier, (target, owner) in self._aliases.items():
                if old in (target, owner):
                    new_target = new if target == old else target
                    self._aliases[earlier] = new_target, session
        if old != new:
            self._aliases[old] = new, session
            self._stood_for |= {new, session}

    def owner(self, anything: str) -> str | None:
        """The session that a stream, a player or an alias with this id belongs to."""
        if anything in self._aliases:
            return self._aliases[anything][1]
        if info := self.stream(anything):
            return info.session
        return self.current(self._players[anything]) if anything in self._players else None

    @cached_property
    def _players(self) -> dict[str, str]:
        sql = "SELECT DISTINCT player, session FROM personal WHERE key NOT GLOB 'undo/*'"
        return dict(self.log.database.run(sql))

    def changes(self) -> Changes:
        changes = Changes(
            streams=list(self._changed.values()),
            additions=[each for additions in self._additions.values() for each in additions],
            aliases=[
                (old, *now)
                for old, now in self._aliases.items()
                if now != self._stored_aliases.get(old)
            ],
            marks=self.marks,
            sheets=self.sheets,
            is_current=self._is_current,
        )
        for session, now in self._records.items():
            stored = self._stored_records.get(session, {})
            unchanged = set(map(id, stored.values()))
            changes.records += [each for each in now.values() if id(each) not in unchanged]
            for place, each in stored.items():
                if place not in now:
                    changes.dropped.append(each)
                elif now[place] is not each:
                    changes.replaced.append(each)
        return changes

    def _is_current(self) -> bool:
        heads = self.log.heads(self._stored_heads)
        return (
            self._playtests_now() == self._playtests_seen
            and all(heads.get(stream, 0) == head for stream, head in self._stored_heads.items())
            and all(self._answers_now(each) == seen for each, seen in self._answers_seen.items())
        )

    def _playtests_now(self) -> object:
        sql = "SELECT count(*), sum(head) FROM streams WHERE kind IN ('playtest', 'design')"
        settings = self.log.settings
        return self.log.database.run(sql), settings.get(REVISIONS), settings.get(ERASURES)

    def _answers_now(self, session: str) -> object:
        return self.log.database.run(
            "SELECT count(*), total(at) FROM personal "
            "WHERE session = ? AND +key IN ('profile', 'feedback')",
            session,
        )
