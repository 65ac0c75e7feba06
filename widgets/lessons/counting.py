"""Counting each category with combinations: the choices are given, and the learner multiplies."""

from engine import Category
from engine.hands.formulas import FORMULAS, Formula
from engine.languages import _, number
from widgets.core.panel import Form
from widgets.core.visitor import Visitor
from widgets.lessons.learning import LearnerPanel


class Counting(LearnerPanel):
    template = "lessons/counting.html"
    categories = tuple(FORMULAS)

    def __init__(self, visitor: Visitor) -> None:
        super().__init__(visitor)
        self.choose(next((c for c in self.categories if c not in self.solved), self.categories[0]))

    def read_records(self) -> None:
        self.solved = set(map(Category, self.learner.note("counted").get("solved", [])))

    @property
    def caption(self) -> str:
        return f"{len(self.solved)} of {len(self.categories)} categories counted"

    @property
    def formula(self) -> Formula:
        return FORMULAS[self.category]

    def choose(self, category: Category) -> None:
        self.category = category
        self.hint = ""
        self.shown = category in self.solved

    def check(self, form: Form) -> None:
        answer, formula = form.whole("hands", _("The number of hands")), self.formula
        if answer == formula.total:
            self.learner.save("counted", solved=sorted({*self.solved, self.category}))
            self.solved.add(self.category)
            self.choose(self.category)
        elif answer == formula.product:
            self.hint = _("Nearly. Some of those hands are straight flushes, which rank higher.")
        else:
            self.hint = _(
                "%(answer)s is not it. Each choice is worked out now: multiply them.",
                answer=number(answer),
            )

    def give_up(self) -> None:
        self.hint, self.shown = "", True
