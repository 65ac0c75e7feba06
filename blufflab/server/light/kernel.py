"""One page's widgets, on a thread and a connection to the log that are its own.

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
from typing import Any

import comm
import ipywidgets

import widgets
from blufflab.server.light.placing import Placed
from blufflab.server.visit import Visit
from sessions.store.log import Event, Log
from sessions.tables.autopilot import SlowWork
from widgets.core.notice import Notice
from widgets.core.screen import Screen
from widgets.core.stage import Stage

Post = Callable[[str, dict[str, Any], list[bytes]], None]
"""Sends a model's message, with its buffers, to the browser."""

_MOST_WAITING = 100
_QUICK_BEAT_SECONDS, _SLOW_BEAT_SECONDS = 0.25, 2.0
_LIVELY_SECONDS = 3.5
"""A page beats quickly for this long after it has changed."""
_TURN_TO_THINK_SECONDS = 1.0
_turn_to_think = threading.Lock()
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
        self, visit: Visit, placed: dict[str, Placed], post: Post, wrote: Callable[[], None]
    ) -> None:
        super().__init__(
            cache(lambda: visit.visitor(self._open_log())), served=True, link=visit.link
        )
        self.heads: dict[str, int] = {}
        """Each stream that the page has read, with the last event that it knows of."""
        self.beat = inf
        """How often to wake it when the log is still, for its clocks and its bots."""
        self.made: list[ipywidgets.Widget] = []
        self._placed, self._post, self._wrote = placed, post, wrote
        self._log: Log | None = None
        self._screens: dict[str, Screen] = {}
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

    def _open_log(self) -> Log:
        self._log = _NotingLog(self.heads)
        return self._log

    def _run(self) -> None:
        Stage.of_page.set(self)
        for model, placed in self._placed.items():
            screen = self._screens[model] = _make(placed)
            screen.comm.post = partial(self._post, model)
        try:
            while step := self._inbox.get():
                self._woken = False
                step()
                self.tell_if_written()
                self._catch_up()
        finally:
            self._close()

    def _handle(self, model: str, data: object, buffers: list[bytes]) -> None:
        match self._screens.get(model), data:
            case Screen() as screen, {"method": "request_state"}:
                screen.send_state()
            case Screen() as screen, {"method": "custom", "content": dict(content)}:
                screen.receive(content, buffers)

    def tell_if_written(self) -> None:
        if self._log and self._written != (written := self._log.database.changes):
            self._written = written
            self._wrote()

    def _catch_up(self) -> None:
        with self.lock:
            if self._log and self._version != (version := self._log.database.version()):
                self._version = version
                next(iter(self._screens.values())).follow_host()
        shown = {model: each for model, each in self._screens.items() if each.poll in self._polls}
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
        screen.finish(partial(_in_turn, think))
        self.tell_if_written()
        self.wake()

    def _close(self) -> None:
        for thinker in self._thinkers.values():
            thinker.join()
        for widget in self.made:
            widget.close()
        if self._log:
            self._log.database.close()


def _in_turn(think: SlowWork) -> Callable[[], None]:
    """Bots think one at a time, to leave the interpreter to taps, but none waits for long."""
    has_turn = _turn_to_think.acquire(timeout=_TURN_TO_THINK_SECONDS)
    try:
        return think()
    finally:
        if has_turn:
            _turn_to_think.release()


def _make(placed: Placed) -> Screen:
    try:
        screen: Screen = getattr(widgets, placed.function)(*placed.arguments, **placed.keywords)
    except Exception:
        _logger.exception("A notebook's %s() failed", placed.function)
        return Screen(Notice("This part cannot be shown", "The host’s terminal says why."))
    return screen


class _PageComm(comm.base_comm.BaseComm):
    """Silent until its kernel gives it the page to post to."""

    post: Callable[[dict[str, Any], list[bytes]], None] | None = None

    def publish_msg(
        self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **_: Any
    ) -> None:
        if self.post and msg_type == "comm_msg":
            self.post(data, [bytes(each) for each in buffers or ()])


def _adopt(widget: ipywidgets.Widget) -> None:
    if isinstance(kernel := Stage.current(), LightKernel):
        kernel.made.append(widget)


def host_widgets() -> None:
    """Make each widget of this process belong to the light kernel that makes it."""
    comm.create_comm = _PageComm
    ipywidgets.Widget.on_widget_constructed(_adopt)
