"""The latest imports and merges, kept so that each can be taken back.

An entry holds only ids. A record that it replaced is kept under its player, where erasure finds it.
"""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from sessions.store.log import Log, StreamInfo
from sessions.store.personal import Record
from sessions.store.settings import REVISIONS

MOST_CHANGES = 20
UNDO = "undo/"
_LIST = "changes"


class Change(NamedTuple):
    number: int
    at: float
    summary: str
    sessions: list[str]


class Entry(NamedTuple):
    streams: list[tuple[StreamInfo, StreamInfo | None]]
    """Each as the change left it, and as it was before."""
    records: dict[str, dict[str, list[str]]]
    """By session and key, the players."""
    latest: float
    """A record that is later than this has been changed since."""
    aliases: dict[str, tuple[str, str] | None]
    """What each stood for before, and in which session."""


def _prefix(number: int) -> str:
    """Of the keys under which a change keeps the records that it replaced."""
    return f"{UNDO}{number}/"


class Journal:
    def __init__(self, log: Log) -> None:
        self._log, self._run = log, log.database.run

    def changes(self) -> list[Change]:
        """Oldest first."""
        return [Change(*each) for each in self._log.settings.get(_LIST, [])]

    def note(
        self, summary: str, entry: Entry, replaced: Iterable[Record], gone: Iterable[Record]
    ) -> int:
        """Records that are ``gone`` are set aside in place, as their order is the seating."""
        settings = self._log.settings
        settings.count(REVISIONS)
        settings.count("changes made")
        number = int(settings.get("changes made"))
        owners = (info.session for pair in entry.streams for info in pair if info)
        sessions = list(dict.fromkeys((*owners, *entry.records)))
        settings.put(f"change/{number}", entry)
        self._log.database.run_many(
            "UPDATE personal SET key = ? || key WHERE (session, player, key) = (?, ?, ?)",
            [(_prefix(number), *record[:3]) for record in gone],
        )
        self._log.personal.restore(*(r._replace(key=_prefix(number) + r.key) for r in replaced))
        settings.put(_LIST, [*self.changes(), Change(number, self._log.now(), summary, sessions)])
        for change in self.changes()[:-MOST_CHANGES]:
            self._forget(change.number)
        return number

    def _forget(self, number: int) -> None:
        self._log.settings.put(_LIST, [each for each in self.changes() if each.number != number])
        self._run("DELETE FROM settings WHERE key = ?", f"change/{number}")
        self._run("DELETE FROM personal WHERE key GLOB ?", _prefix(number) + "*")

    def forget_with(self, session: str) -> None:
        """Before a playtest is deleted: the changes that touched no other."""
        for change in self.changes():
            others = self._log.heads(set(change.sessions) - {session, "design"})
            if session in change.sessions and not others:
                self._forget(change.number)

    def find(self, number: int) -> Change:
        """Refuses one that a later change builds on."""
        changes = {change.number: change for change in self.changes()}
        if number not in changes:
            raise ValueError(f"There is no import or merge number {number} to take back.")
        sessions = set(changes[number].sessions)
        for later in reversed(changes.values()):
            if later.number > number and sessions.intersection(later.sessions):
                raise ValueError(
                    f"Number {later.number} ({later.summary}) changed the same playtests later. "
                    "Take that back first."
                )
        return changes[number]

    def take_back(self, number: int) -> list[str]:
        """Whatever people have added since stays. Returns the streams that lost events."""
        with self._log.transaction():
            self.find(number)
            stored = Entry(*self._log.settings.get(f"change/{number}"))
            pairs = [(StreamInfo(*new), old and StreamInfo(*old)) for new, old in stored.streams]
            streams = [(new, old) for new, old in pairs if self._log.head(new.id) is not None]
            started = [new for new, old in streams if new.kind == "playtest" and not old]
            for new, old in streams:
                if old or new.kind != "playtest":
                    self._put_back(new, old)
            self._restore_aliases(stored.aliases)
            for session, places in stored.records.items():
                self._drop_records(number, session, places, stored.latest)
            self._restore_records(number, stored.latest)
            for info in started:
                self._drop_if_empty(info.id)
            self._forget(number)
            self._log.settings.count(REVISIONS)
        return [new.id for new, _ in streams]

    def _put_back(self, new: StreamInfo, old: StreamInfo | None) -> None:
        if old:
            self._run("UPDATE streams SET kind = ?2, session = ?3 WHERE id = ?1", *old[:3])
        if old and old.head == new.head:
            return
        if self._log.head(new.id) == new.head:
            self._cut(new.id, old.head if old else 0)
        elif new.kind not in ("playtest", "design"):  # whose later edits stand by themselves
            raise ValueError("One of its tables has been played on since, so it has to stay.")

    def _cut(self, stream: str, head: int) -> None:
        self._run("DELETE FROM events WHERE stream = ? AND number > ?", stream, head)
        self._run("UPDATE streams SET head = ? WHERE id = ?", head, stream)
        self._run("DELETE FROM streams WHERE id = ? AND head = 0", stream)

    def _restore_aliases(self, aliases: dict[str, Any]) -> None:
        for old, before in aliases.items():
            for (session,) in self._run("DELETE FROM aliases WHERE old = ? RETURNING session", old):
                if before:
                    self._run("INSERT INTO aliases VALUES (?, ?, ?)", old, *before)
                elif self._log.head(old) is not None:  # who was erased from the two stays so
                    sql = (
                        "INSERT OR IGNORE INTO erased SELECT mark, ? FROM erased WHERE session = ?"
                    )
                    self._run(sql, old, session)

    def _drop_records(
        self, number: int, session: str, places: dict[str, list[str]], latest: float
    ) -> None:
        """Only the new ones: those that replaced another are restored where they stand."""
        sql = (
            "DELETE FROM personal WHERE (session, player, key) = (?1, ?2, ?3) AND at <= ?4 AND NOT "
            "EXISTS (SELECT 1 FROM personal WHERE (session, player, key) = (?1, ?2, ?5 || ?3))"
        )
        for key in sorted(places, key=lambda key: key == "profile"):
            in_use = self._in_use(session) if key == "profile" else ()
            rows = [
                (session, player, key, latest, _prefix(number))
                for player in places[key]
                if player not in in_use
            ]
            self._log.database.run_many(sql, rows)

    def _in_use(self, session: str) -> set[str]:
        """Players who have answered or played since."""
        others = "SELECT player FROM personal WHERE session = ? AND +key = 'feedback'"
        played = "SELECT body FROM events JOIN streams ON stream = id WHERE session = ?"
        ids = {
            each for (body,) in self._run(played, session) for each in re.findall(r"\w{24}", body)
        }
        return ids.union(player for (player,) in self._run(others, session))

    def _restore_records(self, number: int, latest: float) -> None:
        prefix = _prefix(number)
        in_place = "UPDATE OR IGNORE personal SET key = substr(key, ?) WHERE key GLOB ?"
        self._run(in_place, len(prefix) + 1, prefix + "*")
        self._run(
            "INSERT INTO personal SELECT session, player, substr(key, ?1), at, body FROM personal "
            "WHERE key GLOB ?2 ON CONFLICT DO UPDATE SET at = excluded.at, body = excluded.body "
            "WHERE at <= ?3",
            *(len(prefix) + 1, prefix + "*", latest),
        )

    def _drop_if_empty(self, session: str) -> None:
        people = "SELECT 1 FROM personal WHERE session = ? AND +key IN ('profile', 'feedback')"
        if len(self._log.streams(session=session)) == 1 and not self._run(people, session):
            self._cut(session, 0)
            self._run("DELETE FROM personal WHERE session = ?", session)
            self._run("DELETE FROM aliases WHERE session = ?", session)
