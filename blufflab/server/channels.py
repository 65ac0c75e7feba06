"""The routes by which an open page speaks to its kernel. Both kinds use Jupyter's messages."""

import asyncio
import json
import sys
import time
import uuid
from contextlib import suppress
from typing import Any

from jupyter_server.services.kernels.connection.base import (
    deserialize_binary_message,
    serialize_binary_message,
)
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado.web import HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from blufflab.server import access, language
from blufflab.server.outputs import OutputGate
from engine.languages import _, speaking

PROBE = "?"
"""The server echoes this itself, so that a page can tell a lost connection from a busy kernel."""
_GOING_AWAY = 1001
_REST_SECONDS = 0.005
_PING_SECONDS = 20
_MOST_BYTES_FROM_A_GUEST = 1 << 20


class _RefusesBriefly(RequestHandler):
    """Jupyter would print a traceback, and then another for the error page that it lacks."""

    def log_exception(self, kind: Any, error: Any, traceback: Any) -> None:
        if not isinstance(error, HTTPError):
            super().log_exception(kind, error, traceback)
        elif error.status_code == 403:
            address = self.request.remote_ip
            print(f"Refused {address} a page that it had not opened.", file=sys.stderr)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.finish()

    def require_own(self, kernel_id: str) -> None:
        if not access.owns(self, kernel_id):
            managers = (self.settings[name] for name in ("bluff_pool", "kernel_manager"))
            raise HTTPError(403 if any(each.owner_of(kernel_id) for each in managers) else 404)


class KernelStatus(_RefusesBriefly):
    def get(self, kernel_id: str) -> None:
        """A refusal tells a page that its kernel is gone, and that it should reload."""
        self.require_own(kernel_id)
        self.set_header("Cache-Control", "no-store")
        self.write({"id": kernel_id, "name": "python3"})


class KernelShutdown(_RefusesBriefly):
    async def post(self, kernel_id: str) -> None:
        if access.owns(self, kernel_id):
            self.settings["bluff_pool"].discard(kernel_id)
            await self.settings["kernel_manager"].discard(kernel_id)
        self.set_status(204)


class RealSocket(_RefusesBriefly, KernelWebsocketHandler):
    async def get(self, kernel_id: str) -> None:
        self.require_own(kernel_id)
        with speaking(language.read_by(self)):
            words = _("This part cannot be shown. Please tell your teacher or host.")
        self._gate = OutputGate(words)
        await KernelWebsocketHandler.get(self, kernel_id)

    def on_message(self, message: bytes | str) -> None:
        if message == PROBE:
            WebSocketHandler.write_message(self, PROBE)
        else:
            super().on_message(message)  # type: ignore[no-untyped-call]

    def write_message(self, message: Any, binary: bool = False) -> Any:
        # In the older framing, which the kit's pages use, only a widget's buffers are binary.
        has_buffers = binary and not self.selected_subprotocol
        passed = message if has_buffers else self._gate.passed(message)
        return passed and super().write_message(passed, binary)


class LightSocket(_RefusesBriefly, WebSocketHandler):
    """Passes on messages to the page's own widgets, and nothing else."""

    _heard_at = 0.0

    @property
    def ping_interval(self) -> float:
        return _PING_SECONDS

    @property
    def max_message_size(self) -> int:
        return super().max_message_size if access.is_host(self) else _MOST_BYTES_FROM_A_GUEST

    def prepare(self) -> None:
        self._pool, self._kernel_id = self.settings["bluff_pool"], self.path_kwargs["kernel_id"]
        self.require_own(self._kernel_id)

    def open(self, *_: str, **__: str) -> None:
        device = self._pool.owner_of(self._kernel_id)
        if device and (self._kernel_id in self._pool or access.has_room(self, device)):
            self.set_nodelay(True)
            self._pool.connect(self._kernel_id, self)
        else:  # the page reloads, and is told that the server is full
            self._pool.discard(self._kernel_id)
            self.close()

    async def on_message(self, message: bytes | str) -> None:
        if message == PROBE:
            self._write(PROBE)
        else:
            match _read(message):
                case {"content": {"comm_id": str(model), "data": data}} as read:
                    buffers = read["buffers"] if isinstance(message, bytes) else []
                    self._pool.tell(self._kernel_id, model, data, buffers)
        before, self._heard_at = self._heard_at, time.monotonic()
        if self._heard_at - before < 2 * _REST_SECONDS:  # a flood waits in its own socket
            await asyncio.sleep(_REST_SECONDS)

    def on_close(self) -> None:
        self._pool.disconnect(self._kernel_id, self, for_good=self.close_code == _GOING_AWAY)

    def post(self, model: str, data: dict[str, Any], buffers: list[bytes]) -> None:
        header = {"msg_id": uuid.uuid4().hex, "msg_type": "comm_msg", "version": "5.3"}
        message = header | {
            "header": header,
            "parent_header": {},
            "metadata": {},
            "channel": "iopub",
            "content": {"comm_id": model, "data": data},
        }
        if buffers:
            self._write(serialize_binary_message(message | {"buffers": buffers}))
        else:
            self._write(json.dumps(message))

    def _write(self, message: bytes | str) -> None:
        with suppress(WebSocketClosedError):
            sent = self.write_message(message, binary=isinstance(message, bytes))
            sent.add_done_callback(lambda sent: sent.cancelled() or sent.exception())


def _read(message: bytes | str) -> Any:
    try:
        is_text = isinstance(message, str)
        return json.loads(message) if is_text else deserialize_binary_message(message)
    except Exception:  # whatever is wrong with it, it is not a message
        return None
