"""One exercise on the screen. Its answer stays in the kernel until it is revealed."""

from collections.abc import Callable

from engine import Card, evaluate
from engine.exercises.exercise import MISCONCEPTIONS, Answer, Exercise, Marking, Misconception
from engine.hands.wording import headline
from engine.languages import _
from sessions.text import tidy
from widgets.core.panel import Form, Panel, toggle_in

TYPED_LENGTH = 500


class Question(Panel):
    template = "lessons/question.html"
    typed_length = TYPED_LENGTH
    whose: str | None = None
    """Who answered it, if the teacher is reading."""

    def __init__(
        self,
        exercise: Exercise,
        number: int,
        on_answer: Callable[[Marking], None] | None = None,
        marking: Marking | None = None,
        revealed: bool = False,
    ) -> None:
        """``number`` tells it from the question before, so that a double tap answers only one.

        With no ``on_answer`` it is only looked at.
        """
        self.exercise = exercise
        self.number = number
        self._on_answer = on_answer
        self.marking, self.revealed = marking, revealed
        self.picked: list[int] = []

    @property
    def is_open(self) -> bool:
        return self._on_answer is not None and self.marking is None

    @property
    def given(self) -> Answer | str | None:
        return self.marking.given if self.marking else None

    @property
    def right(self) -> bool | None:
        return self.marking.right if self.marking else None

    @property
    def misconception(self) -> Misconception | None:
        return MISCONCEPTIONS.get(self.marking.misconception or "") if self.marking else None

    @property
    def solution(self) -> Answer | str:
        return self.exercise.solution

    @property
    def right_places(self) -> set[int]:
        """The options to tick. After a new key, there may be more than one right answer."""
        if self.exercise.form == "choose":
            return {place for (place,) in self.exercise.right}
        return {*map(int, self.given if self.right and self.given else self.solution)}

    @property
    def made(self) -> str:
        return headline(evaluate([Card(card) for card in self.given or ()]))

    def lit(self, place: int) -> Answer | str | None:
        if not (self.revealed and self.exercise.lit):
            return None
        is_own = self.exercise.form == "pick" and self.right and self.given
        return self.given if is_own else self.exercise.lit[place]

    def why_not_yet(self) -> str | None:
        exercise = self.exercise
        if exercise.form == "order":
            return None if len(self.picked) == len(exercise.hands) else _("Tap every hand first.")
        if exercise.picks and len(self.picked) != exercise.picks:
            return _(
                "Pick exactly %(wanted)s cards; you have %(count)s.",
                wanted=exercise.picks,
                count=len(self.picked),
            )
        if self.picked:
            return None
        return _("Pick at least one first.") if exercise.options else _("Pick some cards first.")

    def pick(self, item: int) -> None:
        toggle_in(self.picked, item)

    def answer(self, number: int, option: int) -> None:
        self._mark((option,))

    def check(self, number: int) -> None:
        self._mark(tuple(self.picked if self.exercise.form == "order" else sorted(self.picked)))

    def type_in(self, number: int, form: Form) -> None:
        self._mark(tidy(form.text("typed"), _("Your answer"), TYPED_LENGTH, required=True))

    def _mark(self, given: Answer | str) -> None:
        marking = self.exercise.mark(given)
        if self._on_answer:
            self._on_answer(marking)
        self.marking, self.revealed = marking, True
