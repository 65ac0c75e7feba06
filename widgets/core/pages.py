"""The kit's pages and their routes."""

import json
import re
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from engine.languages import ENGLISH, N_, Language

LESSONS = {
    "lessons/course": N_("Course map"),
    "lessons/check-before": N_("Check before"),
    "lessons/1-meet-the-hands": N_("1 Meet the hands"),
    "lessons/2-who-wins": N_("2 Who wins?"),
    "lessons/3-why-that-order": N_("3 Why that order?"),
    "lessons/4-jokers-are-wild": N_("4 Jokers are wild"),
    "lessons/5-liars-poker": N_("5 Liar’s Poker"),
    "lessons/6-should-i-call": N_("6 Should I call?"),
    "lessons/check-after": N_("Check after"),
}
_ROUTES = {
    "home": "/",
    "play/room": "/join",
    "play/feedback": "/feedback",
    "host/rooms": "/rooms",
    "host/board": "/board",
    "host/playtests": "/playtests",
    "host/record": "/record",
    "dashboards/debrief": "/dashboard",
}
_NOTEBOOKS = {route: notebook for notebook, route in _ROUTES.items()}
RECORDER = "host/record"
DASHBOARDS = ("debrief", "timing", "choices", "balance", "feedback", "moments", "compare")
_FOR_STUDENTS = {
    *("home", "play/liars", "play/room", "host/projector"),
    *(f"host/pack/{sheet}" for sheet in ("chart", "parents", "rules", "tally", "worksheets")),
}


def is_translated(notebook: str) -> bool:
    """Whether it is shown in its reader's language. The others are always in English."""
    return notebook.startswith("lessons/") or notebook in _FOR_STUDENTS


def language_of(notebook: str, readers: Language) -> Language:
    return readers if is_translated(notebook) else ENGLISH


def route_of(notebook: str) -> str:
    return _ROUTES.get(notebook, f"/{notebook}")


def notebook_at(route: str) -> str:
    return _NOTEBOOKS.get(route, route.removeprefix("/"))


def anchors_in(markdown: str) -> dict[str, str]:
    """The headings of a lesson's steps, by the anchors that Jupyter gives them."""
    headings = [each.strip() for each in re.findall("(?m)^## (.+)", re.sub("[*`]", "", markdown))]
    return {quote(each.replace(" ", "-"), "?/:@!$&'()*+,;="): each for each in headings}


def shipped() -> Path:
    """The kit's own notebooks: in the ``blufflab`` package of a wheel, or beside it in a clone."""
    packages = Path(__file__).parents[2]
    installed = packages / "blufflab" / "notebooks"
    return installed if installed.is_dir() else packages / "notebooks"


def reading_order(name: str) -> tuple[str, str]:
    """A sorting key that takes numbers as numbers.

    >>> sorted(["week-10", "week-9-copy", "Week-9"], key=reading_order)
    ['Week-9', 'week-9-copy', 'week-10']
    """
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name.casefold()), name


def lessons_in(notebooks: Path) -> list[Path]:
    return sorted(notebooks.glob("lessons/[!.]*.ipynb"), key=lambda path: reading_order(path.stem))


def dashboards_in(notebooks: Path | None) -> dict[Path, str]:
    """Each dashboard with its title, the kit's first. A folder that has none gets the kit's."""
    for folder in (notebooks or shipped(), shipped()):
        found = sorted((folder / "dashboards").glob("[!.]*.ipynb"), key=_place_in_the_menu)
        if found:
            return {path: _title(path, path.stat().st_mtime_ns) for path in found}
    return {}


def _place_in_the_menu(path: Path) -> tuple[int, str]:
    is_the_kits = path.stem in DASHBOARDS
    return (DASHBOARDS.index(path.stem) if is_the_kits else len(DASHBOARDS)), path.stem


@lru_cache(maxsize=256)
def _title(path: Path, _saved_at: int) -> str:
    """Its first heading, or else its file's name."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        prose = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
    except (ValueError, KeyError, TypeError):
        prose = ""
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    return heading[1].strip() if heading else path.stem
