"""Small facts about the log as a whole, by name."""

import json
from typing import Any

from sessions.store.database import Database

REVISIONS = "revisions"
"""Counts the changes to playtests that a mere count of rows would miss."""
REWRITES = "rewrites"
"""Counts the times that stored events were removed or masked, after which they are read afresh."""
ERASURES = "erasures"
LETS_OTHERS_IN = "lan"
"""Whether the server listens on the network. It is set afresh at each start."""


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str, default: Any = None) -> Any:
        rows = self._database.run("SELECT value FROM settings WHERE key = ?", key)
        return json.loads(rows[0][0]) if rows else default

    def put(self, key: str, value: object) -> None:
        self._database.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", key, json.dumps(value))

    def count(self, key: str) -> None:
        """Note that it has happened once more."""
        with self._database.transaction():
            self.put(key, self.get(key, 0) + 1)
