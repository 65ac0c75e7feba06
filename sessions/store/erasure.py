"""Erasing for good: from the log, from every backup, and from whatever is imported later.

What is erased leaves *marks*: salted hashes, by which it is recognised if it is offered again.
"""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, cached_property

from sessions.store import backups
from sessions.store.database import BusyError, Database, StorageError
from sessions.store.masking import IsName, mask_session
from sessions.store.settings import ERASURES, REWRITES, Settings

Erased = tuple[str, str | None]
"""A session and one of its players, or None for the whole session."""
_CACHES = ("frames-*.npz", "frames-*.part", "facts-cache.sqlite*")
"""What the frames keep beside the log, which holds copies of notes."""
_STALE_CACHE, _TRACES = "stale cache", "traces"
"""Settings: whether a note was masked since it was cached, and whether the WAL has old pages."""


class Erasure:
    def __init__(self, database: Database) -> None:
        self._database, self._settings = database, Settings(database)

    @cached_property
    def _salt(self) -> bytes:
        return str(self._settings.get("salt")).encode()

    def mark(self, *parts: object) -> str:
        """The salted hash of a fact, such as ``("name", "ada")``."""
        return hashlib.blake2s(ascii(parts).encode(), key=self._salt, digest_size=12).hexdigest()

    def leave(self, session: str, facts: Iterable[Sequence[object]]) -> None:
        """Store the mark of each fact."""
        rows = [(self.mark(*parts), session) for parts in facts]
        self._database.run_many("INSERT OR IGNORE INTO erased VALUES (?, ?)", rows)

    def has(self, session: str, *parts: object) -> bool:
        sql = "SELECT 1 FROM erased WHERE mark = ? AND session = ?"
        return bool(self._database.run(sql, self.mark(*parts), session))

    def marks(self) -> list[tuple[str, str]]:
        """Each mark, with the session that it was left in."""
        return self._database.run("SELECT mark, session FROM erased")

    def names_erased_from(self, sessions: Iterable[str]) -> IsName | None:
        """Knows the words in the names of these playtests' erased players, if there may be any."""
        sql = "SELECT mark FROM erased WHERE session = ?"
        marks = {mark for each in sessions for (mark,) in self._database.run(sql, each)}

        @cache
        def is_name(word: str) -> bool:
            return self.mark("name", word) in marks or self.mark("part of a name", word) in marks

        return is_name if marks else None

    def begin(self, erased: Sequence[Erased]) -> None:
        """Delete the rows. Call ``finish`` once the transaction is over."""
        with self._database.transaction():
            self.sweep_unfinished_batches()
            if self.remove_from(self._database, erased):
                self._settings.put(_STALE_CACHE, True)
                self._settings.count(REWRITES)
            self._database.run_many("INSERT INTO erasing VALUES (?, ?)", erased)
            self._settings.count(ERASURES)

    def remove_from(self, database: Database, erased: Sequence[Erased]) -> bool:
        """From the log or a copy of it, in any format. Returns whether any note was masked."""
        whole = [(session,) for session, player in erased if player is None]
        in_part = {session for session, player in erased if player is not None}
        is_name = self.names_erased_from(in_part)
        with database.transaction():
            database.run_many("DELETE FROM personal WHERE session = ? AND player = ?", erased)
            for statement in (
                "DELETE FROM events WHERE stream IN (SELECT id FROM streams WHERE session = ?)",
                "DELETE FROM streams WHERE session = ?",
                "DELETE FROM personal WHERE session = ?",
            ):
                database.run_many(statement, whole)
            masked = [mask_session(database, each, is_name) for each in in_part if is_name]
        return any(masked)

    def sweep_unfinished_batches(self, only: int | None = None) -> None:
        """Remove what an import that was refused or killed had written ahead."""
        sql = "DELETE FROM batches WHERE NOT is_whole AND number = coalesce(?, number)"
        with self._database.transaction():
            for (number,) in self._database.run(f"{sql} RETURNING number", only):
                self._database.run("DELETE FROM events WHERE batch = ?", number)

    def finish(self, patiently: bool = True) -> None:
        """Remove every trace.

        If the process is killed first, or another program holds the log for long, the rest is
        done by a running server, or by whoever opens or closes the log next.
        """
        try:
            if begun := self._database.run("SELECT session, player FROM erasing"):
                self._clear_copies(begun)
            if self._settings.get(_TRACES):
                erasures = self._settings.get(ERASURES)
                if self._database.empty_wal(patiently):
                    with self._database.transaction():
                        self._settings.put(_TRACES, self._settings.get(ERASURES) != erasures)
        except BusyError:
            return
        except StorageError as error:
            cause = str(error).removeprefix("Nothing was saved: ")
            raise StorageError(
                f"It is deleted, but traces stay in the log's files until this is mended: {cause}"
            ) from None

    def _clear_copies(self, erased: list[Erased]) -> None:
        database = self._database
        if not database.is_private:
            backups.forget(database, lambda copy: self.remove_from(copy, erased))
            if self._settings.get(_STALE_CACHE):
                for path in [p for each in _CACHES for p in database.path.parent.glob(each)]:
                    with suppress(OSError):
                        path.unlink()
        database.run("VACUUM")
        with database.transaction():
            database.run_many("DELETE FROM erasing WHERE session = ? AND player IS ?", erased)
            self._settings.put(_STALE_CACHE, False)
            self._settings.put(_TRACES, True)
