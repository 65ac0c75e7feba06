"""Merging another copy's archive."""

from functools import partial
from typing import Any

from engine.words import counted
from playtests import feedback
from playtests.design import Design, checked_questions
from playtests.erasing import labels_of
from playtests.exchange.archive import Archive, Playtest, newer
from playtests.exchange.merging.deals import arrivals, take_twins
from playtests.exchange.merging.matching import Matcher, Offer
from playtests.exchange.merging.night import Night
from playtests.exchange.merging.people import PROFILE
from playtests.exchange.merging.played import deals_in
from playtests.exchange.merging.responses import Response, Responses
from playtests.exchange.merging.streams import take_stream
from playtests.exchange.report import Doubt
from playtests.exchange.soundness import FAULTS, in_words
from playtests.frames.replaying import rows_of
from sessions.session import KNOWN_AS, TWINS
from sessions.store.database import NewerError
from sessions.store.log import Event
from sessions.text import folded
from sessions.versions import Version


def merge_archive(matcher: Matcher, archive: Archive) -> None:
    try:
        for playtest in archive.playtests.values():
            _merge_playtest(matcher, archive.name, playtest)
        _merge_design(matcher, archive.design)
    except NewerError as error:
        raise newer(archive.name, error.sign) from None
    except FAULTS as error:
        why = f"its playtests do not replay ({in_words(error)})"
        raise ValueError(f"{archive.name} is damaged: {why}.") from None
    size = counted(len(archive.playtests), "playtest")
    matcher.report.read.append(f"{archive.name}: an archive of {size}.")
    matcher.next_file()


def _merge_playtest(matcher: Matcher, file: str, playtest: Playtest) -> None:
    notes = {record.key: record.body for record in playtest.records if not record.player}
    labels = labels_of(playtest.events, notes.get(KNOWN_AS, {}).get("labels", ()))
    ids = [playtest.id, *(old for old, new in playtest.aliases if new == playtest.id)]
    night = matcher.for_copy(ids, playtest.events, labels, partial(_offer, playtest))
    if night is None:
        return
    if night.id == playtest.id:
        _follow_details(night, playtest.events)
    _merge_people(night, playtest)
    with arrivals(night, offered := set[str](), file):
        for info, load in playtest.streams:
            offered.update(deal.id for deal in take_stream(night, file, info, load))
        take_twins(night, notes.get(TWINS, {}))
        offered -= notes.get(TWINS, {}).keys()
    current = night.draft.current
    Responses(night, from_sheet=False).take(
        [
            Response(file, None, current(record.player), record.body, record.at)
            for record in playtest.records
            if record.key == feedback.RESPONSE
        ]
    )
    for record in playtest.records:
        if record.key.startswith("rating/") and record.key[7:] in night.played():
            night.rate(record)


def _follow_details(night: Night, events: list[Event]) -> None:
    """Where both copies have edited them, this copy's stand."""
    ours = night.events
    if len(events) > len(ours) and events[: len(ours)] == ours:
        before = ours[-1].body
        if events[-1].body["version"] == before["version"] or not night.played():
            night.follow(events[len(ours) :])
            night.report.updated["playtest"] += events[-1].body != before


def _merge_people(night: Night, playtest: Playtest) -> None:
    profiles = [record for record in playtest.records if record.key == PROFILE]
    people, current = night.people, night.draft.current
    for old, new in playtest.aliases:
        if new != playtest.id:
            people.join(current(old), current(new))
    people.expect(record.player for record in profiles)
    for record in profiles:
        people.take(record)


def _offer(playtest: Playtest) -> Offer:
    streams = (each for each in playtest.streams if each[0].kind != "liars")
    deals = (deal for info, load in streams for deal in deals_in(rows_of(info, load())))
    responses = [record.body for record in playtest.records if record.key == feedback.RESPONSE]
    return Offer({deal.number: deal.seconds for deal in deals if deal.seconds}, responses)


def _merge_design(matcher: Matcher, theirs: dict[str, Any]) -> None:
    """Saved versions and questions are taken only if the designer says so."""
    draft, report = matcher.draft, matcher.report
    design = Design.of_events("design", draft.events("design"), draft.log)
    taken = {folded(name) for name in (*design.played(), *design.saved)}

    def record(kind: str, body: dict[str, Any]) -> None:
        draft.add_event(draft.stream("design") or draft.create(*["design"] * 3), kind, body)

    versions = [Version.from_body(each).tidied() for each in theirs.get("versions", ())]
    versions = [each for each in versions if folded(each.name) not in taken]
    names = ", ".join(each.name for each in versions)[:300]
    doubt = Doubt("Save its other rules versions too?", f"It has {names}.", "save them", "do not")
    if versions and report.ask(doubt, usually=False):
        for version in versions:
            record("version_saved", version.to_body())
            report.added["rules version"] += 1
    questions = tuple(feedback.Question(**question) for question in theirs.get("questions", ()))
    if questions and questions not in (design.questions, feedback.USUAL_QUESTIONS):
        first = f"It begins “{checked_questions(questions)[0].wording}”"
        doubt = Doubt("Use its questionnaire in place of yours?", first, "use it", "keep mine")
        if report.ask(doubt, usually=False):
            record(
                "questions_set", {"questions": [q._asdict() for q in checked_questions(questions)]}
            )
            report.added["questionnaire"] += 1
