"""Questions on some skills, until they are mastered and for as long as the learner likes."""

from collections.abc import Sequence
from functools import partial
from random import Random

from engine.exercises import generate
from engine.exercises.exercise import SKILLS
from engine.exercises.mastery import Mastery
from widgets.core.panel import Panel
from widgets.core.visitor import Visitor
from widgets.lessons.question import Question


class Practice(Panel):
    template = "lessons/practice.html"

    def __init__(self, visitor: Visitor, skills: Sequence[str]) -> None:
        if not skills or not set(skills) <= SKILLS.keys():
            raise ValueError(f"Name one or more of these skills: {', '.join(SKILLS)}.")
        self.learner, self.skills = visitor.learner(), skills
        self.title = " · ".join(SKILLS[skill] for skill in skills)
        self.mastery: Mastery = self.learner.mastery()
        self.harder = bool(self.learner.note("track").get("harder"))
        self._rng, self._asked = Random(), 0
        self.ask()

    @property
    def to_go(self) -> int:
        return sum(self.mastery.to_go(skill, self.harder) for skill in self.skills)

    def ask(self) -> None:
        drill = self.mastery.next_drill(self.skills, self.harder, self._rng)
        seed = self._rng.getrandbits(48)
        self._asked += 1
        self.question = Question(
            generate(drill, seed), self._asked, partial(self._mark, drill, seed)
        )

    def _mark(self, drill: str, seed: int, right: bool, misconception: str | None) -> None:
        self.learner.answer(drill, seed, right, misconception)
        self.mastery.record(drill, right)

    def choose_track(self, harder: bool) -> None:
        if harder != self.harder:
            self.learner.save("track", harder=harder)
            self.harder = harder
            self.ask()
