"""Running a lesson's cells for nobody, to find the levels that they show."""

from collections.abc import Iterator, Sequence
from typing import Any

from sessions.store.log import Log
from widgets.core.cells import run_cells
from widgets.core.screen import Screen
from widgets.core.stage import Stage
from widgets.core.visitor import Visitor
from widgets.lessons.levels import Levels


def levels_shown(cells: Sequence[tuple[str, bool]]) -> Iterator[dict[str, Any]]:
    """For a process that does nothing else. Each cell comes with whether students see it."""
    nobody = Visitor(Log.scratch(), is_host=False)
    Stage.of_kernel = Stage(lambda: nobody, served=True)
    ran = run_cells(source for source, _ in cells)
    for (_, is_shown), outputs in zip(cells, ran, strict=True):
        panels = (each.panel for each in outputs if is_shown and isinstance(each, Screen))
        for panel in panels:
            if isinstance(panel, Levels) and panel.level.is_own:
                yield panel.level.to_data()
