"""Taking a batch back. Whatever people have played, answered or edited since then stays."""

import json

from sessions.store.batches import SET_ASIDE, Batch, batches
from sessions.store.log import Log, StreamInfo
from sessions.store.settings import REVISIONS, REWRITES

_SAME_PLAYER = "(other.session, other.player) = (personal.session, personal.player)"


def find(log: Log, number: int | None) -> Batch:
    """The latest, unless a number is given. Refuses one that a later batch builds on."""
    every = {batch.number: batch for batch in batches(log)}
    if number is None and not every:
        raise ValueError("There is no import or merge to take back.")
    if (batch := every.get(max(every) if number is None else number)) is None:
        raise ValueError(f"There is no import or merge number {number} to take back.")
    for later in reversed(every.values()):
        if later.number > batch.number and set(later.sessions) & set(batch.sessions):
            raise ValueError(
                f"Number {later.number} ({later.summary}) changed the same playtests later. "
                "Take that back first."
            )
    return batch


def take_back(log: Log, batch: Batch) -> list[str]:
    """Returns the streams that it touched."""
    with log.transaction():
        [(streams_before, aliases_before)] = log.database.run(
            "DELETE FROM batches WHERE number = ? RETURNING streams_before, aliases_before",
            batch.number,
        )
        streams = [info for session in batch.sessions for info in log.streams(session=session)]
        log.database.run_many(
            "UPDATE streams SET kind = ?2, session = ?3 WHERE id = ?1", json.loads(streams_before)
        )
        _restore_aliases(log, batch.number, json.loads(aliases_before))
        for info in streams:
            if info.kind != "playtest":
                _remove_events(log, info, batch.number)
        _restore_records(log, batch)
        for info in streams:
            if info.kind == "playtest":
                _restore_playtest(log, info, batch.number)
        log.settings.count(REVISIONS)
        log.settings.count(REWRITES)
    return [info.id for info in streams]


def _restore_aliases(log: Log, number: int, before: list[list[object]]) -> None:
    database = log.database
    # Whoever was erased from two merged playtests stays erased from both once they are parted.
    database.run(
        "INSERT OR IGNORE INTO erased SELECT mark, old FROM aliases JOIN erased USING (session) "
        "WHERE batch = ? AND old IN (SELECT id FROM streams)",
        number,
    )
    removed = {
        old for (old,) in database.run("DELETE FROM aliases WHERE batch = ? RETURNING old", number)
    }
    database.run_many(
        "INSERT INTO aliases VALUES (?, ?, ?, ?)", [row for row in before if row[0] in removed]
    )


def _events_of(log: Log, stream: str, number: int) -> list[int]:
    sql = "SELECT number FROM events WHERE stream = ? AND batch = ? ORDER BY number"
    return [each for (each,) in log.database.run(sql, stream, number)]


def _remove_events(log: Log, info: StreamInfo, number: int) -> None:
    if not (numbers := _events_of(log, info.id, number)):
        return
    # Each saved version, and each line of the journal, stands by itself, unlike a game's moves.
    if numbers[-1] < info.head and info.session != "design":
        raise ValueError("One of its tables has been played on since, so it has to stay.")
    run, count = log.database.run, len(numbers)
    run("DELETE FROM events WHERE stream = ? AND batch = ?", info.id, number)
    for later in range(numbers[-1] + 1, info.head + 1):
        sql = "UPDATE events SET number = number - ? WHERE stream = ? AND number = ?"
        run(sql, count, info.id, later)
    run("UPDATE streams SET head = head - ? WHERE id = ?", count, info.id)
    run("DELETE FROM streams WHERE id = ? AND head = 0", info.id)


def _restore_records(log: Log, batch: Batch) -> None:
    run, prefix = log.database.run, f"{SET_ASIDE}{batch.number}/"
    run(
        "UPDATE personal SET (at, body, batch) = (other.at, other.body, other.batch) "
        f"FROM personal AS other WHERE {_SAME_PLAYER} AND other.key = ? || personal.key "
        "AND personal.batch = ?",
        prefix,
        batch.number,
    )
    run("DELETE FROM personal WHERE batch = ? AND key != 'profile'", batch.number)
    # A player stays who has answered since, or who may have been dealt in since.
    run(
        "DELETE FROM personal WHERE batch = ? "
        f"AND NOT EXISTS (SELECT 1 FROM personal AS other WHERE {_SAME_PLAYER} "
        "AND +other.key = 'feedback') "
        "AND session NOT IN (SELECT session FROM streams JOIN events ON stream = id "
        "WHERE session IN (SELECT value FROM json_each(?)) AND id != session "
        "AND number = head AND batch IS NULL AND at >= ?)",
        *(batch.number, json.dumps(batch.sessions), batch.at),
    )
    run("UPDATE personal SET batch = NULL WHERE batch = ?", batch.number)
    sql = "UPDATE OR IGNORE personal SET key = substr(key, ?) WHERE key GLOB ?"
    run(sql, len(prefix) + 1, prefix + "*")
    run("DELETE FROM personal WHERE key GLOB ?", prefix + "*")


def _restore_playtest(log: Log, info: StreamInfo, number: int) -> None:
    """A playtest that the batch began goes, if nothing is left in it."""
    run, numbers = log.database.run, _events_of(log, info.id, number)
    people = "SELECT 1 FROM personal WHERE session = ? AND +key IN ('profile', 'feedback')"
    is_empty = len(log.streams(session=info.id)) == 1 and not run(people, info.id)
    was_begun, is_edited_since = 1 in numbers, info.head not in numbers
    if was_begun and is_empty:
        run("DELETE FROM events WHERE stream = ?", info.id)
        for table in ("streams", "personal", "aliases"):
            run(f"DELETE FROM {table} WHERE session = ?", info.id)
    elif was_begun or is_edited_since:
        run("UPDATE events SET batch = NULL WHERE stream = ? AND batch = ?", info.id, number)
    else:
        _remove_events(log, info, number)
