"""One exercise on the screen. Its answer stays in the kernel until it has been answered."""

from collections.abc import Callable

from engine import Card, evaluate
from engine.exercises.exercise import MISCONCEPTIONS, Answer, Exercise, Marking, Misconception
from widgets.core.panel import Panel, toggle_in


class Question(Panel):
    template = "lessons/question.html"

    def __init__(
        self, exercise: Exercise, number: int, on_answer: Callable[[Marking], None]
    ) -> None:
        """``number`` tells it from the question before, so that a double tap answers only one."""
        self.exercise, self.number, self._on_answer = exercise, number, on_answer
        self.picked: list[int] = []
        self.given: Answer | None = None

    @property
    def right(self) -> bool:
        return self.given in self.exercise.right

    @property
    def misconception(self) -> Misconception | None:
        return MISCONCEPTIONS.get(self.exercise.traps.get(self.given or (), ""))

    @property
    def solution(self) -> Answer:
        return min(self.exercise.right)

    @property
    def made(self) -> str:
        return evaluate([Card(card) for card in self.picked]).headline

    @property
    def lit(self) -> list[list[int]]:
        if self.exercise.form == "pick" and self.right:
            return [self.picked]
        return [list(cards) for cards in self.exercise.lit]

    def why_not_yet(self) -> str | None:
        exercise = self.exercise
        if exercise.form == "order":
            return None if len(self.picked) == len(exercise.hands) else "Tap every hand first."
        if exercise.picks and len(self.picked) != exercise.picks:
            return f"Pick exactly {exercise.picks} cards; you have {len(self.picked)}."
        return None if self.picked else "Pick some cards first."

    def pick(self, item: int) -> None:
        toggle_in(self.picked, item)

    def answer(self, number: int, option: int) -> None:
        self._mark((option,))

    def check(self, number: int) -> None:
        self._mark(tuple(sorted(self.picked) if self.exercise.form == "pick" else self.picked))

    def _mark(self, given: Answer) -> None:
        self._on_answer(self.exercise.mark(given))
        self.given = given
