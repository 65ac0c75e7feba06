"""Merges that the designer asks for, and taking back any merge or import."""

from playtests import feedback, move_notes
from playtests.erasing import remember_labels
from playtests.frames import cache
from playtests.frames.reading import frames_of
from playtests.importing.options import Options
from playtests.importing.planning.copies import take_responses
from playtests.importing.planning.corrections import Comparison
from playtests.importing.planning.duplicates import arriving
from playtests.importing.planning.finding import Finder
from playtests.importing.planning.plan import Plan, Question
from playtests.importing.planning.players import PROFILE
from playtests.importing.planning.playtest import Playtest
from sessions.rooms.room import Room
from sessions.session import DUPLICATES, KNOWN_AS
from sessions.store import taking_back
from sessions.store.batches import SET_ASIDE, Batch, apply
from sessions.store.draft import Draft
from sessions.store.log import Log, StaleError
from sessions.store.personal import Record
from sessions.versions import STANDARD

MERGED = "merged"
"""The kind of a playtest's own stream, once it is part of another."""


def merge_playtests(log: Log, gone: str, kept: str, options: Options | None = None) -> Plan:
    """Make one playtest part of another.

    Players of one name become one, and what both hold counts once. Nothing is written while the
    plan has a question unanswered.
    """
    plan, draft = Plan(options or Options()), Draft(log)
    finder = Finder(draft, plan)
    theirs, ours = _open(finder, gone), _open(finder, kept)
    if theirs is ours:
        raise StaleError("They are one playtest already.")
    _agree_on_rules(theirs, ours)
    _pass_on_erasures_and_labels(theirs, ours)

    duplicates = theirs.duplicates
    records = _take_records_from(theirs)
    draft.alias(ours.id, theirs.id, ours.id)
    _move_players(records, ours)
    with arriving(ours, theirs.deals().keys() - duplicates.keys(), theirs.title):
        for info in draft.streams(theirs.id):
            draft.move(info, MERGED if info.id == theirs.id else info.kind, ours.id)
        ours.set_record(DUPLICATES, ours.duplicates | duplicates)
    _move_answers(records, ours, Comparison(plan, theirs.title))

    if not plan.unanswered:
        apply(log, draft.changes(), "a merge of two playtests")
    return plan


def _pass_on_erasures_and_labels(theirs: Playtest, ours: Playtest) -> None:
    """Whoever was erased from either stays erased, and files may go on using either name."""
    marks = ours.draft.log.erasure.marks()
    ours.draft.marks += [(mark, ours.id) for mark, owner in marks if owner == theirs.id]
    ours.lineage.update(theirs.lineage)
    for label in theirs.labels:
        ours.add_label(label)


def _take_records_from(playtest: Playtest) -> list[Record]:
    every = playtest.draft.records(playtest.id).values()
    records = [record for record in every if not record.key.startswith(SET_ASIDE)]
    for record in records:
        playtest.draft.drop(record)
    return records


def _move_players(records: list[Record], ours: Playtest) -> None:
    """A player who is in both keeps our details, since theirs are made to count as older."""
    for profile in (record for record in records if record.key == PROFILE):
        is_here_too = ours.players.has(profile.body["name"])
        ours.players.take([profile._replace(at=0) if is_here_too else profile])


def _move_answers(records: list[Record], ours: Playtest, comparison: Comparison) -> None:
    """Responses are compared with ours. Any other record simply goes to its player here."""
    current = ours.draft.current
    records = [each._replace(session=ours.id, player=current(each.player)) for each in records]
    take_responses(ours, records, comparison)
    comparison.settle()
    for record in records:
        is_settled = record.key in (PROFILE, feedback.RESPONSE, KNOWN_AS, DUPLICATES)
        if not (is_settled or ours.players.is_gone(record.player)):
            ours.players.hand_over(record)


def merge_players(log: Log, playtest: str, gone: str, kept: str) -> int | None:
    draft = Draft(log)
    ours = _open(Finder(draft, Plan(Options())), playtest)
    gone, kept = draft.current(gone), draft.current(kept)
    first, second = map(ours.players.name_of, (gone, kept))
    if gone == kept or not (first and second):
        raise StaleError("One of them has just been erased or merged.")
    seats = frames_of(log, [ours.session]).seats
    if seats.loc[seats["player"].isin([gone, kept]), "deal"].duplicated().any():
        raise ValueError(f"{first} and {second} played in the same deal, so they are two people.")
    ours.players.unite(gone, kept)
    return apply(log, draft.changes(), "a merge of two players")


def take_back(log: Log, number: int | None = None) -> Batch:
    """Undo an import or a merge: the latest, unless a number is given."""
    with log.transaction():
        batch = taking_back.find(log, number)
        with_erasures = {session for _, session in log.erasure.marks()}
        for playtest in log.heads(with_erasures.intersection(batch.sessions)):
            remember_labels(log, playtest)
        touched = taking_back.take_back(log, batch)
        move_notes.follow_deals(log)
    cache.forget(log, touched)
    return batch


def _open(finder: Finder, session: str) -> Playtest:
    if (playtest := finder.find(session)) is None:
        raise StaleError("That playtest has been deleted.")
    if Room.of(finder.draft.log, playtest.id):
        raise ValueError(f"The room of {playtest.title} is still open. End it first.")
    return playtest


def _agree_on_rules(first: Playtest, second: Playtest) -> None:
    """A sheet that names no version is stored as Standard, so only the designer knows its rules."""
    if first.rules_played & second.rules_played:
        return
    one, other = first.session.version, second.session.version
    for playtest, version in ((first, other), (second, one)):
        deals = playtest.deals().values()
        if playtest.rules_played == {STANDARD.rules} and all(d.is_from_a_sheet for d in deals):
            question = Question(
                f"Was {playtest.title} played under {version.name}?",
                "Its deals are stored as Standard, as those of a sheet that names no version are.",
                yes=f"count them under {version.name}",
                no="keep them under Standard",
            )
            if not deals or playtest.plan.ask(question):
                playtest.adopt(version)
            return
    raise ValueError(
        f"One was played under {one.name} and the other under {other.name}, so they cannot be "
        "one playtest."
    )
