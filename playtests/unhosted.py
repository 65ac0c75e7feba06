"""A playtest with no host: someone plays on a site, in a log of their own, and sends it back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.games import TRINITY
from playtests import feedback
from playtests.design import Design
from playtests.exporting.archive import write_archive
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
    log: Log,
    device: str,
    versions: tuple[Version, ...],
    questions: Sequence[Question],
    *,
    plays: bool,
) -> None:
    """Take the site's questions, and make current the playtest that a page should write to.

    Deals go into the present sitting. Answers go with the latest deals, however old those are.
    """
    with log.transaction():
        if (design := Design(log)).questions != tuple(questions):
            design.ask(questions)
        by_activity = sorted(playtests_in(log), key=_last_active)
        going_on = [each for each in by_activity if _goes_on(each, versions)]
        choices = going_on if plays else _to_answer_about(by_activity) or going_on
        current = choices[-1] if choices else _new_sitting(log, versions)
        devices.remember(log, device, devices.PLAYTEST, current.id)
        _leave_outdated_table(log, device, versions)


def _to_answer_about(sittings: list[Session]) -> list[Session]:
    """Those with deals or, if there are none, those with answers that can be changed."""
    with_deals = [each for each in sittings if _shared(each).deals]
    return with_deals or [each for each in sittings if feedback.respondents(each)]


def _new_sitting(log: Log, versions: tuple[Version, ...]) -> Session:
    # The letters keep it apart from other people's playtests of the same day.
    name, other = f"Online {new_code(5)}", versions[1] if versions[1:] else None
    return Session.open(log, "playtest", name, version=versions[0], other=other)


def _last_active(session: Session) -> float:
    log = session.log
    streams = log.streams(session=session.id)
    return max(event.at for info in streams for event in log.read(info.id, info.head - 1))


def _goes_on(session: Session, versions: tuple[Version, ...]) -> bool:
    is_recent = session.log.now() - _last_active(session) < _SITTING_SECONDS
    return is_recent and session.versions == versions


def _leave_outdated_table(log: Log, device: str, versions: tuple[Version, ...]) -> None:
    """The play page reopens its last table, which may belong to a sitting that is over."""
    table = devices.recall(log, device, TRINITY.name)
    if table and not _goes_on(Session(log, table.session), versions):
        devices.forget(log, device, TRINITY.name)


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
