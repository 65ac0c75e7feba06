"""The check before or after the course. It gives no marks until the end, so it teaches nothing."""

from engine.exercises import Asked
from engine.exercises.check import CHECK, OCCASIONS, check_question, check_seed
from engine.exercises.exercise import Marking
from widgets.core.visitor import Visitor
from widgets.lessons.learning import LearnerPanel
from widgets.lessons.question import Question


class Check(LearnerPanel):
    template = "lessons/check.html"
    length = len(CHECK)

    def __init__(self, visitor: Visitor, occasion: str) -> None:
        if occasion not in OCCASIONS:
            raise ValueError(f"The check is 'before' or 'after', not {occasion!r}.")
        self.occasion, self.answered, self._seed = occasion, -1, ""
        super().__init__(visitor)

    def read_records(self) -> None:
        seed = check_seed(self.learner.player, self.occasion)
        answered = len(self.marks(self.occasion))
        if (seed, answered) != (self._seed, self.answered):
            self._seed, self.answered = seed, answered
            self.question = (
                Question(check_question(answered, seed), answered, self._mark)
                if answered < self.length
                else None
            )

    @property
    def value(self) -> int | None:
        return None if self.question else sum(self.marks(self.occasion))

    @property
    def gist(self) -> str:
        done = f"{self.answered} answered" if self.question else f"{self.value} right"
        return f"{self.occasion} the course, {done} of {self.length}"

    def marks(self, occasion: str) -> list[bool]:
        return [record.body["right"] for record in self.learner.notes(f"check/{occasion}")]

    def _mark(self, marking: Marking) -> None:
        asked = Asked(CHECK[self.answered], self._seed)
        self.learner.answer(asked, marking, f"check/{self.occasion}/{self.answered}")
