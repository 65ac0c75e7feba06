"""A designer's notes on single moves. They belong to the playtest, and stay on this machine."""

from sessions.store.log import Event, Log, StaleError, new_id
from sessions.text import NOTE_LENGTH, tidy

KIND = "move-notes"


def notes_in(log: Log, session: str | None = None) -> dict[str, dict[int, str]]:
    """By deal, and by how many moves had been made."""
    events = [e for info in log.streams(KIND, session=session) for e in log.read(info.id)]
    notes: dict[str, dict[int, str]] = {}
    for event in sorted(events, key=lambda each: each.at):
        notes.setdefault(event.body["deal"], {})[event.body["move"]] = event.body["note"]
    kept = {deal: {m: text for m, text in own.items() if text} for deal, own in notes.items()}
    return {deal: own for deal, own in kept.items() if own}


def take_note(log: Log, session: str, deal: str, move: int, text: str) -> None:
    """It replaces any earlier one on that move, and an empty one removes that."""
    body = {"deal": deal, "move": move, "note": tidy(text, "A note", NOTE_LENGTH)}
    with log.transaction():
        if log.head(session) is None:
            raise StaleError("This playtest is not in the log, so the note was not saved.")
        event = Event("noted", log.now(), body)
        if streams := log.streams(KIND, session=session):
            log.append(streams[0].id, streams[0].head, [event])
        else:
            log.create(new_id(), KIND, session, [event])
