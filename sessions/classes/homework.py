"""Taking a hand-in into a class. It comes from a student's device, so nothing in it is trusted."""

from contextlib import suppress

from engine.exercises import OWN, Asked
from sessions.classes.answers import Answered
from sessions.classes.hand_in import HandIn, Work
from sessions.classes.learner import Learner
from sessions.rooms.members import Member
from sessions.rooms.room import Room
from sessions.store.log import StaleError
from sessions.store.personal import Record, to_json
from sessions.text import NOTE_LENGTH, folded, tidy

_RECEIPT = "hand-in/"


def likely_owner(room: Room, hand_in: HandIn) -> tuple[str, str] | None:
    """The one student that it points to, and by what."""
    members = [Member(room, player) for player in room.members]
    name, code = folded(hand_in.name), hand_in.personal_code
    by_sign = {
        "code": [m.player for m in members if code and m.personal_code.replace("-", "") == code],
        "name": [m.player for m in members if name in map(folded, (m.name, m.alias, m.note))],
        "earlier hand-in": [p for p, was in earlier_owners(room, hand_in).items() if was == name],
    }
    return next(((found[0], sign) for sign, found in by_sign.items() if len(found) == 1), None)


def earlier_owners(room: Room, hand_in: HandIn) -> dict[str, str]:
    """Those for whom the same browser's work has been taken, each with the name that it bore."""
    receipts = room.log.personal.find(_RECEIPT + hand_in.sender, room.session.id)
    return {each.player: each.body["name"] for each in receipts if each.player in room.members}


def is_sound(hand_in: HandIn) -> bool:
    """Whether the board can show all of it. Each of the kit’s questions is dealt again."""
    with suppress(ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
        return all(
            not w.body if w.key.startswith("level/") else _is_answer(w) for w in hand_in.work
        )
    return False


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
    return len(to_json(body)) < 6 * NOTE_LENGTH


def take(room: Room, player: str, hand_in: HandIn) -> int:
    """Add what is new, and count it. A check that was begun in class, or reset since, stays so."""
    log, session = room.log, room.session.id
    with room.changing():
        if player not in room.members:
            raise StaleError(f"The student chosen for {hand_in.name} has left the class.")
        stored = {each.key: each.body for each in log.personal.find("*", session, player)}
        given = {each.key: each.body for each in hand_in.work}
        sat_in_class = tuple(
            key.rpartition("/")[0] + "/"
            for key, body in stored.items()
            if key.startswith("check/") and given.get(key) != body
        )
        resets = {
            each.key.replace("check-reset", "check"): each.at
            for each in log.personal.find("check-reset/*", session, player)
        }
        new = [
            Record(session, player, key, min(at, log.now()), body)
            for key, at, body in hand_in.keyed()
            if key not in stored and not key.startswith(sat_in_class)
            if not any(key.startswith(check) and at < when for check, when in resets.items())
        ]
        log.personal.restore(*new)
        Learner(log, session, player).save(_RECEIPT + hand_in.sender, name=folded(hand_in.name))
    return len(new)
