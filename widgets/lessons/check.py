"""The check before or after the course. It gives no marks until the end, so it teaches nothing."""

from collections.abc import Hashable

from engine.exercises.check import OCCASIONS
from sessions.classes import checks
from sessions.classes.answers import Answered
from sessions.classes.checks import Sitting
from widgets.core.visitor import Visitor
from widgets.lessons.learning import LearnerPanel
from widgets.lessons.past_answers import PastAnswers
from widgets.lessons.question import Question


class Check(LearnerPanel):
    template = "lessons/check.html"

    def __init__(self, visitor: Visitor, occasion: str) -> None:
        if occasion not in OCCASIONS:
            raise ValueError(f"The check is 'before' or 'after', not {occasion!r}.")
        self.occasion, self.reviewing = occasion, False
        self._showing: object = None
        super().__init__(visitor)

    def read_records(self) -> None:
        records = self.learner.notes("check/*")
        self.sitting = sitting = Sitting.among(records, self.occasion, self.learner.player)
        before = Sitting.among(records, "before")
        self.before = before.score if before.edition == sitting.edition else None
        asked = sitting.next_question(self.learner) if sitting.score is None else None
        if self._showing != (showing := (asked, sitting.next_key)):
            self._showing = showing
            self.question = asked and Question(
                asked.exercise(),
                len(sitting.answers),
                lambda marking: self.learner.answer(asked, marking, sitting.next_key),
            )

    def refresh(self) -> Hashable:
        return super().refresh(), self.is_open

    @property
    def is_open(self) -> bool:
        member = self.visitor.member()
        if member is None or not member.room.is_class:
            return True
        return checks.is_open(member.room, self.occasion, member.player)

    @property
    def value(self) -> int | None:
        return self.sitting.score

    @property
    def caption(self) -> str:
        done = f"{len(self.sitting.answers)} answered" if self.question else f"{self.value} right"
        return f"{self.occasion} the course, {done} of {self.sitting.length}"

    @property
    def review(self) -> PastAnswers:
        return PastAnswers([Answered(each) for each in self.sitting.answers])

    def toggle_review(self) -> None:
        self.reviewing = not self.reviewing
