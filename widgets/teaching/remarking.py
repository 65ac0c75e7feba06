"""Putting right one of the teacher's own questions: a new key, or taking it out of the marks."""

from collections.abc import Callable
from typing import NamedTuple

from engine.exercises import Asked
from engine.exercises.exercise import Answer, Exercise
from engine.exercises.numbers import read_number
from engine.exercises.typed import number_in_english
from sessions.classes import rulings
from sessions.classes.answers import Answered, question_id
from sessions.classes.progress import OwnQuestion, Progress
from sessions.classes.rulings import Rulings, answer_id
from sessions.rooms.room import Room
from sessions.store.log import StaleError
from sessions.text import TITLE_LENGTH, tidy
from widgets.core.confirm import Confirm
from widgets.core.panel import Form, Panel

MOST_WORDINGS = 4
"""A question with more than this was dealt by a function, and has no one key to change."""


class Candidate(NamedTuple):
    """An answer that the teacher can tick as right."""

    id: str
    given: Answer | str
    is_right: bool
    students: int


class Wording(NamedTuple):
    asked: Asked
    exercise: Exercise
    candidates: list[Candidate]


class Remarking(Panel):
    template = "teaching/remarking.html"

    def __init__(self, room: Room, question: str, back: Callable[[], None]) -> None:
        self.room = room
        self.id = question
        self.back = back
        self.confirm = Confirm()

    @property
    def question(self) -> OwnQuestion | None:
        questions = Progress(self.room).own_questions()
        return next((each for each in questions if each.id == self.id), None)

    @property
    def rulings(self) -> Rulings:
        return Rulings(self.room.log, self.room.session.id)

    def wordings(self, question: OwnQuestion | None) -> dict[str, Wording]:
        """One, unless a named question was edited after some had answered it."""
        if question is None:
            return {}
        answers: dict[str, list[Answered]] = {}
        for _, each in question.answers:
            answers.setdefault(question_id(each.asked.about), []).append(each)
        if len(answers) > MOST_WORDINGS:
            return {}
        return {name: _wording(alike) for name, alike in answers.items()}

    def _wording(self, name: str) -> Wording:
        if (wording := self.wordings(self.question).get(name)) is None:
            raise StaleError
        return wording

    def mark_again(self, name: str, form: Form) -> str:
        asked, exercise, candidates = self._wording(name)
        right = [each.given for each in candidates if form.flag(f"right {each.id}")]
        shown = {each.id for each in candidates if form.flag(f"shown {each.id}")}
        added = tidy(form.text("added"), "An answer", TITLE_LENGTH)
        if added and exercise.form in ("number", "words"):
            if exercise.form == "number":
                read_number(number_in_english(added))
            right.append(added)
        wrong = shown - {answer_id(exercise, given) for given in right}
        rulings.mark_again(self.room, asked, right, sorted(wrong))
        return "The marks now follow the new key."

    def restore_key(self, name: str) -> str:
        rulings.restore_key(self.room, self._wording(name).asked)
        return "The marks follow the first key again."

    def withdraw(self) -> None:
        rulings.withdraw(self.room, self.id)

    def put_back(self) -> None:
        rulings.put_back(self.room, self.id)


def _wording(answers: list[Answered]) -> Wording:
    """Its candidates are each choice, each answer that was given, and those of the key."""
    exercise = answers[0].exercise()
    possible: list[Answer | str] = []
    if exercise.form == "choose":
        possible += [(place,) for place in range(len(exercise.options))]
    possible += exercise.typed.answers if exercise.typed else sorted(exercise.right)
    found: dict[str, Candidate] = {}
    for given in possible:
        name = answer_id(exercise, given)
        found[name] = Candidate(name, given, exercise.is_right(given), students=0)
    for each in answers:
        given, right, _ = each.marking
        name = answer_id(exercise, given)
        known = found.get(name, Candidate(name, given, False, students=0))
        students = known.students + (not each.record.body.get("again"))
        found[name] = known._replace(is_right=bool(right), students=students)
    return Wording(answers[0].asked, exercise, list(found.values()))
