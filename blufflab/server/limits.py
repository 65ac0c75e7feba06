"""How many pages and connections the server takes at once, and how long it keeps a page."""

import sys
from collections import Counter, deque
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPHeaders
from tornado.iostream import IOStream
from tornado.web import OutputTransform

MOST_PAGES = 150
MOST_PAGES_PER_DEVICE = 8
PAGES_KEPT_FOR_THE_HOST = 16
"""On top of the others, so that guests cannot fill the server and lock its host out."""
REAP_SECONDS = 2.0
FIRST_CONNECTION_SECONDS = 90.0
"""How long a page has to fetch its scripts over a crowded network."""
RECONNECTION_SECONDS = 30.0

# Jupyter's event loop on Windows ends the server at 512 sockets, so pages and requests share them.
MOST_REQUESTS = MOST_PAGES + PAGES_KEPT_FOR_THE_HOST
PAGE_SOCKETS_ON_WINDOWS = 326
MOST_PAGE_SOCKETS = PAGE_SOCKETS_ON_WINDOWS if sys.platform == "win32" else sys.maxsize
_SOCKETS_OF_A_REAL_KERNEL = 12  # six for each of its page's two websockets
_SOCKETS_KEPT_FOR_THE_HOST = 4 * _SOCKETS_OF_A_REAL_KERNEL
_SILENT_SECONDS = 5.0


def has_room(device: str, light: Counter[str], real: Counter[str], *, is_host: bool) -> bool:
    """For one more page, of either kind, beside these open pages by device."""
    sockets = light.total() + _SOCKETS_OF_A_REAL_KERNEL * real.total()
    most_pages = MOST_PAGES + (PAGES_KEPT_FOR_THE_HOST if is_host else 0)
    most_sockets = MOST_PAGE_SOCKETS - (0 if is_host else _SOCKETS_KEPT_FOR_THE_HOST)
    return (
        light.total() + real.total() < most_pages
        and light[device] + real[device] < MOST_PAGES_PER_DEVICE
        and sockets < most_sockets
    )


def allow_many_files() -> None:
    """A page takes up to 13 descriptors, and macOS starts with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 8192 if hard == resource.RLIM_INFINITY else min(8192, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


class NoKeepAlive(OutputTransform):
    """An idle connection would hold a place. Tornado's own setting for this breaks websockets."""

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        headers.setdefault("Connection", "close")
        return status_code, headers, chunk


class QueueingServer(HTTPServer):
    """Listens to only so many connections at once. The rest wait their turn."""

    def initialize(self, *args: Any, **options: Any) -> None:
        options |= dict.fromkeys(("idle_connection_timeout", "body_timeout"), _SILENT_SECONDS)
        super().initialize(*args, **options)
        self._waiting: deque[tuple[IOStream, Any]] = deque()
        self._serving = 0

    def handle_stream(self, stream: IOStream, address: Any) -> None:
        self._waiting.append((stream, address))
        self._serve_next()

    def on_close(self, server_conn: object) -> None:
        """Also called when a connection becomes a websocket."""
        super().on_close(server_conn)
        self._serving -= 1
        self._serve_next()

    def _serve_next(self) -> None:
        if self._waiting and self._serving < MOST_REQUESTS:
            self._serving += 1
            super().handle_stream(*self._waiting.popleft())
