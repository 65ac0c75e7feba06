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

    def by_session(self) -> dict[str, dict[str, str]]:
        found: dict[str, dict[str, str]] = {}
        for old, new, session in self._database.run("SELECT * FROM aliases"):
            found.setdefault(session, {})[old] = new
        return found

    def add(self, session: str, old: str, new: str) -> None:
        """No alias leads to another, so one look is always enough."""
        if old != new:
            run = self._database.run
            run("UPDATE aliases SET session = ? WHERE session = ?", session, old)
            run("UPDATE aliases SET new = ? WHERE session = ? AND new = ?", new, session, old)
            run("INSERT OR REPLACE INTO aliases VALUES (?, ?, ?)", old, new, session)
