"""Where a class can be sent: the lessons, the steps within them, and the games."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from engine.exercises.check import OCCASIONS
from sessions.classes import checks
from sessions.rooms.room import Room
from widgets.core.pages import LESSONS
from widgets.lessons.course import STOPS

_GAMES = {"play/liars": "Play against bots", "play/room": "The room’s tables"}
_CHECKS = {f"lessons/check-{occasion}": occasion for occasion in OCCASIONS}
_ANCHOR_SAFE = "?/:@!$&'()*+,;="


class Destinations:
    def __init__(self, notebooks: Path | None) -> None:
        """Any lesson that the teacher has added beside the course is one too."""
        paths = sorted(notebooks.glob("lessons/*.ipynb")) if notebooks else []
        found = {f"lessons/{path.stem}": _prose(path) for path in paths}
        added = {name: _title(name, prose) for name, prose in found.items() if name not in LESSONS}
        self.pages = LESSONS | added | _GAMES
        self.steps = {name: _levels(name) | _headings(found.get(name, "")) for name in self.pages}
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


def _levels(notebook: str) -> dict[str, str]:
    stops = (stop for stop in STOPS if stop.notebook == notebook and stop.level)
    return {f"?level={stop.level}": f"Level {stop.level}: {stop.title.lower()}" for stop in stops}


def _prose(path: Path) -> str:
    try:
        cells = json.loads(path.read_bytes())["cells"]
    except (OSError, ValueError, KeyError):  # it is being saved, or is no notebook
        return ""
    prose = "\n".join(
        "".join(cell["source"])
        for cell in cells
        if cell["cell_type"] == "markdown" and "lab-only" not in cell["metadata"].get("tags", ())
    )
    return re.sub("[*`]", "", prose)


def _title(notebook: str, prose: str) -> str:
    """The file's name too, as a copy of a lesson keeps its heading."""
    name, heading = notebook.removeprefix("lessons/"), re.search("(?m)^# (.+)", prose)
    return f"{heading[1].strip()} ({name})" if heading else name


def _headings(prose: str) -> dict[str, str]:
    names = [each.strip() for each in re.findall("(?m)^## (.+)", prose)]
    return {"#" + quote(name.replace(" ", "-"), _ANCHOR_SAFE): name for name in names}
