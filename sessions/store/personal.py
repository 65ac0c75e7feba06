"""Names, answers and devices. They are kept apart from the events so that they can be erased."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from sessions.store.database import Database


def to_json(body: object) -> str:
    return json.dumps(body, separators=(",", ":"), allow_nan=False)


def bodies(rows: list[Any]) -> list[Any]:
    """The JSON in each row's last column. One call for all is several times quicker."""
    return list(json.loads(f"[{','.join([row[-1] for row in rows])}]"))


class Record(NamedTuple):
    session: str
    player: str
    key: str
    at: float
    body: dict[str, Any]


class Personal:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database = database
        self._now = clock

    def put(self, session: str, player: str, key: str, **body: object) -> None:
        self.restore(Record(session, player, key, self._now(), body))

    def restore(self, record: Record) -> None:
        self._database.run(
            "INSERT INTO personal VALUES (?, ?, ?, ?, ?) ON CONFLICT (session, player, key) "
            "DO UPDATE SET at = excluded.at, body = excluded.body",
            *record[:4],
            to_json(record.body),
        )

    def get(self, session: str, player: str, key: str) -> dict[str, Any]:
        found = self.find(key, session, player)
        return found[0].body if found else {}

    def find(self, key: str, session: str | None = None, player: str | None = None) -> list[Record]:
        """Records, oldest first. A key that ends in ``*`` matches all that start so."""
        prefix = key.removesuffix("*")
        tests = {
            "key >= ?": prefix,
            "key <= ?": key if prefix == key else prefix + "\U0010ffff",
            "session = ?": session,
            "player = ?": player,
        }
        used = {test: value for test, value in tests.items() if value is not None}
        rows = self._database.run(
            f"SELECT * FROM personal WHERE {' AND '.join(used)} ORDER BY rowid", *used.values()
        )
        return [
            Record._make((*row[:4], body)) for row, body in zip(rows, bodies(rows), strict=True)
        ]

    def drop(self, session: str, player: str, key: str) -> None:
        self._database.run(
            "DELETE FROM personal WHERE session = ? AND player = ? AND key = ?",
            session,
            player,
            key,
        )

    def erase(self, session: str, player: str) -> None:
        """Delete all of one player's records for good. Their moves stay, under a bare id."""
        self._database.run("DELETE FROM personal WHERE session = ? AND player = ?", session, player)
        self._database.scrub()

    def names(self, session: str) -> dict[str, str]:
        return {each.player: each.body["name"] for each in self.find("profile", session)}
