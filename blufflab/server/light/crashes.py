"""A page reopens when its process ends, so a notebook that keeps ending it is given a rest."""

import time
from collections.abc import Iterable

from blufflab.server.light.script import Script

MOST_CRASHES, WITHIN_SECONDS = 3, 60.0
_EXPLANATION = (
    "raise RuntimeError('The code of this notebook keeps crashing Python or filling the memory. "
    "It is tried again when you change it, or in a minute.')"
)


class Crashes:
    def __init__(self) -> None:
        self._recent: list[tuple[float, list[Script]]] = []

    def note(self, scripts: Iterable[Script]) -> None:
        """A process has ended under these. Dashboards share one, so none of those can be blamed."""
        own = [each for each in scripts if each.lane.own_folder and not each.lane.analyses]
        self._recent.append((time.monotonic(), own))

    def cells_to_run(self, script: Script) -> list[tuple[str, bool]]:
        """Its own or, if they keep crashing, as many again of which the first shown says so."""
        since = time.monotonic() - WITHIN_SECONDS
        self._recent = [(at, scripts) for at, scripts in self._recent if at > since]
        if sum(script in scripts for _, scripts in self._recent) < MOST_CRASHES:
            return script.cells
        shown = [is_shown for _, is_shown in script.cells]
        first = shown.index(True)
        return [(_EXPLANATION if at == first else "", each) for at, each in enumerate(shown)]
