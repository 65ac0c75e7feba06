"""A teacher's second thoughts on a question of their own: withdrawing it, or a new key for it.

A ruling is laid over the answers as they are read. What students gave, and how it was first
marked, stay as stored, so that a ruling can be taken back.
"""

from collections.abc import Sequence

from engine.exercises import OWN, Asked
from engine.exercises.exercise import Answer, Exercise
from sessions.classes.answers import Answered, question_id
from sessions.rooms.room import Room
from sessions.store.log import Log
from sessions.store.personal import Record

_WITHDRAWN, _NEW_KEY = "ruling/withdrawn/", "ruling/key/"


class Rulings:
    def __init__(self, log: Log, session: str) -> None:
        self._made = {each.key: each.body for each in log.personal.find("ruling/*", session, "")}

    def is_withdrawn(self, question: str | None) -> bool:
        return f"{_WITHDRAWN}{question}" in self._made

    def has_new_key(self, asked: Asked) -> bool:
        return bool(self._made) and asked.drill == OWN and _key_record(asked) in self._made

    def exercise(self, asked: Asked) -> Exercise:
        """With the key that now holds."""
        if not self.has_new_key(asked):
            return asked.exercise()
        return asked.exercise().with_key(self._made[_key_record(asked)]["right"])

    def read(self, record: Record) -> Answered:
        """A stored answer, as it now counts."""
        answered = Answered(record)
        if not self._made or record.body["drill"] != OWN:
            return answered
        changes: dict[str, object] = {"withdrawn": self.is_withdrawn(answered.own_question)}
        if self.has_new_key(answered.asked):
            key = self._made[_key_record(answered.asked)]
            exercise, given = self.exercise(answered.asked), answered.marking.given
            is_refused = answer_id(exercise, given) in key["wrong"]
            is_right = exercise.is_right(given)
            changes |= {"right": is_right and not is_refused, "new_key": key["right"]}
        return Answered(record._replace(body=record.body | changes))


def withdraw(room: Room, question: str) -> None:
    with room.changing():
        room.log.personal.put(room.session.id, "", _WITHDRAWN + question)


def put_back(room: Room, question: str) -> None:
    with room.changing():
        room.log.personal.drop(room.session.id, "", _WITHDRAWN + question)


def answer_id(exercise: Exercise, given: Answer | str) -> str:
    """Stands for an answer, without the words that a student typed and may want erased."""
    return question_id(exercise.meaning_of(given))


def mark_again(
    room: Room, asked: Asked, right: Sequence[Answer | str], wrong: Sequence[str]
) -> None:
    """Later answers follow the new key too. ``wrong`` has the ids of those that it refuses."""
    if not right:
        raise ValueError("Choose at least one right answer, or withdraw the question.")
    with room.changing():
        room.log.personal.put(room.session.id, "", _key_record(asked), right=right, wrong=wrong)


def restore_key(room: Room, asked: Asked) -> None:
    with room.changing():
        room.log.personal.drop(room.session.id, "", _key_record(asked))


def _key_record(asked: Asked) -> str:
    """A key is for one wording, as a named question may have been edited."""
    return _NEW_KEY + question_id(asked.about)
