"""Answers that were given, each with its question and its cards."""

from collections.abc import Sequence

from sessions.classes.answers import Answered
from widgets.core.panel import Panel
from widgets.lessons.question import Question


class PastAnswers(Panel):
    template = "lessons/past_answers.html"

    def __init__(self, answers: Sequence[Answered], whose: str | None = None) -> None:
        """``whose`` names the student, if it is someone else who reads them."""
        self.answers, self._whose = answers, whose

    def question(self, answered: Answered, number: int) -> Question | None:
        if not answered.asked.is_known:
            return None
        question = Question(answered.exercise(), number, None, answered.marking, True)
        question.whose = self._whose
        return question
