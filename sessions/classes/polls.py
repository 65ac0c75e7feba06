"""One question for the whole class at once: asking it, answering it, and counting the answers."""

import json
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from threading import Lock

from engine.exercises import OWN, Asked
from engine.exercises.exercise import Answer, Exercise, Marking
from engine.languages import Language, _, current
from sessions.classes.answers import Answered
from sessions.classes.learner import LIVE, Learner
from sessions.classes.rulings import Rulings
from sessions.rooms.room import Poll, Room
from sessions.rooms.seating import Seating
from sessions.store.log import StaleError
from sessions.text import tidy

REASON_LENGTH = 280
_MOST_BARS = 8
_dealing = Lock()


def exercise_of(room: Room, poll: Poll) -> Exercise:
    """A whole class wants it at the same moment, so one page deals it while the others wait."""
    if poll.stage == "revealed" and poll.asked.drill == OWN:  # it may have been given a new key
        return Rulings(room.log, room.session.id).exercise(poll.asked)
    with _dealing:
        return _dealt(json.dumps(poll.asked), current())


@lru_cache(maxsize=8)
def _dealt(asked: str, _language: Language) -> Exercise:
    return Asked(*json.loads(asked)).exercise()


def ask(room: Room, asked: Asked, wants_reasons: bool) -> None:
    Seating(room).cover_screens("asked", **asked._asdict(), wants_reasons=wants_reasons)


def move_on(room: Room, poll: Poll, stage: str) -> None:
    """To open it once more is to ask again."""
    with room.changing():
        if room.poll != poll:
            raise StaleError
        room.record("poll_moved", stage=stage, round=poll.round + (stage == "open"))


def end(room: Room) -> None:
    Seating(room).cover_screens("poll_ended")


def key_of(poll: Poll, round_number: int | None = None) -> str:
    return f"{LIVE}{poll.number}/{round_number or poll.round}"


def answer(room: Room, learner: Learner, poll: Poll, marking: Marking) -> None:
    """It can be changed until the spread is shown."""
    with room.changing():
        if room.poll != poll or learner.player not in room.members:
            raise StaleError(_("Time is up for that one."))
        reason = learner.note(key_of(poll)).get("reason")
        learner.log.personal.drop(learner.session, learner.player, key_of(poll))
        learner.answer(poll.asked, marking, key_of(poll), again=poll.round > 1, reason=reason)


def give_reason(learner: Learner, poll: Poll, reason: str) -> None:
    with learner.log.transaction():
        if given := learner.note(key_of(poll)):
            learner.save(
                key_of(poll), **given | {"reason": tidy(reason, _("Your reason"), REASON_LENGTH)}
            )


def answers_to(room: Room, poll: Poll, round_number: int | None = None) -> list[Answered]:
    records = room.log.personal.find(key_of(poll, round_number), room.session.id)
    rulings = Rulings(room.log, room.session.id)
    return [rulings.read(each) for each in records if each.player in room.members]


def hands_shown(room: Room, poll: Poll, round_number: int) -> list[tuple[Answer | str, int]]:
    """The answers of those with no device, each with how many hands went up for it."""
    body = room.log.personal.get(room.session.id, "", f"hands/{poll.number}/{round_number}")
    shown = body.get("shown", ())
    return [(given if isinstance(given, str) else tuple(given), count) for given, count in shown]


def count_hands(room: Room, poll: Poll, counts: Mapping[Answer | str, int]) -> None:
    """A count replaces any earlier one for the same answer. They reach nobody's marks."""
    exercise = exercise_of(room, poll)
    with room.changing():
        if room.poll != poll:
            raise StaleError
        both = (*hands_shown(room, poll, poll.round), *counts.items())
        latest = {exercise.meaning_of(given): (given, count) for given, count in both}
        shown = [(given, count) for given, count in latest.values() if count]
        room.log.personal.put(room.session.id, "", f"hands/{poll.number}/{poll.round}", shown=shown)


def spread(exercise: Exercise, markings: list[Marking]) -> list[tuple[str, int, bool]]:
    """Each option, or else the commonest answers: its words, its count, and if it is right."""
    if exercise.options:
        counts = Counter(place for each in markings for place in each.given)
        right = {place for answer in exercise.right for place in answer}
        return [(text, counts[n], n in right) for n, text in enumerate(exercise.options)]
    alike: dict[tuple[str, bool | None], list[Marking]] = {}
    for each in markings:
        alike.setdefault((exercise.meaning_of(each.given), each.right), []).append(each)
    groups = sorted(alike.values(), key=len, reverse=True)
    bars = [
        (exercise.in_words(group[0].given) or _("Another answer"), len(group), bool(group[0].right))
        for group in groups[:_MOST_BARS]
    ]
    rest = sum(map(len, groups[_MOST_BARS:]))
    return [*bars, (_("Other answers"), rest, False)] if rest else bars
