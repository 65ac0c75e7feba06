"""The levels that a teacher has declared in the notebooks under ``lessons/``.

Only running a notebook can tell what it declares. It may be wrong, so it is run in a process of
its own, on an empty log, for a limited time, and once for each change to its code.
"""

import json
import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from engine.exercises.levels import Level
from widgets.core.visitor import Visitor

PATIENCE_SECONDS = 10
ON_A_SITE = "widgets/lessons/own_levels.json"
"""A site has no notebooks to run, so it is built with this file among its packages."""
_PACKAGES = Path(__file__).parents[2]
_UNSEEN_TAGS = {"lab-only", "host-only"}
_looking = Lock()


class OwnLevel(NamedTuple):
    notebook: str
    level: Level


def own_levels(visitor: Visitor) -> list[OwnLevel]:
    if visitor.on_site and (built := _PACKAGES / ON_A_SITE).exists():
        listed = json.loads(built.read_bytes())
        return [OwnLevel(notebook, Level.from_data(data)) for notebook, data in listed]
    return levels_in_folder(visitor.notebooks) if visitor.notebooks else []


def levels_in_folder(notebooks: Path) -> list[OwnLevel]:
    """In the order of the files' names. A level that a copied notebook repeats counts once."""
    found: dict[int, OwnLevel] = {}
    for path in sorted(notebooks.glob("lessons/*.ipynb")):
        cells = _code_cells(path)
        if any(re.search(r"\blevel\b", source) for source, _ in cells):
            with _looking:
                levels = _declared_by(cells, path.parent)
            for level in levels:
                found.setdefault(level.number, OwnLevel(f"lessons/{path.stem}", level))
    return list(found.values())


def for_a_site(levels: list[OwnLevel]) -> dict[str, bytes]:
    listed = [(notebook, level.to_data()) for notebook, level in levels]
    return {ON_A_SITE: json.dumps(listed).encode()}


def cells_of(path: Path, kind: str) -> list[tuple[str, set[str]]]:
    """The source and the tags of each ``"code"`` or ``"markdown"`` cell."""
    try:
        cells: list[Any] = json.loads(path.read_bytes())["cells"]
        return [
            ("".join(cell["source"]), set(cell["metadata"].get("tags", ())))
            for cell in cells
            if cell["cell_type"] == kind
        ]
    except (OSError, ValueError, KeyError, TypeError):  # it is being saved, or is no notebook
        return []


def _code_cells(path: Path) -> tuple[tuple[str, bool], ...]:
    """Each one's source, and whether students see what it shows."""
    return tuple((source, not tags & _UNSEEN_TAGS) for source, tags in cells_of(path, "code"))


@cache
def _declared_by(cells: tuple[tuple[str, bool], ...], folder: Path) -> list[Level]:
    """Those that it got to, if it crashes or never ends."""
    paths = filter(None, (str(_PACKAGES), os.environ.get("PYTHONPATH")))
    try:
        told = subprocess.run(
            [sys.executable, "-m", "widgets.lessons.declaring"],
            input=json.dumps(cells).encode(),
            stdout=subprocess.PIPE,
            cwd=folder,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
            timeout=PATIENCE_SECONDS,
            check=False,
        ).stdout
    except subprocess.TimeoutExpired as late:
        told = late.stdout or b""
    lines = re.findall(rb"(?m)^level (\{.*\})\r?$", told)
    return [Level.from_data(json.loads(line)) for line in lines]
