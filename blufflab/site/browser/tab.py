"""A browser tab's Python. It shows one page at a time, and lasts from page to page."""

import json
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from blufflab.site.browser import cells
from blufflab.site.browser.visit import stage_for
from sessions.store.log import Log
from widgets.core.screen import Screen
from widgets.core.stage import Stage

SITE_FILE = "blufflab/site/browser/site.json"
Posted = tuple[str, list[bytes]]
"""A message for the page, as JSON, with its buffers."""


class Tab:
    """Each method returns its messages, which the worker holds until the log is stored."""

    def __init__(self, data: str) -> None:
        self._site = json.loads(Path(__file__).with_name(Path(SITE_FILE).name).read_bytes())
        self._log = cache(partial(Log, data))
        self._screens: dict[str, Screen] = {}
        self._posted: list[Posted] = []

    def open(self, visit: int, notebook: str, query: str) -> list[Posted]:
        for screen in self._screens.values():
            screen.close()
        self._screens = {}
        Stage.of_kernel = stage_for(self._site, self._log, notebook, dict(parse_qsl(query)))
        names: dict[str, Any] = {"__name__": "__main__"}
        outputs = {}
        for place, source in self._site["pages"][notebook]["cells"]:
            shown = cells.run(source, names)
            if place:
                outputs[place] = [self._placed(visit, each) for each in shown]
        self._posted.append((json.dumps({"visit": visit, "outputs": outputs}), []))
        return self._take()

    def tell(self, model: str, message: str, buffers: Sequence[Any]) -> list[Posted]:
        if screen := self._screens.get(model):
            screen.receive(json.loads(message), [each.to_bytes() for each in buffers])
        return self.poll()

    def poll(self, bots_move: bool = False) -> list[Posted]:
        for screen in self._screens.values():
            if (think := screen.catch_up()) and bots_move:
                screen.finish(think)
        return self._take()

    @property
    def keeps_time(self) -> bool:
        return any(screen.panel.keeps_time for screen in self._screens.values())

    def _placed(self, visit: int, output: cells.Output) -> dict[str, str]:
        if not isinstance(output, Screen):
            return {"html": output}
        if output.post is None:
            self._screens[model := f"{visit}.{len(self._screens)}"] = output
            output.post = partial(self._post, model)
        return {"model": next(model for model, each in self._screens.items() if each is output)}

    def _post(self, model: str, data: dict[str, Any], buffers: Sequence[bytes]) -> None:
        self._posted.append((json.dumps({"model": model, "data": data}), list(buffers)))

    def _take(self) -> list[Posted]:
        posted, self._posted = self._posted, []
        return posted
