"""A playtest from another copy of the kit. It may add to itself, and to nothing else."""

from typing import Any

from playtests import feedback, journal
from playtests.design import Design, checked_questions
from playtests.importing.offers import CopyOffer, Response
from playtests.importing.planning.corrections import Comparison
from playtests.importing.planning.duplicates import arriving, take_duplicates
from playtests.importing.planning.plan import Plan, Question
from playtests.importing.planning.players import PROFILE
from playtests.importing.planning.playtest import Playtest
from playtests.importing.planning.responses import Responses
from playtests.importing.planning.streams import take_stream
from sessions.session import DUPLICATES
from sessions.store.draft import Draft
from sessions.store.personal import Record
from sessions.text import folded
from sessions.versions import Version


def take_playtest(playtest: Playtest, offer: CopyOffer, comparison: Comparison) -> None:
    if offer.events:
        _take_details(playtest, offer)
    _take_players(playtest, offer)

    duplicates = next((record.body for record in offer.records if record.key == DUPLICATES), {})
    offered: set[str] = set()
    with arriving(playtest, offered, comparison.file):
        for stream in offer.streams:
            offered.update(deal.id for deal in take_stream(playtest, stream, comparison.file))
        take_duplicates(playtest, duplicates)
        offered -= duplicates.keys()

    take_responses(playtest, offer.records, comparison)
    deals = playtest.deals()
    for record in offer.records:
        if record.key.startswith("rating/") and record.key.removeprefix("rating/") in deals:
            _take_rating(playtest, record)


def _take_details(playtest: Playtest, offer: CopyOffer) -> None:
    """Where both copies have edited them, this copy's stand."""
    ours, theirs = playtest.events, offer.events
    if playtest.id == offer.id and len(theirs) > len(ours) and theirs[: len(ours)] == ours:
        before, after = ours[-1].body, theirs[-1].body
        keeps_its_rules = after["version"] == before["version"] and "other" not in after
        if keeps_its_rules or not playtest.deals():
            playtest.follow(theirs[len(ours) :])
            playtest.plan.updated["playtest"] += after != before


def _take_players(playtest: Playtest, offer: CopyOffer) -> None:
    players = playtest.players
    for old, new in offer.aliases:
        if new != offer.id:
            players.follow_merge(old, new)
    profiles = [record for record in offer.records if record.key == PROFILE]
    players.take([each for each in profiles if each.body["name"]])
    for profile in (each for each in profiles if not each.body["name"]):  # it went without names
        name = players.name_of(profile.player)
        if name or playtest.id == offer.id:
            body = profile.body | {"name": name or players.placeholder()}
            players.take([profile._replace(body=body)])


def take_responses(playtest: Playtest, records: list[Record], comparison: Comparison) -> None:
    responses = [
        Response(record.body, player=playtest.draft.current(record.player), at=record.at)
        for record in records
        if record.key == feedback.RESPONSE
    ]
    Responses(playtest, comparison, from_sheet=False).take(responses)


def _take_rating(playtest: Playtest, rating: Record) -> None:
    """A later rating of one deal replaces the first."""
    player = playtest.draft.current(rating.player)
    stored = playtest.draft.records(playtest.id).get((player, rating.key))
    is_later = not stored or (stored.body != rating.body and rating.at > stored.at)
    if is_later and not playtest.players.is_gone(player):
        playtest.draft.put(rating._replace(session=playtest.id, player=player))
        playtest.plan.added["deal rating"] += 1


def take_design(draft: Draft, plan: Plan, theirs: dict[str, Any]) -> None:
    """Saved versions, the journal and the questions are each taken only if the designer says so."""
    if theirs:
        ours = Design.of_events("design", draft.events("design"), draft.log)
        _take_versions(draft, plan, ours, theirs["versions"])
        _take_journal(draft, plan, theirs.get("journal", []))
        _take_questions(draft, plan, ours, theirs["questions"])


def _take_versions(draft: Draft, plan: Plan, ours: Design, theirs: list[Any]) -> None:
    taken = {folded(name) for name in (*ours.played(), *ours.saved)}
    offered = [Version.from_body(each).tidied() for each in theirs]
    new = [version for version in offered if folded(version.name) not in taken]
    question = Question(
        "Save its rules versions too?",
        f"It has {', '.join(version.name for version in new)[:300]}.",
        yes="save them",
        no="do not",
        is_optional=True,
    )
    if new and plan.ask(question):
        for version in new:
            _add_design_event(draft, "design", "version_saved", version.to_body())
            plan.added["rules version"] += 1


def _take_questions(draft: Draft, plan: Plan, ours: Design, theirs: list[Any]) -> None:
    asked = tuple(checked_questions([feedback.Question(**each) for each in theirs]))
    question = Question(
        "Use its questionnaire in place of yours?",
        f"It begins “{asked[0].wording}”",
        yes="use it",
        no="keep mine",
        is_optional=True,
    )
    if asked not in (ours.questions, feedback.USUAL_QUESTIONS) and plan.ask(question):
        body = {"questions": [each._asdict() for each in asked]}
        _add_design_event(draft, "design", "questions_set", body)
        plan.added["questionnaire"] += 1


def _take_journal(draft: Draft, plan: Plan, theirs: list[Any]) -> None:
    ours = journal.Journal.of_events(journal.STREAM, draft.events(journal.STREAM))
    lacking = ours.lacking_from(theirs)
    question = Question(
        "Add its journal to yours?",
        "It has notes or predictions that yours lacks. Your own stay as they are.",
        yes="add it",
        no="do not",
        is_optional=True,
    )
    if lacking and plan.ask(question):
        for kind, body in lacking:
            _add_design_event(draft, journal.STREAM, kind, body)
        plan.added["journal"] += 1


def _add_design_event(draft: Draft, stream: str, kind: str, body: dict[str, Any]) -> None:
    """The design and the journal each have one stream, which starts with its first event."""
    if not draft.stream(stream):
        draft.create(stream, stream, "design")
    draft.add_event(stream, kind, body)
