"""What a light kernel runs, and with which other pages it may share a process."""

from pathlib import Path
from typing import NamedTuple

from blufflab import library
from blufflab.runner.needs import Code

DASHBOARDS = "dashboards/"


class Lane(NamedTuple):
    """Pages share a process only within a lane, so a fault in one lane reaches no other."""

    title: str
    own_folder: str | None = None
    """Where the host's own notebooks are, if it runs those. Their code may hang or crash."""
    analyses: bool = False


GUESTS = Lane("the guests' pages")
HOST = Lane("the host's pages")
ANALYSIS = Lane("the dashboards", analyses=True)


class Script(NamedTuple):
    cells: list[tuple[str, bool]]
    """Each code cell's source, and whether its outputs are shown."""
    lane: Lane


def lane_for(name: str, path: Path, sources: list[str], is_host: bool) -> Lane:
    """The host's own dashboards share one, so that pandas and the frames are loaded once."""
    if not library.is_kits_code(sources):
        if name.startswith(DASHBOARDS):
            return Lane("your own dashboards", str(path.parent), analyses=True)
        return Lane(f"{name}.ipynb", str(path.parent))
    if not is_host:
        return GUESTS
    return ANALYSIS if name.startswith(DASHBOARDS) or Code(sources).analyses else HOST
