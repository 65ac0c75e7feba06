"""Questions on some skills, until they are mastered and for as long as the learner likes."""

from collections.abc import Sequence
from random import Random

from engine.exercises import Asked
from engine.exercises.exercise import SKILLS
from engine.exercises.mastery import drills_of
from engine.languages import _
from widgets.core.visitor import Visitor
from widgets.lessons.learning import LearnerPanel
from widgets.lessons.question import Question


class Practice(LearnerPanel):
    template = "lessons/practice.html"

    def __init__(self, visitor: Visitor, skills: Sequence[str]) -> None:
        if not skills or not set(skills) <= SKILLS.keys():
            raise ValueError(f"Name one or more of these skills: {', '.join(SKILLS)}.")
        self.skills, self.title = skills, " · ".join(_(SKILLS[skill]) for skill in skills)
        self._rng = Random()
        self._asked = 0
        self._drill = ""
        super().__init__(visitor)

    def read_records(self) -> None:
        self.mastery = self.learner.mastery()
        self.harder = bool(self.learner.note("track").get("harder"))
        on_track = self._drill in drills_of(self.skills, self.harder)
        if not self._asked or (not on_track and self.question.given is None):
            self.ask()

    @property
    def value(self) -> float:
        return self.mastery.progress(self.skills, self.harder)

    @property
    def caption(self) -> str:
        return f"{self.title}, {self.value:.0%} mastered"

    @property
    def to_go(self) -> int:
        return sum(self.mastery.to_go(skill, self.harder) for skill in self.skills)

    def ask(self) -> None:
        self._drill = self.mastery.next_drill(self.skills, self.harder, self._rng)
        asked = Asked(self._drill, self._rng.getrandbits(48))
        self._asked += 1
        self.question: Question = Question(
            asked.exercise(), self._asked, lambda marking: self.learner.answer(asked, marking)
        )

    def choose_track(self, harder: bool) -> None:
        if harder != self.harder:
            self.learner.save("track", harder=harder)
            self.harder = harder
            self.ask()
