"""Ids that now stand for another: those of merged playtests and players.

Events keep the ids that they were written with, and readers translate them.
"""

from sessions.store.database import Database


class Aliases:
    def __init__(self, database: Database) -> None:
        self._database = database

    def current(self, old: str) -> str:
        rows = self._database.run("SELECT new FROM aliases WHERE old = ?", old)
        return str(rows[0][0]) if rows else old

    def former(self, session: str, new: str) -> list[str]:
        sql = "SELECT old FROM aliases WHERE session = ? AND new = ?"
        return [old for (old,) in self._database.run(sql, session, new)]

    def all(self) -> list[tuple[str, str, str]]:
        """Each old id, what it stands for, and its session."""
        return self._database.run("SELECT old, new, session FROM aliases")
