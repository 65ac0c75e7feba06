"""A playtest with no host: someone plays on a site, in a log of their own, and sends it back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from playtests import feedback
from playtests.design import Design
from playtests.exchange.archive import write_archive
from playtests.feedback import Question
from playtests.recorder.recording import Recording
from sessions.people import devices
from sessions.rooms.codes import new_code
from sessions.session import PLAY_STREAMS, Session, playtests_in
from sessions.store.log import Log
from sessions.tables.table import Table
from sessions.versions import Version

_SITTING_SECONDS = 8 * 3600
"""After so long without a move, the next one belongs to a new playtest."""


def prepare(
    log: Log, device: str, version: Version, questions: Sequence[Question], *, plays: bool
) -> None:
    """Take the site's questions, and see that a playtest is open: for play, a fresh one."""
    with log.transaction():
        if (design := Design(log)).questions != tuple(questions):
            design.ask(questions)
        record = devices.recall(log, device, devices.PLAYTEST)
        current = Session(log, record.session) if record else None
        if current is None or (plays and not _goes_on(current, version)):
            # The letters keep it apart from other people's playtests of the same day.
            session = Session.open(log, "playtest", f"Online {new_code(5)}", version=version)
            devices.remember(log, device, devices.PLAYTEST, session.id)


def _goes_on(session: Session, version: Version) -> bool:
    log = session.log
    streams = log.streams(session=session.id)
    latest = max(event.at for info in streams for event in log.read(info.id, info.head - 1))
    return session.version == version and log.now() - latest < _SITTING_SECONDS


class Shared(NamedTuple):
    """All that an archive tells of one playtest, in words that its players can check."""

    session: Session
    deals: int
    names: list[str]
    ratings: int
    stamps: int
    notes: list[str]
    responses: dict[str, list[dict[str, Any]]]


def to_share(log: Log) -> list[Shared]:
    found = (_shared(session) for session in playtests_in(log))
    return [each for each in found if each.deals or each.responses]


def _shared(session: Session) -> Shared:
    log, names = session.log, session.names()
    deals, events = 0, []
    for info in log.streams(*PLAY_STREAMS, session=session.id):
        kind = Recording if info.kind == "recording" else Table
        deals += len(kind(log, info.id).deals)
        events += log.read(info.id)
    bodies = (event.body.get("changes", event.body) for event in events)  # corrections too
    notes = sorted({text for body in bodies if (text := body.get("note"))})
    stamps = sum(event.kind == "stamped" for event in events)
    responses = {
        names.get(player, "Someone"): feedback.answers_of(session, player)
        for player in sorted(feedback.respondents(session))
    }
    ratings = len(log.personal.find("rating/*", session.id))
    return Shared(session, deals, list(names.values()), ratings, stamps, notes, responses)


def archive_of(log: Log) -> bytes:
    return write_archive(log, [each.session for each in to_share(log)], with_design=False)
