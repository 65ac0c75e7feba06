"""A teacher's own question in a notebook: a fixed one, or a function that deals fresh ones."""

import inspect
from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from engine.exercises import OWN, Asked
from engine.exercises.own import declared
from sessions.classes.answers import question_id
from sessions.classes.rulings import Rulings
from widgets.core.visitor import Visitor
from widgets.lessons.learning import LearnerPanel
from widgets.lessons.question import Question

Deal = Callable[..., Mapping[str, Any]]


class OwnQuestion(LearnerPanel):
    template = "lessons/own_question.html"

    def __init__(self, visitor: Visitor, source: Mapping[str, Any] | Deal, name: str) -> None:
        """The first answer to a fixed question stands."""
        self._source = source
        self.is_dealt = callable(source)
        if callable(source):
            name = name or getattr(source, "__name__", "question").replace("_", " ").capitalize()
            self._prefix = f"own/{question_id(name)}"
        else:
            self._prefix = f"own/{question_id(name or source)}"
        self._name = name
        self._asked_of: object = None
        super().__init__(visitor)

    def read_records(self) -> None:
        rulings = Rulings(self.learner.log, self.learner.session)
        self.answers = [rulings.read(each) for each in self.learner.notes(f"{self._prefix}/*")]
        if self.answers and not self.is_dealt:
            first, self._asked_of = self.answers[0], None
            self.question = Question(first.exercise(), 0, None, first.marking, revealed=True)
        elif self._asked_of != self.learner or (
            self.question.is_open and self.question.number < self._next_number
        ):
            self.ask()

    @property
    def _next_number(self) -> int:
        numbers = (int(each.record.key.rpartition("/")[2]) for each in self.answers)
        return max(numbers, default=-1) + 1

    def ask(self) -> None:
        number, self._asked_of = self._next_number, self.learner
        asked, key = Asked(OWN, 0, self._declared(number)), f"{self._prefix}/{number}"
        self.question = Question(
            asked.exercise(),
            number,
            lambda marking: self.learner.answer(asked, marking, key, name=self._name),
        )

    def _declared(self, number: int) -> Mapping[str, Any]:
        if not callable(self._source):
            return self._source
        rng = Random(f"{self.learner.player} {self._prefix} {number}")
        takes_rng = inspect.signature(self._source).parameters
        dealt = self._source(rng) if takes_rng else self._source()
        if not (isinstance(dealt, Mapping) and "prompt" in dealt):
            raise ValueError(f"{self._name} must return dict(prompt=…, answer=…), not {dealt!r}.")
        return declared(**dealt)

    @property
    def value(self) -> list[bool | None]:
        return [each.marking.right for each in self.answers]
