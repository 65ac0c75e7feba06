"""The archive: whole playtests as JSON Lines, which another copy of the kit merges without loss."""

import io
from collections.abc import Iterator, Sequence
from typing import Any

from playtests import feedback
from playtests.design import Design
from playtests.journal import Journal
from sessions.session import DUPLICATES, KNOWN_AS, PLAY_STREAMS, Session
from sessions.store.log import Log
from sessions.store.personal import to_json

FORMAT = 3
"""Format 3 added playtests that alternate two versions. An archive with none says it is 2."""
NAME = "blufflab-archive"
_PLAY = ("liars", *PLAY_STREAMS)
STREAMS = ("playtest", *_PLAY)
_RECORDS = ("profile", feedback.RESPONSE, "rating/*", KNOWN_AS, DUPLICATES)
"""Codes, invitations, devices and the host's private notes stay on their own machine."""
Line = dict[str, Any]


def write_archive(log: Log, sessions: Sequence[Session], *, with_design: bool = False) -> bytes:
    """``with_design`` adds the versions that these did not play, the journal and the questions."""
    content, count = io.BytesIO(), 0
    with log.transaction("DEFERRED"):
        for line in _lines(log, sessions, with_design):
            content.write(f"{to_json(line)}\n".encode())
            count += 1
    content.write(f"{to_json({'type': 'end', 'lines': count})}\n".encode())
    return content.getvalue()


def _lines(log: Log, sessions: Sequence[Session], with_design: bool) -> Iterator[Line]:
    yield {"type": NAME, "format": FORMAT if any(each.other for each in sessions) else 2}
    if with_design:
        yield _design(log)
    ids = {session.id for session in sessions}
    yield from _streams(log, ids)
    yield from _records_and_aliases(log, ids)


def _design(log: Log) -> Line:
    design = Design(log)
    return {
        "type": "design",
        "versions": [version.to_body() for version in design.saved.values()],
        "questions": [question._asdict() for question in design.questions],
        "journal": Journal(log).as_it_stands(),
    }


def _streams(log: Log, sessions: set[str]) -> Iterator[Line]:
    """The playtests' own come first, so that a reader knows each before it meets its tables."""
    for info in [*log.streams("playtest"), *log.streams(*_PLAY)]:
        if info.session in sessions:
            yield {"type": "stream", "id": info.id, "kind": info.kind, "session": info.session}
            for event in log.read(info.id):
                yield {"type": "event", **event._asdict()}


def _records_and_aliases(log: Log, sessions: set[str]) -> Iterator[Line]:
    for key in _RECORDS:
        for record in log.personal.find(key):
            if record.session in sessions:
                yield {"type": "record", **record._asdict()}
    for old, new, session in log.aliases.all():
        if session in sessions:
            yield {"type": "alias", "old": old, "new": new, "session": session}
