"""The course map: the levels and the lessons on chance, in order, and where a learner is."""

from typing import NamedTuple

from engine.exercises.levels import LEVELS, Level
from engine.languages import N_, _
from sessions.classes import course, dealing
from widgets.core.formats import link
from widgets.core.visitor import Visitor
from widgets.games.ladder import RUNGS
from widgets.lessons.learning import LearnerPanel
from widgets.lessons.own_levels import own_levels


class Stop(NamedTuple):
    title: str
    notebook: str
    level: Level | None = None

    @property
    def label(self) -> str:
        if self.level and self.level.is_own:
            return self.level.label
        lesson = self.notebook.removeprefix("lessons/").partition("-")[0]
        about = self.level.label if self.level else _("Chance")
        return _("%(about)s · lesson %(number)s", about=about, number=lesson)

    @property
    def mark(self) -> str:
        """In its circle on the map."""
        if self.level is None:
            return "?"
        return "+" if self.level.is_own else str(self.level.number)

    @property
    def place(self) -> str:
        return f"?level={self.level.number}" if self.level else ""

    @property
    def url(self) -> str:
        return link(self.notebook, self.place)


def _level(number: int, notebook: str) -> Stop:
    return Stop(LEVELS[number].title, f"lessons/{notebook}", LEVELS[number])


_DEALING = Stop(N_("Why that order?"), "lessons/3-why-that-order")
_CALLING = Stop(N_("Should I call?"), "lessons/6-should-i-call")
STOPS = (
    *(_level(number, "1-meet-the-hands") for number in (1, 2, 3, 4)),
    _level(5, "2-who-wins"),
    _DEALING,
    _level(6, "4-jokers-are-wild"),
    _level(7, "5-liars-poker"),
    _CALLING,
)


def stops_for(visitor: Visitor) -> list[Stop]:
    """The course, and then the teacher's own levels."""
    own = (Stop(level.title, notebook, level) for notebook, level in own_levels(visitor).values())
    return [*STOPS, *own]


class CourseMap(LearnerPanel):
    template = "lessons/course.html"
    rungs = RUNGS

    def __init__(self, visitor: Visitor) -> None:
        self.stops = stops_for(visitor)
        super().__init__(visitor)

    def read_records(self) -> None:
        levels = course.levels_done(self.learner)
        others = {
            _DEALING: dealing.has_dealt_enough(self.learner, jokers=0),
            _CALLING: not self.learner.mastery().to_go("odds"),
        }
        self.done = [
            stop
            for stop in self.stops
            if (stop.level.number in levels if stop.level else others[stop])
        ]
        self.next = next((stop for stop in self.stops if stop not in self.done), None)

    @property
    def value(self) -> list[str]:
        return [stop.title for stop in self.done]

    @property
    def caption(self) -> str:
        return f"{len(self.done)} of {len(self.stops)} done"
