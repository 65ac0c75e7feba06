"""A process that runs the cells it is given, and prints each level that they show."""

import faulthandler
import json
import sys

from sessions.store.log import Log
from widgets.core.cells import run_cells
from widgets.core.screen import Screen
from widgets.core.stage import Stage
from widgets.core.visitor import Visitor
from widgets.lessons.levels import Levels
from widgets.lessons.own_levels import ANNOUNCEMENT


def main() -> None:
    # It ends by itself, even in an endless loop that has outlived the server.
    faulthandler.dump_traceback_later(float(sys.argv[1]), exit=True)
    cells = json.load(sys.stdin)
    nobody = Visitor(Log.scratch(), is_host=False)
    Stage.of_kernel = Stage(lambda: nobody, served=True)
    ran = run_cells(source for source, _ in cells)
    for (_, is_shown), outputs in zip(cells, ran, strict=True):
        panels = (each.panel for each in outputs if is_shown and isinstance(each, Screen))
        for panel in panels:
            if isinstance(panel, Levels) and panel.level.is_own:
                print(f"\n{ANNOUNCEMENT}{json.dumps(panel.level.to_data())}", flush=True)


if __name__ == "__main__":
    main()
