"""A designer's notes on single moves. They belong to the playtest, and stay on this machine."""

from collections.abc import Collection

from sessions.store.log import Event, Log, StaleError
from sessions.text import NOTE_LENGTH, tidy

KIND = "move-notes"
_SUFFIX = "-notes"
"""After the id of the table or sheet whose deals they are about."""


def notes_on(
    log: Log, session: str, deal: str, number: int, counted: Collection[str]
) -> dict[int, str]:
    """By how many moves had been made. ``counted`` are the ids of the playtest's deals.

    A sheet's deal may be imported afresh, or give way to a recording. Its notes then pass to the
    deal that has its number.
    """
    events = [e for info in log.streams(KIND, session=session) for e in log.read(info.id)]
    notes: dict[int, str] = {}
    for _, _, body in sorted(events, key=lambda each: each.at):
        is_passed_on = body.get("number") == number and body["deal"] not in counted
        if body["deal"] == deal or is_passed_on:
            notes[body["move"]] = body["note"]
    return {move: text for move, text in notes.items() if text}


def take_note(log: Log, session: str, deal: str, move: int, text: str) -> None:
    """It replaces any earlier one on that move, and an empty one removes that."""
    table, _, number = deal.rpartition("-")
    body = {"deal": deal, "move": move, "note": tidy(text, "A note", NOTE_LENGTH)}
    with log.transaction():
        kinds = {info.id: info.kind for info in log.streams(session=session)}
        if session not in kinds:
            raise StaleError("This playtest is not in the log, so the note was not saved.")
        if kinds.get(table) == "sheet":
            body["number"] = int(number)
        stream, event = table + _SUFFIX, Event("noted", log.now(), body)
        if head := log.head(stream):
            log.append(stream, head, [event])
        else:
            log.create(stream, KIND, session, [event])


def follow_deals(log: Log) -> None:
    """Once a merge is taken back, notes made meanwhile go to the playtest that has their deals."""
    log.database.run_many(
        "UPDATE streams SET session = dealt.session FROM streams AS dealt "
        "WHERE streams.id = ? AND dealt.id = ?",
        [(info.id, info.id.removesuffix(_SUFFIX)) for info in log.streams(KIND)],
    )
