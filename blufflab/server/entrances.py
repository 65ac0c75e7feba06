"""Serving inside Jupyter, where the host and the guests come in by different sockets.

The socket alone says who is the host: no key, cookie or header does.
"""

from pathlib import Path
from typing import NamedTuple

from tornado.httputil import HTTPServerRequest

from blufflab.server.public import sender

HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "noopener-allow-popups",
}
"""A hub's users may share one origin. Their pages get no hold on a frame or a window of ours."""


class Entrance(NamedTuple):
    root: str
    """Its path, with a slash at each end."""
    socket: Path
    is_hosts: bool
    guests_root: str | None
    """Where guests come in, if they can."""

    def restore(self, request: HTTPServerRequest) -> None:
        """Make a request look as it did to the first proxy on its way."""
        protocol = request.headers.get("X-Forwarded-Proto", "").partition(",")[0]
        request.protocol = "https" if protocol == "https" else "http"
        request.remote_ip = sender(request.headers.get("X-Forwarded-For", ""))
        # jupyter-server-proxy quotes a user's name a second time, as in /user/jos%25C3%25A9/.
        request.path = request.path.replace(self.root.replace("%", "%25"), self.root, 1)

    def address_for_guests(self, request: HTTPServerRequest) -> str:
        if self.guests_root is None:
            return ""
        return f"{request.protocol}://{request.host}{self.guests_root[:-1]}"


def is_asked_by_a_script(request: HTTPServerRequest) -> bool:
    """Browsers say what a request is for. A page names its kernel, so only a tab may have it."""
    return request.headers.get("Sec-Fetch-Dest", "document") != "document"
