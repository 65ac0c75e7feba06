"""The levels that a teacher has declared in the notebooks under ``lessons/``.

Only running a notebook can tell what it declares. It may be wrong, so it is run in a process of
its own, on an empty log, for a limited time, and once for each change to its code.
"""

import json
import os
import re
import time
from collections.abc import Container
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock, Thread
from typing import Any, NamedTuple

from engine.exercises.levels import LEVELS, Level
from widgets.core.isolation import in_new_python
from widgets.core.pages import lessons_in
from widgets.core.visitor import Visitor

PATIENCE_SECONDS, LONGEST_RUN_SECONDS = 5.0, 30.0
_UNSEEN_TAGS = {"lab-only", "host-only"}
_starting = Lock()


class OwnLevel(NamedTuple):
    notebook: str
    level: Level


def own_levels(visitor: Visitor, *, patiently: bool = False) -> dict[int, OwnLevel]:
    """By their places in the course, which follow its own levels: the first is the eighth."""
    if visitor.notebooks:
        return levels_in_folder(visitor.notebooks, patiently=patiently)
    return {
        place: OwnLevel(notebook, Level.from_data(data))
        for place, notebook, data in visitor.site_levels
    }


def levels_in_folder(notebooks: Path, *, patiently: bool = False) -> dict[int, OwnLevel]:
    """In the order of the files' names. A level that a copied notebook repeats counts once."""
    readings = {}
    for path in lessons_in(notebooks):
        cells = _code_cells(path)
        if any(re.search(r"\blevel\b", source) for source, _ in cells):
            with _starting:
                readings[f"lessons/{path.stem}"] = _reading_of(cells, path.parent)
    found: dict[int, OwnLevel] = {}
    for notebook, reading in readings.items():
        for level in reading.levels(patiently):
            found.setdefault(level.number, OwnLevel(notebook, level))
    return dict(enumerate(found.values(), len(LEVELS) + 1))


def for_a_site(notebooks: Path, pages: Container[str]) -> list[tuple[int, str, dict[str, Any]]]:
    """The levels on these pages, as plain data, since a site has no notebooks to run."""
    return [
        (place, notebook, level.to_data())
        for place, (notebook, level) in levels_in_folder(notebooks, patiently=True).items()
        if notebook in pages
    ]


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


class _Reading:
    """One run of a notebook's cells. Its levels come in as they are declared."""

    def __init__(self, cells: tuple[tuple[str, bool], ...], folder: Path) -> None:
        self._levels: list[Level] = []
        self._waited_for_until = time.monotonic() + PATIENCE_SECONDS
        self._thread = Thread(target=self._run, args=(cells, folder), daemon=True)
        self._thread.start()

    def levels(self, patiently: bool) -> list[Level]:
        """Unless ``patiently``, a slow notebook holds up only the first pages, and briefly."""
        self._thread.join(None if patiently else max(0, self._waited_for_until - time.monotonic()))
        return list(self._levels)

    def _run(self, cells: tuple[tuple[str, bool], ...], folder: Path) -> None:
        declared = in_new_python(
            "widgets.lessons.declaring:levels_shown",
            cells,
            seconds=LONGEST_RUN_SECONDS,
            folder=folder,
            environment=os.environ,
        )
        with suppress(TimeoutError, ChildProcessError):  # those declared until then still count
            for data in declared:
                self._levels.append(Level.from_data(data))


_reading_of = cache(_Reading)
