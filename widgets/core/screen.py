"""The one widget: it shows a panel's HTML, and passes taps back to it."""

import logging
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any

import anywidget
import ipywidgets
import traitlets
from markupsafe import escape

from engine.languages import N_, _
from sessions.store import backups
from sessions.store.database import StorageError
from sessions.store.log import Log, StaleError
from sessions.tables.autopilot import SlowWork
from widgets.core import assets, stills
from widgets.core.check_in import CheckIn
from widgets.core.notice import storage_message
from widgets.core.panel import Download, Form, Go, Offers, Panel, Result, draw, templates
from widgets.core.stage import Stage

_RETRY_SECONDS = 2.0
_MOST_VIEWS = 100
_PART_BYTES = 8_000_000
"""A download is sent in parts, since Jupyter's proxy hangs up on a message of over 10 MiB."""
_UNEXPECTED = N_("Something went wrong. Reload the page; everything confirmed so far is saved.")

_logger = logging.getLogger("blufflab")


class Screen(anywidget.AnyWidget, ipywidgets.ValueWidget):  # type: ignore[misc]
    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    html = traitlets.Unicode().tag(sync=True)
    tab_state = traitlets.Dict().tag(sync=True)
    revision = traitlets.Int().tag(sync=True)
    value = traitlets.Any(help="What was chosen or is shown. It never leaves the kernel.")

    def __init__(
        self,
        panel: Panel,
        log: Log | None = None,
        attend: CheckIn | None = None,
        cover: Panel | None = None,
        still: Callable[[], stills.Still] | None = None,
    ) -> None:
        """With a log, the screen follows it for as long as a browser shows it.

        While a ``cover`` refreshes to anything but None, it is drawn on top and takes all taps.
        ``still`` draws what a saved notebook keeps. Without it, nothing of the panel is kept.
        """
        self.panel, self._log, self._attend, self._cover = panel, log, attend, cover
        self._covering: Hashable = None
        self._stage = stage = Stage.current()
        self._still = still or (lambda: stills.blank(panel))
        has_a_browser = stage.served or stage.is_plain_voila
        self.is_exported = not has_a_browser and stills.runs_unattended()
        self._offers: Offers = {}
        self._panels_html = ""
        self._drawn_at: Hashable = None
        self._version: object = None
        self._panels_value: object = None
        self._views: set[str] = set()
        self._resumed = self._in_view = False
        self._resting_until = 0.0
        warns = stage.is_plain_voila and stage.is_empty
        self._preface = templates().get_template("core/plain_voila.html").render() if warns else ""
        self._is_first, stage.is_empty = stage.is_empty, False
        if stage.served:  # the page has loaded the script and the styles, once
            super().__init__(_esm="export default window.bluffScreen;")
        else:
            super().__init__(_esm=assets.widget_module(), _css=assets.stylesheet())
        self.redraw()
        self.on_msg(lambda _widget, message, buffers: self.receive(message, buffers))

    def __repr__(self) -> str:
        with self._stage.lock:
            return stills.describe(self.panel, self.html.removeprefix(self._preface))

    def _repr_mimebundle_(self, **_options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_() or ({}, {})
        if self._stage.served:  # marked, so that the page can show it without Voila's scripts
            return data, metadata | {"blufflab": {"screen": self.model_id}}
        with self._stage.lock:
            still = self._still().as_output()
        return still if self.is_exported else data | still, metadata

    def send_state(self, key: Any = None) -> None:
        if not self.is_exported:  # nbconvert would save it in the notebook
            super().send_state(key)

    @traitlets.validate("value")
    def _give_to_panel(self, proposal: Any) -> object:
        if proposal.value is self._panels_value:
            return proposal.value
        if not getattr(type(self.panel).value, "fset", None):
            raise traitlets.TraitError(f"The value of {self!r} can be read, but not set.")
        with self._stage.lock:
            setattr(self.panel, "value", proposal.value)  # noqa: B010 - this panel has a setter
            self._draw()
            return self._panels_value

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Ignore the browser: only the kernel writes this widget's state."""

    def close(self) -> None:
        self._stage.unfollow(self.poll)
        super().close()

    def redraw(self) -> None:
        with self._stage.lock:
            self._draw()
            if self.value is not self._panels_value:
                self.value = self._panels_value

    def _refreshed(self) -> Hashable:
        self._covering = self._cover.refresh() if self._cover else None
        return self.panel.refresh(), self._covering

    def _draw(self) -> None:
        self._drawn_at = self._refreshed()
        if not (self._covering and self._panels_html):  # under a cover, it can wait
            self._panels_html, self._offers = draw(self.panel)
        html = self._backup_warning() + self._panels_html
        if self._cover and self._covering:
            on_top, self._offers = draw(self._cover)
            html += on_top
        self._panels_value = self.panel.value
        if (drawn := (self._preface + html, self.panel.tab_state)) != (self.html, self.tab_state):
            with self.hold_sync():
                self.html, self.tab_state = drawn
                self.revision += 1

    def _backup_warning(self) -> str:
        if not (self._is_first and self._log and self._stage.visitor().is_host):
            return ""
        trouble = backups.trouble(self._log.folder)
        classes = "bl-note bl-wrong bl-screen-only bl-backup-warning"
        return f'<p class="{classes}" role="alert">{escape(trouble)}</p>' if trouble else ""

    def press(self, key: str, fields: dict[str, Any] | None = None) -> Result:
        """Do what the tap or form called ``key`` does, if it is on offer now."""
        with self._stage.lock:
            if self._refreshed() != self._drawn_at:
                self.redraw()
            if key not in self._offers:
                raise StaleError(_("That has just changed. This is how it stands now."))
            try:
                result = self._offers[key](Form(fields or {}))
                if self._attend and isinstance(result, Go):
                    self._attend.is_leaving = True
                return result
            finally:
                self._stage.tell_if_written()  # first, so that other pages draw meanwhile
                self.redraw()

    def poll(self) -> None:
        """Follow the log, and do any work that is due."""
        if think := self.catch_up():
            self.finish(think)

    def catch_up(self) -> SlowWork | None:
        """Follow the log, and return any work that is due."""
        if self._log is None or time.monotonic() < self._resting_until:
            return None
        try:
            with self._stage.lock:
                version = self._log.database.version()
                if version != self._version or self.panel.ticking:
                    if self._refreshed() != self._drawn_at:
                        self.redraw()
                    self._version = version
                return None if self._covering else self.panel.due_work()
        except Exception as error:
            self._rest_after(error)
            return None

    def finish(self, think: SlowWork) -> None:
        try:
            save = think()  # outside the lock, so that a thinking bot never holds up a tap
            with self._stage.lock:
                save()
                self.redraw()
        except Exception as error:
            self._rest_after(error)

    def _rest_after(self, error: Exception) -> None:
        self._resting_until = time.monotonic() + _RETRY_SECONDS
        self.send({"error": self._explain(error)})

    def receive(self, message: Any, buffers: list[Any]) -> None:
        match message:
            case {"press": str(key), "fields": dict(fields), "id": int(number)}:
                if buffers:
                    fields = {**fields, "contents": [bytes(buffer) for buffer in buffers]}
                self._answer(lambda: self.press(key, fields), done=number)
            case {"view": str(view), "open": True} if len(self._views) < _MOST_VIEWS:
                self._views.add(view)
                self._in_view = bool(message.get("visible", True))
                self._answer(lambda: self._connect(message.get("tab_state")), opened=view)
            case {"view": str(view), "open": False}:
                self._views.discard(view)
                if not self._views:
                    self._stage.unfollow(self.poll)
            case {"ping": revision, "visible": visible}:
                self._in_view = bool(visible)
                self._send_drawing(unless=revision)
                self._answer(lambda: self._attended() if visible else None)

    def _send_drawing(self, unless: object = None) -> None:
        """Updates are lost while a connection is down."""
        if unless != self.revision:
            self.send_state(["html", "tab_state", "revision"])

    def follow_host(self) -> None:
        """Go where the host has just sent the class, without waiting for the next ping."""
        with suppress(ValueError, StorageError), self._stage.lock:  # the ping will say why
            if self._in_view and self._attend and (go := self._attend.follow()):
                self.send({"go": go.url})

    def _attended(self) -> Result:
        with self._stage.lock:
            return self._attend() if self._attend else None

    def _connect(self, tab_state: object) -> Result:
        with self._stage.lock:
            if self._log:
                self._stage.follow(self.poll)
            revision, had_resumed = self.revision, self._resumed
            self._resumed = True
            try:
                if tab_state and isinstance(tab_state, dict) and not had_resumed:
                    with suppress(ValueError):
                        self.panel.resume(Form(tab_state))
                return self.panel.connected() or self._attended()
            finally:
                self.redraw()
                if self.revision == revision:
                    self._send_drawing()

    def _answer(self, work: Callable[[], Result], **reply: object) -> None:
        """Do the work and tell the browser how it went."""
        buffers = []
        try:
            match work():
                case Download(name, content):
                    *earlier_parts, last_part = _in_parts(content)
                    for part in earlier_parts:
                        self.send({"part_of": reply.get("done")}, [part])
                    reply["download"], buffers = name, [last_part]
                case Go(url):
                    reply["go"] = url
                case str(notice):
                    reply["notice"] = notice
        except Exception as error:
            reply["error"] = self._explain(error)
        self.send(reply, buffers)

    def _explain(self, error: Exception) -> str:
        """Words for the browser. A traceback never reaches it."""
        if isinstance(error, StorageError):
            return storage_message(error, self._stage.visitor())
        if isinstance(error, ValueError):
            return str(error)
        _logger.error("A page failed", exc_info=error)
        return _(_UNEXPECTED)


def _in_parts(content: bytes) -> list[bytes]:
    starts = range(0, len(content), _PART_BYTES)
    return [content[start : start + _PART_BYTES] for start in starts] or [b""]
