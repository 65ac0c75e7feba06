"""The check before or after the course. It gives no marks until the end, so it teaches nothing."""

from engine.exercises.check import CHECK, OCCASIONS, check_question, check_seed
from widgets.core.panel import Panel
from widgets.core.visitor import Visitor
from widgets.lessons.question import Question


class Check(Panel):
    template = "lessons/check.html"
    length = len(CHECK)

    def __init__(self, visitor: Visitor, occasion: str) -> None:
        if occasion not in OCCASIONS:
            raise ValueError(f"The check is 'before' or 'after', not {occasion!r}.")
        self.learner, self.occasion = visitor.learner(), occasion
        self._seed = check_seed(self.learner.player, occasion)
        self._ask()

    def marks(self, occasion: str) -> list[bool]:
        return [record.body["right"] for record in self.learner.notes(f"check/{occasion}")]

    def _ask(self) -> None:
        self.place = len(self.marks(self.occasion))
        self.question = (
            Question(check_question(self.place, self._seed), self.place, self._mark)
            if self.place < self.length
            else None
        )

    def _mark(self, right: bool, misconception: str | None) -> None:
        key = f"check/{self.occasion}/{self.place}"
        with self.learner.log.transaction():
            if not self.learner.note(key):  # the first answer stands, in whichever tab it was given
                drill = CHECK[self.place]
                self.learner.save(
                    key, drill=drill, seed=self._seed, right=right, misconception=misconception
                )
        self._ask()
