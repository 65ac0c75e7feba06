"""The course map: the levels and the lessons on chance, in order, and where a learner is."""

from typing import NamedTuple

from engine.exercises.levels import LEVELS
from sessions.classes import course, dealing
from widgets.core.formats import link
from widgets.games.ladder import RUNGS
from widgets.lessons.learning import LearnerPanel


class Stop(NamedTuple):
    title: str
    notebook: str
    level: int | None = None

    @property
    def lesson(self) -> str:
        return self.notebook.removeprefix("lessons/").partition("-")[0]

    @property
    def url(self) -> str:
        return link(self.notebook, f"?level={self.level}" if self.level else "")


def _level(number: int, notebook: str) -> Stop:
    return Stop(LEVELS[number].title, f"lessons/{notebook}", number)


_DEALING = Stop("Why that order?", "lessons/3-why-that-order")
_CALLING = Stop("Should I call?", "lessons/6-should-i-call")
STOPS = (
    *(_level(number, "1-meet-the-hands") for number in (1, 2, 3, 4)),
    _level(5, "2-who-wins"),
    _DEALING,
    _level(6, "4-jokers-are-wild"),
    _level(7, "5-liars-poker"),
    _CALLING,
)


class CourseMap(LearnerPanel):
    template = "lessons/course.html"
    stops, levels, rungs = STOPS, LEVELS, RUNGS

    def read_records(self) -> None:
        levels = course.levels_done(self.learner)
        others = {
            _DEALING: dealing.has_dealt_enough(self.learner, jokers=0),
            _CALLING: not self.learner.mastery().to_go("odds"),
        }
        self.done = [stop for stop in STOPS if stop.level in levels or others.get(stop)]
        self.next = next((stop for stop in STOPS if stop not in self.done), None)

    @property
    def value(self) -> list[str]:
        return [stop.title for stop in self.done]

    @property
    def gist(self) -> str:
        return f"{len(self.done)} of {len(STOPS)} done"
