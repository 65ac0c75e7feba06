"""All of a teacher's classes at a glance. It shows no student's name."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from engine.exercises.exercise import MISCONCEPTIONS
from sessions.classes.progress import CheckMeans, Progress
from sessions.rooms.room import Room
from widgets.core.panel import Panel

_COUNT_EVERY_SECONDS = 10
"""Every answer of every class is read, so it is not done at each tick."""


class Glance(NamedTuple):
    room: Room
    students: int
    here: int
    stuck: int
    levels: float
    """Finished, on average."""
    check: CheckMeans | None
    misconception: str | None
    """The title of the commonest."""

    @classmethod
    def at(cls, room: Room) -> "Glance":
        progress = Progress(room)
        students, commonest = progress.students, progress.misconceptions()[0]
        title = MISCONCEPTIONS[commonest.misconception].title
        return cls(
            room,
            students=len(students),
            here=sum(each.notebook is not None for each in students),
            stuck=sum(each.stuck_on is not None for each in students),
            levels=sum(len(each.levels) for each in students) / (len(students) or 1),
            check=next(iter(progress.check_means()), None),
            misconception=title if commonest.times else None,
        )


class Overview(Panel):
    template = "teaching/overview.html"

    def __init__(self, open_class: Callable[[str], None]) -> None:
        self.open_class = open_class
        self.glances: list[Glance] = []
        self._counted: Hashable = None

    def follow(self, rooms: list[Room], now: float) -> None:
        """Classes that are in a lesson come first, and then the rest by name."""
        state = now // _COUNT_EVERY_SECONDS, tuple((room.id, room.head) for room in rooms)
        if self._counted != state:
            self._counted = state
            self.glances = sorted(
                map(Glance.at, rooms),
                key=lambda each: (not each.here, each.room.session.name.casefold()),
            )
