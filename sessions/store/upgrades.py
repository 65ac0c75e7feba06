"""Each format's tables, and how a log of the format before gets them.

A format is a set of tables. New kinds of stream, event and record, and new optional fields, need
no new format: a release that meets a kind it does not know says that the log is newer.
"""

import json
import secrets
from typing import Any

from sessions.store.database import Database
from sessions.store.settings import Settings

APPLICATION_ID = int.from_bytes(b"Bluf")


def _to_format_1(log: Database) -> None:
    log.run(
        """CREATE TABLE streams (
            id TEXT PRIMARY KEY, kind TEXT NOT NULL, session TEXT NOT NULL,
            head INTEGER NOT NULL)"""
    )
    log.run("CREATE INDEX streams_by_session ON streams (session, kind)")
    log.run("CREATE INDEX streams_by_kind ON streams (kind)")
    log.run(
        """CREATE TABLE events (
            stream TEXT NOT NULL, number INTEGER NOT NULL,
            kind TEXT NOT NULL, at REAL NOT NULL, body TEXT NOT NULL,
            PRIMARY KEY (stream, number)) WITHOUT ROWID"""
    )
    log.run(
        """CREATE TABLE personal (
            session TEXT NOT NULL, player TEXT NOT NULL, key TEXT NOT NULL,
            at REAL NOT NULL, body TEXT NOT NULL,
            PRIMARY KEY (session, player, key))"""
    )
    log.run("CREATE INDEX personal_by_key ON personal (key)")
    log.run(f"PRAGMA application_id = {APPLICATION_ID}")


def _to_format_2(log: Database) -> None:
    log.run("CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID")
    log.run(
        """CREATE TABLE aliases (
            old TEXT PRIMARY KEY, new TEXT NOT NULL, session TEXT NOT NULL) WITHOUT ROWID"""
    )
    log.run("CREATE INDEX aliases_by_session ON aliases (session)")
    log.run(
        """CREATE TABLE erased (
            mark TEXT NOT NULL, session TEXT NOT NULL,
            PRIMARY KEY (mark, session)) WITHOUT ROWID"""
    )
    log.run("CREATE TABLE erasing (session TEXT NOT NULL, player TEXT)")
    Settings(log).put("salt", secrets.token_hex(16))


def _to_format_3(log: Database) -> None:
    """Each thing says which batch brought it. Format 2 kept lists of ids among its settings."""
    log.run(
        """CREATE TABLE batches (
            number INTEGER PRIMARY KEY AUTOINCREMENT, at REAL NOT NULL, summary TEXT NOT NULL,
            is_whole INTEGER NOT NULL DEFAULT 0, sessions TEXT NOT NULL DEFAULT '[]',
            streams_before TEXT NOT NULL DEFAULT '[]', aliases_before TEXT NOT NULL DEFAULT '[]',
            sheets TEXT NOT NULL DEFAULT '[]')"""
    )
    for table in ("events", "personal", "aliases"):
        log.run(f"ALTER TABLE {table} ADD COLUMN batch INTEGER")
    # Format 2 could be left with half an import, or with an archive's claim on something else.
    log.run("DELETE FROM events WHERE stream IN (SELECT id FROM streams WHERE kind = 'arriving')")
    log.run("DELETE FROM streams WHERE kind = 'arriving'")
    log.run("UPDATE streams SET session = id WHERE id = 'design' AND kind = 'design'")
    log.run(
        "DELETE FROM aliases WHERE old = 'design' "
        "OR old IN (SELECT id FROM streams WHERE kind != 'merged')"
    )
    _move_batches_out_of_settings(log)


def _move_batches_out_of_settings(log: Database) -> None:
    settings = Settings(log)
    log.run("INSERT INTO sqlite_sequence VALUES ('batches', ?)", settings.get("changes made", 0))
    changes = settings.get("changes", [])
    alias_batches: dict[str, int] = {}
    for place, (number, at, summary, sessions) in enumerate(changes):
        streams, records, latest, aliases = settings.get(f"change/{number}")
        streams_before = [before[:3] for _, before in streams if before]
        aliases_before = [
            [old, *before, alias_batches.get(old)] for old, before in aliases.items() if before
        ]
        log.run(
            "INSERT INTO batches VALUES (?, ?, ?, 1, ?, ?, ?, '[]')",
            *(number, at, summary, *map(json.dumps, (sessions, streams_before, aliases_before))),
        )
        for (stream, _, _, head), before in streams:
            head_before = before[-1] if before else 0
            sql = "UPDATE events SET batch = ? WHERE stream = ? AND number > ? AND number <= ?"
            log.run(sql, number, stream, head_before, head)
        later_numbers = [later[0] for later in changes[place + 1 :]]
        _number_records(log, number, records, latest, later_numbers)
        alias_batches |= dict.fromkeys(aliases, number)
    log.run_many("UPDATE aliases SET batch = ?2 WHERE old = ?1", alias_batches.items())
    log.run("DELETE FROM settings WHERE key GLOB 'change/*' OR key IN ('changes', 'changes made')")


def _number_records(
    log: Database, number: int, records: dict[str, Any], latest: float, later: list[int]
) -> None:
    """Give each record its batch's number. If a later batch replaced it, it is under ``undo/``."""
    prefixes = [f"undo/{each}/" for each in later] + [""]
    where = "WHERE (session, player, key) = (?, ?, ?)"
    for session, players_by_key in records.items():
        for key, players in players_by_key.items():
            for player in players:
                for prefix in prefixes:
                    if log.run(
                        f"UPDATE personal SET batch = iif(at <= ?, ?, batch) {where} RETURNING 1",
                        *(latest, number, session, player, prefix + key),
                    ):
                        break


STEPS = (_to_format_1, _to_format_2, _to_format_3)
