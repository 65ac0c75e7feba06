"""Taking a hand-in into a class. It comes from a student's device, so nothing in it is trusted."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from engine.exercises import OWN, Asked
from engine.exercises.check import OCCASIONS
from sessions.classes import checks
from sessions.classes.answers import Answered
from sessions.classes.hand_in import HandIn, Work
from sessions.classes.joining import students_in
from sessions.classes.learner import Learner
from sessions.rooms.members import Member
from sessions.rooms.room import Room
from sessions.store.log import StaleError
from sessions.store.personal import Record, to_json
from sessions.text import NOTE_LENGTH, folded, loosely, tidy

_RECEIPT = "hand-in/"
_WITHOUT_BODIES = ("level/", "coding/")
"""Records whose keys say it all."""


def likely_owner(room: Room, hand_in: HandIn) -> tuple[str, str] | None:
    """The one student that it points to, and by what."""
    members = [Member(room, player) for player in room.members]
    name, code = folded(hand_in.name), hand_in.personal_code
    by_code = [m.player for m in members if code and m.personal_code.replace("-", "") == code]
    by_browser = [player for player, was in earlier_owners(room, hand_in).items() if was == name]
    clues = {
        "code": by_code,
        "name": _called(members, name, folded),
        "a similar name": _called(members, name, loosely),
        "an earlier hand-in": by_browser,
    }
    for clue, rows in clues.items():
        students = {_student_at(room, row) for row in rows}
        if len(students) == 1:
            return students.pop(), clue
    return None


def _called(members: list[Member], name: str, spelling: Callable[[str], object]) -> list[str]:
    """Those who go by this name, in class or on the class list."""
    return [
        each.player
        for each in members
        if spelling(name) in map(spelling, (each.name, each.alias, each.note, each.listed_name))
    ]


def _student_at(room: Room, row: str) -> str:
    """The first of that student's rows that is still in the class."""
    rows = next(rows for rows in students_in(room) if row in rows)
    return next(each for each in rows if each in room.members)


def earlier_owners(room: Room, hand_in: HandIn) -> dict[str, str]:
    """Those for whom the same browser's work has been taken, each with the name that it bore."""
    receipts = room.log.personal.find(_RECEIPT + hand_in.sender, room.session.id)
    in_class = (each for each in receipts if each.player in room.members)
    return {_student_at(room, each.player): each.body["name"] for each in in_class}


def is_sound(hand_in: HandIn) -> bool:
    """Whether the board can show all of it. Each of the kit’s questions is dealt again."""
    with suppress(ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
        return all(map(_can_be_shown, hand_in.work))
    return False


def _can_be_shown(work: Work) -> bool:
    return not work.body if work.key.startswith(_WITHOUT_BODIES) else _is_answer(work)


def _is_answer(work: Work) -> bool:
    body, asked = work.body, Asked.of(work.body)
    kinds = {"drill": str, "seed": int | str, "right": bool | None, "misconception": str | None}
    if not all(isinstance(body[field], kind) for field, kind in kinds.items()):
        return False
    is_own = work.key.startswith("own/")
    if is_own != (asked.drill == OWN) or (body["right"] is None and not is_own):
        return False
    if asked.is_known:
        exercise, given = asked.exercise(), Answered(Record("", "", *work)).marking.given
        words = (exercise.in_words(given), exercise.in_words(exercise.solution), exercise.why)
        tidy(" ".join((*words, exercise.prompt, body.get("name", ""))), "It", 6 * NOTE_LENGTH)
    if body.keys() & {"new_key", "withdrawn"}:  # those are the teacher's to say
        return False
    return len(to_json(body)) < 6 * NOTE_LENGTH


class Taken(NamedTuple):
    new: int
    left_out: dict[str, str]
    """The checks that were not taken, each with ``closed``, ``begun`` or ``reset``."""


def take(room: Room, player: str, hand_in: HandIn) -> Taken:
    """Add what is new, but for a check that the class has overruled."""
    log, session = room.log, room.session.id
    learner, receipt = Learner(log, session, player), _RECEIPT + hand_in.sender
    with room.changing():
        if player not in room.members:
            raise StaleError(f"The student chosen for {hand_in.name} has left the class.")
        stored = {each.key: each for each in learner.notes("*")}
        reasons = {each: _why_left_out(room, player, each, stored, hand_in) for each in OCCASIONS}
        left_out = {occasion: why for occasion, why in reasons.items() if why}
        overruled = tuple(f"check/{occasion}" for occasion in left_out)
        new = [
            Record(session, player, key, min(at, log.now()), body)
            for key, at, body in hand_in.keyed()
            if key not in stored and not key.startswith(overruled)
        ]
        log.personal.restore(*new)
        taken = learner.note(receipt).get("taken", {}) | {each.key: each.at for each in new}
        learner.save(receipt, name=folded(hand_in.name), taken=taken)
    return Taken(len(new), left_out)


def _why_left_out(
    room: Room, player: str, occasion: str, stored: dict[str, Record], hand_in: HandIn
) -> str | None:
    check = f"check/{occasion}"
    given = {each.key: each for each in hand_in.work if each.key.startswith(check)}
    sat = {key: each.body for key, each in stored.items() if key.startswith(check)}
    if all(sat.get(key) == each.body for key, each in given.items()):
        return None
    if any(key not in given or given[key].body != body for key, body in sat.items()):
        return "begun"
    reset = stored.get(f"check-reset/{occasion}")
    if reset and any(each.at < reset.at for each in given.values()):
        return "reset"
    return None if checks.is_open(room, occasion, player) else "closed"


def has_handed_in(member: Member) -> bool:
    return bool(
        member.room.log.personal.find(f"{_RECEIPT}*", member.room.session.id, member.player)
    )


def take_back(member: Member) -> None:
    """What they have since done again in class has another time, and stays."""
    personal, session = member.room.log.personal, member.room.session.id
    with member.room.changing():
        receipts = personal.find(f"{_RECEIPT}*", session, member.player)
        taken = {pair for each in receipts for pair in each.body.get("taken", {}).items()}
        for record in personal.find("*", session, member.player):
            if (record.key, record.at) in taken or record in receipts:
                personal.drop(*record.primary_key)
