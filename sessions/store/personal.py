"""Names, answers and devices. They are kept apart from the events so that they can be erased."""

import json
from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

from sessions.store.aliases import Aliases
from sessions.store.database import DamagedError, Database, StaleError
from sessions.store.erasure import Erasure
from sessions.text import folded, words_in

_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode
_PUT = (
    "INSERT INTO personal VALUES (?1, ?2, ?3, ?4, ?5, NULL) "
    "ON CONFLICT DO UPDATE SET at = ?4, body = ?5"
)
_CURRENT_ID = "coalesce((SELECT new FROM aliases WHERE old = ?), ?)"
"""Given an id twice, it is what that id stands for after any merge."""
_LAST_CHARACTER = "\U0010ffff"


def to_json(body: object) -> str:
    return _encode(body)


def bodies(database: Database, rows: list[Any]) -> list[Any]:
    """The JSON in each row's last column. One call for all is several times quicker."""
    try:
        return list(json.loads(f"[{','.join([row[-1] for row in rows])}]"))
    except (ValueError, TypeError):
        raise DamagedError(database.path, "some of its rows are garbled") from None


class Record(NamedTuple):
    session: str
    player: str
    key: str
    at: float
    body: dict[str, Any]

    @property
    def primary_key(self) -> tuple[str, str, str]:
        return self.session, self.player, self.key


class Personal:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database = database
        self._now = clock
        self._aliases, self._erasure = Aliases(database), Erasure(database)

    def put(self, session: str, player: str, key: str, **body: object) -> None:
        """Store a record. The ids may be from before a merge, but not of an erased player."""
        with self._database.transaction():
            session, player = self._aliases.current(session), self._aliases.current(player)
            if player and self._erasure.has(session, "player", player):
                raise StaleError("The host has erased this player, so nothing was saved.")
            row = session, player, key, self._now(), to_json(body)
            self._database.run(f"{_PUT}, batch = NULL", *row)  # it is no longer an import's

    def restore(self, *records: Record) -> None:
        self._database.run_many(_PUT, [(*record[:4], to_json(record.body)) for record in records])

    def get(self, session: str, player: str, key: str) -> dict[str, Any]:
        found = self.find(key, session, player)
        return found[0].body if found else {}

    def find(self, key: str, session: str | None = None, player: str | None = None) -> list[Record]:
        """Records, oldest first. A key that ends in ``*`` matches all that start so."""
        first_key = key.removesuffix("*")
        last_key = first_key + _LAST_CHARACTER if key.endswith("*") else key
        conditions, values = ["key BETWEEN ? AND ?"], [first_key, last_key]
        for column, wanted in (("session", session), ("player", player)):
            if wanted is not None:
                conditions.append(f"{column} = {_CURRENT_ID}")
                values += [wanted, wanted]
        rows = self._database.run(
            "SELECT session, player, key, at, body FROM personal "
            f"WHERE {' AND '.join(conditions)} ORDER BY rowid",
            *values,
        )
        read = bodies(self._database, rows)
        return [Record._make((*row[:4], body)) for row, body in zip(rows, read, strict=True)]

    def drop(self, session: str, player: str, key: str) -> None:
        self._database.run(
            "DELETE FROM personal WHERE session = ? AND player = ? AND key = ?",
            session,
            player,
            key,
        )

    def erase(self, session: str, player: str) -> None:
        """Delete all of one player's records for good. Their moves stay, under a bare id.

        In a playtest, their name is masked in other people's notes and comments too.
        """
        with self._database.transaction():
            session, player = self._aliases.current(session), self._aliases.current(player)
            sessions = [session, *self._aliases.former(session, session)]
            players = [player, *self._aliases.former(session, player)]
            self._erasure.leave(session, [("player", each) for each in players])
            self.mark_names(session, player)
            self._erasure.begin(list(product(sessions, players)))
        self._erasure.finish()

    def mark_names(self, session: str, player: str | None = None) -> None:
        """Leave erasure marks for the names of a playtest's players, or of one of them.

        A class needs none, as nothing of it is ever imported or exported.
        """
        if self._database.run("SELECT 1 FROM streams WHERE id = ? AND kind = 'playtest'", session):
            for record in self.find("profile", session, player):
                names = [record.body["name"], *record.body.get("formerly", ())]
                words = [word for name in names for word in words_in(name)]
                facts = [("word", word) for word in words]  # for an export without names
                if player is not None:
                    facts += [("name", folded(name)) for name in names]
                    facts += [("part of a name", word) for word in words]
                self._erasure.leave(session, facts)

    def names(self, session: str) -> dict[str, str]:
        return {each.player: each.body["name"] for each in self.find("profile", session)}

    def names_in_play(self, session: str) -> dict[str, str]:
        """By every id that a deal may use, those of merged players too."""
        names, sql = self.names(session), "SELECT old, new FROM aliases WHERE session = ?"
        merged = self._database.run(sql, self._aliases.current(session))
        return names | {old: names[new] for old, new in merged if new in names}
