"""Where a class can be sent: the lessons, the steps within them, and the games."""

import re
from collections.abc import Sequence
from pathlib import Path

from engine.exercises.check import OCCASIONS
from sessions.classes import checks
from sessions.rooms.room import Room
from widgets.core.pages import LESSONS, anchors_in, lessons_in
from widgets.core.visitor import Visitor
from widgets.lessons.course import Stop, stops_for
from widgets.lessons.own_levels import cells_of

_GAMES = {"play/liars": "Play against bots", "play/room": "The room’s tables"}
_CHECKS = {f"lessons/check-{occasion}": occasion for occasion in OCCASIONS}


class Destinations:
    def __init__(self, visitor: Visitor) -> None:
        """Any lesson or level that the teacher has added beside the course is one too."""
        notebooks, stops = visitor.notebooks, stops_for(visitor)
        self.levels = [stop.level for stop in stops if stop.level]
        paths = lessons_in(notebooks) if notebooks else []
        found = {f"lessons/{path.stem}": _prose(path) for path in paths}
        added = {name: _title(name, prose) for name, prose in found.items() if name not in LESSONS}
        self.pages = LESSONS | added | _GAMES
        self.steps = {
            name: _levels(name, stops) | _headings(found.get(name, "")) for name in self.pages
        }
        """For each page, its steps' places and names."""

    def send(self, room: Room, value: str, rows: Sequence[str] = ()) -> str:
        """Send everyone, or the student with these rows, to a list's value. Returns its name."""
        for notebook, title in self.pages.items():
            for place, name in {"": title, **self.steps[notebook]}.items():
                if notebook + place == value:
                    _send(room, notebook, place, rows)
                    return name
        raise ValueError("That page is no longer on offer. Choose again.")


def _send(room: Room, notebook: str, place: str, rows: Sequence[str]) -> None:
    """A check opens to those who are sent to it, and to nobody else."""
    occasion = _CHECKS.get(notebook)
    with room.changing():
        if not rows:
            if occasion:
                checks.set_open(room, occasion, True)
            room.record("sent", notebook=notebook, place=place)
        for row in rows:
            if occasion:
                checks.open_for(room, occasion, row)
            room.record("sent", notebook=notebook, place=place, player=row)


def _levels(notebook: str, stops: list[Stop]) -> dict[str, str]:
    return {
        each.place: each.level.name for each in stops if each.level and each.notebook == notebook
    }


def _prose(path: Path) -> str:
    shown = (source for source, tags in cells_of(path, "markdown") if "lab-only" not in tags)
    return re.sub("[*`]", "", "\n".join(shown))


def _title(notebook: str, prose: str) -> str:
    """The file's name too, as a copy of a lesson keeps its heading."""
    name, heading = notebook.removeprefix("lessons/"), re.search("(?m)^# (.+)", prose)
    return f"{heading[1].strip()} ({name})" if heading else name


def _headings(prose: str) -> dict[str, str]:
    return {f"#{anchor}": heading for anchor, heading in anchors_in(prose).items()}
