"""Erasing for good: from the log, from every backup, and from whatever is imported later.

What is erased leaves *marks*: salted hashes, by which it is recognised if it is offered again.
"""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property

from sessions.store import backups
from sessions.store.database import Database, StorageError
from sessions.store.settings import Settings

Erased = tuple[str, str | None]
"""A session and one of its players, or None for the whole session."""


class Erasure:
    def __init__(self, database: Database) -> None:
        self._database, self._settings = database, Settings(database)

    @cached_property
    def _salt(self) -> bytes:
        return str(self._settings.get("salt")).encode()

    def mark(self, *parts: object) -> str:
        return hashlib.blake2s(ascii(parts).encode(), key=self._salt, digest_size=12).hexdigest()

    def leave(self, session: str, signs: Iterable[Sequence[object]]) -> None:
        rows = [(self.mark(*parts), session) for parts in signs]
        self._database.run_many("INSERT OR IGNORE INTO erased VALUES (?, ?)", rows)

    def has(self, session: str, *parts: object) -> bool:
        sql = "SELECT 1 FROM erased WHERE mark = ? AND session = ?"
        return bool(self._database.run(sql, self.mark(*parts), session))

    def marks(self) -> list[tuple[str, str]]:
        """Each mark, with the session that it was left in."""
        return self._database.run("SELECT mark, session FROM erased")

    def begin(self, erased: Sequence[Erased]) -> None:
        """Delete the rows. Call ``finish`` once the transaction is over."""
        with self._database.transaction():
            backups.delete(self._database, erased)
            self._database.run_many("INSERT INTO erasing VALUES (?, ?)", erased)
            self._settings.count("erasures")

    def finish(self) -> None:
        """Remove every trace. If the process is killed first, the next to open the log does it."""
        begun = self._database.run("SELECT session, player FROM erasing")
        if not begun:
            return
        if not self._database.is_private:
            backups.forget(self._database, begun)
        is_clean = self._database.scrub()
        with self._database.transaction():
            self._database.run_many("DELETE FROM erasing WHERE session = ? AND player IS ?", begun)
        if not is_clean:
            raise StorageError(
                "It is deleted, but another program has the log open, so traces remain in its "
                "files until that program and Bluff Lab have both been closed."
            )
