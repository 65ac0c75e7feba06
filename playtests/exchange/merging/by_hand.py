"""Merges that the designer asks for, and taking back any merge or import."""

from playtests import feedback
from playtests.erasing import leave_trail
from playtests.exchange.merging.deals import arrivals
from playtests.exchange.merging.matching import Matcher
from playtests.exchange.merging.night import Night
from playtests.exchange.merging.people import PROFILE
from playtests.exchange.merging.responses import Response, Responses
from playtests.exchange.options import Options
from playtests.exchange.report import RefusedError, Report
from playtests.frames import cache
from playtests.frames.reading import frames_of
from sessions.rooms.room import Room
from sessions.session import KNOWN_AS, TWINS
from sessions.store import taking_back
from sessions.store.batches import SET_ASIDE, Batch, apply
from sessions.store.draft import Draft
from sessions.store.log import Log, StaleError
from sessions.versions import STANDARD

MERGED = "merged"
"""The kind of a playtest's own stream, once it is part of another."""


def _open(matcher: Matcher, playtest: str) -> Night:
    if (night := matcher.find(playtest)) is None:
        raise StaleError("That playtest has been deleted.")
    if Room.of(matcher.draft.log, night.id):
        raise ValueError(f"The room of {night.title} is still open. End it first.")
    return night


def merge_playtests(log: Log, gone: str, kept: str, options: Options | None = None) -> Report:
    """Players of one name become one, and what both hold counts once."""
    report, draft = Report(options or Options()), Draft(log)
    matcher = Matcher(draft, report)
    theirs, night = _open(matcher, gone), _open(matcher, kept)
    if theirs is night:
        raise StaleError("They are one playtest already.")
    _agree_on_rules(theirs, night)
    night.trail(theirs.lineage)
    draft.marks += [(mark, night.id) for mark, owner in log.erasure.marks() if owner == theirs.id]
    for label in theirs.labels:
        night.answer_to(label)
    records = [r for r in draft.records(theirs.id).values() if not r.key.startswith(SET_ASIDE)]
    twins = theirs.twins
    for record in records:
        draft.drop(record)
    draft.alias(night.id, theirs.id, night.id)
    for record in records:
        if record.key == PROFILE:
            night.people.take(
                record._replace(at=0) if night.people.has(record.body["name"]) else record
            )
    with arrivals(night, theirs.played().keys() - twins.keys(), theirs.title):
        for info in draft.streams(theirs.id):
            draft.move(info, MERGED if info.id == theirs.id else info.kind, night.id)
        night.set_note(TWINS, night.twins | twins)
    records = [r._replace(session=night.id, player=draft.current(r.player)) for r in records]
    Responses(night, from_sheet=False).take(
        [
            Response(theirs.title, None, r.player, r.body, r.at)
            for r in records
            if r.key == feedback.RESPONSE
        ]
    )
    for record in records:
        is_settled = record.key in (PROFILE, feedback.RESPONSE, KNOWN_AS, TWINS)
        if not (is_settled or night.people.is_gone(record.player)):
            night.people.hand_over(record)
    if report.obstacles():
        raise RefusedError(report)
    report.number = apply(log, draft.changes(), "a merge of two playtests")
    return report


def _agree_on_rules(*nights: Night) -> None:
    versions = [night.session.version for night in nights]
    if versions[0].rules == versions[1].rules:
        return
    for night, other in zip(nights, reversed(versions), strict=True):
        only_sheets = all(deal.from_sheet for _, deal in night.played().values())
        if night.session.version == STANDARD and only_sheets:
            night.adopt(other)
            return
    raise ValueError(
        f"One was played under {versions[0].name} and the other under {versions[1].name}, so "
        "they cannot be one playtest."
    )


def merge_players(log: Log, playtest: str, gone: str, kept: str) -> int | None:
    draft = Draft(log)
    night = _open(Matcher(draft, Report(Options())), playtest)
    gone, kept = draft.current(gone), draft.current(kept)
    names = [night.people.name_of(player) for player in (gone, kept)]
    if gone == kept or not all(names):
        raise StaleError("One of them has just been erased or merged.")
    seats = frames_of(log, [night.session]).seats
    if seats.loc[seats["player"].isin([gone, kept]), "deal"].duplicated().any():
        raise ValueError(
            "{} and {} played in the same deal, so they are two people.".format(*names)
        )
    night.people.unite(gone, kept)
    return apply(log, draft.changes(), "a merge of two players")


def take_back(log: Log, number: int | None = None) -> Batch:
    """The latest, unless a number is given."""
    with log.transaction():
        change = taking_back.find(log, number)
        with_erasures = {session for _, session in log.erasure.marks()}
        for playtest in with_erasures.intersection(change.sessions):
            if log.head(playtest):
                leave_trail(log, playtest)
        shortened = taking_back.take_back(log, change)
    cache.forget(log, shortened)
    return change
