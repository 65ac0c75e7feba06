"""A browser tab's Python. It shows one page at a time, and lasts from page to page."""

import json
import random
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from jinja2 import FileSystemBytecodeCache

from blufflab.runner.page import Cell, RunningPage
from blufflab.site.browser.visit import stage_for
from engine.languages.catalogues import language_called
from sessions.store.log import Log
from widgets.core.panel import templates
from widgets.core.screen import Screen
from widgets.core.stage import Stage

SITE_FILE = "blufflab/site/browser/site.json"
COMPILED_TEMPLATES = Path(__file__).with_name("compiled_templates")
Posted = tuple[str, list[bytes]]
"""A message for the page, as JSON, with its buffers."""


def keep_compiled_templates() -> None:
    """The build fills this cache, so that a browser finds its templates compiled."""
    COMPILED_TEMPLATES.mkdir(exist_ok=True)
    templates().bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))


class Tab:
    """Each method returns its messages, which the worker holds until the log is stored."""

    def __init__(self, data: str) -> None:
        self._site = json.loads(Path(__file__).with_name(Path(SITE_FILE).name).read_bytes())
        keep_compiled_templates()
        self._log = cache(partial(Log, data))
        self._page: RunningPage | None = None
        self._posted: list[Posted] = []

    def open(self, model: str, notebook: str, query: str, language: str) -> list[Posted]:
        if self._page:
            self._page.close()
        random.seed()  # the last page may have fixed it
        Stage.of_kernel = stage_for(self._site, self._log, notebook, dict(parse_qsl(query)))
        Stage.of_kernel.speak(language_called(language))
        cells = [Cell(*cell) for cell in self._site["pages"][notebook]["cells"]]
        self._page = RunningPage(model, notebook, cells, self._post)
        return self._take()

    def tell(self, model: str, message: str, buffers: Sequence[Any]) -> list[Posted]:
        if self._page:
            self._page.receive(model, json.loads(message), [each.to_bytes() for each in buffers])
        return self.poll()

    def poll(self, bots_move: bool = False) -> list[Posted]:
        for screen in self._screens:
            if (think := screen.catch_up()) and bots_move:
                screen.finish(think)
        return self._take()

    @property
    def keeps_time(self) -> bool:
        return any(screen.panel.keeps_time for screen in self._screens)

    @property
    def _screens(self) -> list[Screen]:
        return list(self._page.screens.values()) if self._page else []

    def _post(self, model: str, data: dict[str, Any], buffers: Sequence[bytes]) -> None:
        self._posted.append((json.dumps({"model": model, "data": data}), list(buffers)))

    def _take(self) -> list[Posted]:
        posted, self._posted = self._posted, []
        return posted
