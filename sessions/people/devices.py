"""What each browser was last doing, so that a reload returns to it.

A device is known only by a hash of its cookie. Its bookmarks go when their session is erased.
"""

from sessions.store.log import Log
from sessions.store.personal import Record

PLAYTEST = "playtest"
"""The bookmark of the playtest that a host is working on."""


def remember(
    log: Log, device: str, what: str, session: str, player: str = "", **body: object
) -> None:
    with log.transaction():
        forget(log, device, what)
        log.personal.put(session, player, f"device/{what}/{device}", **body)


def recall(log: Log, device: str, what: str) -> Record | None:
    return next(iter(log.personal.find(f"device/{what}/{device}")), None)


def forget(log: Log, device: str, what: str) -> None:
    if record := recall(log, device, what):
        log.personal.drop(*record.primary_key)


def players_by_device(log: Log, what: str, session: str) -> dict[str, str]:
    records = log.personal.find(f"device/{what}/*", session)
    return {record.key.rpartition("/")[2]: record.player for record in records}
