"""The one widget: it shows a panel's HTML, and passes taps back to it."""

import logging
import threading
import time
from collections.abc import Callable, Hashable
from typing import Any

import anywidget
import traitlets

from sessions.store.database import StorageError
from sessions.store.log import Log, StaleError
from widgets.core import assets
from widgets.core.panel import Download, Form, Go, Offers, Panel, Result, draw
from widgets.core.visitor import is_served

POLL_SECONDS = 0.04
_RETRY_SECONDS = 2.0
_UNEXPECTED = "Something went wrong. Reload the page; everything confirmed so far is saved."

lock = threading.RLock()
"""Taps and the watcher share one connection to the log, so they take turns."""
_logger = logging.getLogger("blufflab")


class Screen(anywidget.AnyWidget):
    _esm = assets.script()
    _css = "" if is_served() else assets.stylesheet()  # served pages link to it once
    html = traitlets.Unicode().tag(sync=True)
    revision = traitlets.Int().tag(sync=True)

    def __init__(
        self, panel: Panel, log: Log | None = None, attend: Callable[[], Result] | None = None
    ) -> None:
        """With a log, the screen follows it for as long as a browser shows it."""
        self.panel, self._log, self._attend = panel, log, attend
        self._offers: Offers = {}
        self._drawn_at: Hashable = None
        self._version: object = None
        self._views: set[str] = set()
        self._watcher: threading.Thread | None = None
        super().__init__()
        self.redraw()
        self.on_msg(self._on_message)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Ignore the browser: only the kernel writes this widget's state."""

    def redraw(self) -> None:
        with lock:
            self._drawn_at = self.panel.refresh()
            html, self._offers = draw(self.panel)
            if html != self.html:
                with self.hold_sync():
                    self.html, self.revision = html, self.revision + 1

    def press(self, key: str, fields: dict[str, Any] | None = None) -> Result:
        """Do what the tap or form called ``key`` does, if it is on offer now."""
        with lock:
            if self.panel.refresh() != self._drawn_at:
                self.redraw()
            if key not in self._offers:
                raise StaleError("That has just changed. This is how it stands now.")
            try:
                return self._offers[key](Form(fields or {}))
            finally:
                self.redraw()

    def poll(self) -> None:
        """Follow the log, and do any work that is due."""
        with lock:
            version = self._log and self._log.database.version()
            if version != self._version or self.panel.ticking:
                self._version = version
                if self.panel.refresh() != self._drawn_at:
                    self.redraw()
            think = self.panel.due_work()
        if think:
            save = think()  # outside the lock, so that a thinking bot never holds up a tap
            with lock:
                save()
                self.redraw()

    def _on_message(self, _: object, message: Any, buffers: list[Any]) -> None:
        match message:
            case {"press": str(key), "fields": dict(fields), "id": int(number)}:
                if buffers:
                    fields = {**fields, "contents": [bytes(buffer) for buffer in buffers]}
                self._answer(lambda: self.press(key, fields), done=number)
            case {"view": str(view), "open": True} if len(self._views) < 100:
                self._views.add(view)
                self._answer(self._connect)
            case {"view": str(view), "open": False}:
                self._views.discard(view)
            case {"ping": revision, "visible": visible}:
                if revision != self.revision:  # an update was lost while the connection was down
                    self.send_state(["html", "revision"])
                self._answer(lambda: self._attended() if visible else None)
            case {"need": "plotly"} if not is_served():
                self.send({"plotly": True}, [assets.plotly_script().read_bytes()])

    def _attended(self) -> Result:
        with lock:
            return self._attend() if self._attend else None

    def _connect(self) -> Result:
        with lock:
            if self._log and not self._watcher:
                self._watcher = threading.Thread(target=self._watch, daemon=True)
                self._watcher.start()
            try:
                return self.panel.connected() or self._attended()
            finally:
                self.redraw()

    def _watch(self) -> None:
        while self.comm:
            fine = not self._views or self._answer(self.poll, quiet=True)
            time.sleep(POLL_SECONDS if fine else _RETRY_SECONDS)

    def _answer(self, work: Callable[[], Result], quiet: bool = False, **reply: object) -> bool:
        """Do the work and tell the browser how it went. A traceback never reaches it."""
        buffers = []
        try:
            match work():
                case Download(name, content):
                    reply["download"], buffers = name, [content]
                case Go(url):
                    reply["go"] = url
                case str(notice):
                    reply["notice"] = notice
        except (ValueError, StorageError) as error:
            reply["error"] = str(error)
        except Exception:
            _logger.exception("A page failed")
            reply["error"] = _UNEXPECTED
        if reply or not quiet:
            self.send(reply, buffers)
        return "error" not in reply
