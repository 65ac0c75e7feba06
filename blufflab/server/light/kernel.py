"""One page's cells and widgets, on a thread and a connection to the log that are its own.

So a page that is slow or stuck holds up no other, and a message can reach only its widgets.
"""

import logging
import queue
import threading
import time
from collections.abc import Callable
from contextvars import copy_context
from functools import cache, partial
from math import inf

from markupsafe import Markup

from blufflab.runner.missing import on_missing
from blufflab.runner.page import Cell, RunningPage
from blufflab.server.light.turns import Turns
from blufflab.server.visit import Visit
from engine.languages import Language, _
from sessions.store.log import Event, Log
from sessions.tables.autopilot import SlowWork
from widgets.core.cells import Failure, Output, Value
from widgets.core.screen import Screen
from widgets.core.stage import Stage

_MOST_WAITING = 100
_QUICK_BEAT_SECONDS, _SLOW_BEAT_SECONDS = 0.25, 2.0
_LIVELY_SECONDS = 3.5
"""A page beats quickly for this long after it has changed."""
_thinking = Turns(patience_seconds=1.0)
"""Bots think one at a time, to leave the interpreter to taps."""
_catching_up = Turns(patience_seconds=0.1)
"""A class is woken at once, and its pages finish sooner in a row than side by side."""
_logger = logging.getLogger("blufflab")


class _NotingLog(Log):
    """Notes how far each stream has been read, so that the page is woken when one moves."""

    def __init__(self, heads: dict[str, int]) -> None:
        super().__init__()
        self._heads = heads

    def read(self, stream: str, after: int = 0) -> list[Event]:
        events = super().read(stream, after)
        self._heads[stream] = after + len(events)
        return events


class LightKernel(Stage):
    def __init__(
        self,
        visit: Visit,
        cells: list[tuple[str, bool]],
        tell_server: Callable[..., None],
        wrote: Callable[[], None],
    ) -> None:
        visitor = cache(lambda: visit.visitor(self._open_log()))
        super().__init__(visitor, served=True, for_a_guest=not visit.is_host, link=visit.link)
        self.heads: dict[str, int] = {}
        """Each stream that the page has read, with the last event that it knows of."""
        self.beat = inf
        """How often to wake it when the log is still, for its clocks and its bots."""
        self._visit, self._tell_server, self._wrote = visit, tell_server, wrote
        post, to_run = partial(tell_server, "post"), [Cell(*cell) for cell in cells]
        self._page = RunningPage("page", visit.notebook, to_run, post, self._explain)
        self._wants_real_kernel = False
        self._log: Log | None = None
        self._thinkers: dict[str, threading.Thread] = {}
        self._inbox: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._version: object = None
        self._drawings, self._drawn_at = 0, 0.0
        self._woken, self._written = False, 0
        threading.Thread(target=self._run, daemon=True).start()

    def receive(self, model: str, data: object, buffers: list[bytes]) -> None:
        if self._inbox.qsize() < _MOST_WAITING:
            self._inbox.put(partial(self._handle, model, data, buffers))

    def wake(self) -> None:
        if not self._woken:
            self._woken = True
            self._inbox.put(lambda: None)

    def end(self) -> None:
        self._inbox.put(None)

    def follow(self, poll: Callable[[], None]) -> None:
        """Nothing polls here: the process's watcher wakes the page."""
        self._polls.add(poll)

    def speak(self, language: Language) -> None:
        Language.of_page.set(language)

    def _open_log(self) -> Log:
        self._log = _NotingLog(self.heads)
        return self._log

    def _run(self) -> None:
        Stage.of_page.set(self)
        self.speak(self._visit.pages_language)
        on_missing.set(self._ask_for_real_kernel)
        try:
            while step := self._inbox.get():
                self._woken = False
                step()
                self.tell_if_written()
                _catching_up.take(self._catch_up)
        finally:
            self._close()

    def _handle(self, model: str, data: object, buffers: list[bytes]) -> None:
        match data:
            case {"method": "custom", "content": dict(content)}:
                self._page.receive(model, content, buffers)

    def _explain(self, failure: Failure) -> Output:
        """Only the host is shown an error's own words, which could hold an answer."""
        if not self._wants_real_kernel:
            _logger.error("A cell of %s.ipynb failed", self._visit.notebook, exc_info=failure.error)
        words = _("This part cannot be shown. Please tell your teacher or host.")
        note = Markup('<p class="bl-note bl-wrong">{}</p>').format(words)
        return failure if self._visit.is_host else Value(None, note)

    def _ask_for_real_kernel(self, why: str) -> None:
        self._wants_real_kernel = True
        self._tell_server("needs a real kernel", why)

    def tell_if_written(self) -> None:
        if self._log and self._written != (written := self._log.database.changes):
            self._written = written
            self._wrote()

    def _catch_up(self) -> None:
        screens = self._page.screens
        with self.lock:
            first = next(iter(screens.values()), None)
            if first and self._log and self._version != (version := self._log.database.version()):
                self._version = version
                first.follow_host()
        shown = {model: each for model, each in screens.items() if each.poll in self._polls}
        for model, screen in shown.items():
            thinker = self._thinkers.get(model)
            is_thinking = thinker is not None and thinker.is_alive()
            if (think := screen.catch_up()) and not is_thinking:
                work = (self._think, screen, think)
                thinker = threading.Thread(target=copy_context().run, args=work, daemon=True)
                self._thinkers[model] = thinker
                thinker.start()
        self.beat = self._beat_for(list(shown.values()))

    def _beat_for(self, shown: list[Screen]) -> float:
        timed = [screen.panel for screen in shown if screen.panel.keeps_time]
        if all(panel.awaits_people for panel in timed):
            return _SLOW_BEAT_SECONDS if timed else inf
        if (drawings := sum(screen.revision for screen in shown)) != self._drawings:
            self._drawings, self._drawn_at = drawings, time.monotonic()
        lively = time.monotonic() - self._drawn_at < _LIVELY_SECONDS
        return _QUICK_BEAT_SECONDS if lively else _SLOW_BEAT_SECONDS

    def _think(self, screen: Screen, think: SlowWork) -> None:
        screen.finish(partial(_thinking.take, think))
        self.tell_if_written()
        self.wake()

    def _close(self) -> None:
        for thinker in self._thinkers.values():
            thinker.join()
        self._page.close()
        if self._log:
            self._log.database.close()
        self._tell_server("ended")
