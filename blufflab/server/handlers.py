"""Pages, and the few kernel routes that they use."""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

import tornado.web
from jupyter_server.services.kernels.handlers import KernelHandler
from voila.handler import VoilaHandler
from voila.tornado.kernel_websocket_handler import (
    VoilaKernelWebsocketHandler,
    read_header_from_binary_message,
)

from blufflab import library
from blufflab.keys import is_host_key
from blufflab.menu import menu
from blufflab.server import access, visit
from widgets.core import pages

_REFUSALS = {
    403: (
        "This page is for the host",
        "If you started Bluff Lab, open the link that it printed in the terminal, which ends in "
        "a key. If someone else did, ask them for a room code or an invitation.",
    ),
    404: ("There is no such page", "The link may be mistyped, or out of date."),
    503: (
        "Bluff Lab is full just now",
        "Too many pages are open. Close other Bluff Lab tabs; this one will try again by itself.",
    ),
}
_FAILURE = ("Something went wrong", "Try again. If it goes on, the host’s terminal says why.")


class Page(VoilaHandler):  # type: ignore[misc]
    async def get(self, route: str) -> None:
        if (key := self.get_query_argument("key", None)) is not None:
            return self._exchange(key)
        if (token := self.get_query_argument("invite", None)) is not None:
            return self._accept_invitation(token)
        notebooks = library.notebooks_in(Path(self.contents_manager.root_dir))
        name = pages.notebook_at(route.rstrip("/") or "/").removesuffix(".ipynb")
        if name not in notebooks:
            raise tornado.web.HTTPError(404)
        if not access.may_open(self, name):
            raise tornado.web.HTTPError(403)
        if route != pages.route_of(name):  # a link between notebooks, as JupyterLab follows it
            return self._redirect(pages.route_of(name), self.request.query)
        device = access.device_of(self) or access.new_device(self)
        self.xsrf_token  # noqa: B018 - sets the cookie that the page's shutdown beacon needs
        self.request.headers[visit.HEADER] = self._visit(device, name).as_text()
        with self.kernel_manager.admission(device):
            async for html in self.get_generator(f"{name}.ipynb"):
                self.write(html)
        return None

    def _exchange(self, key: str) -> None:
        if not is_host_key(self.settings["bluff_log"].folder, key):
            raise tornado.web.HTTPError(403)
        access.remember(self, access.KEY_COOKIE, key)
        self._redirect(self.path_args[0])

    def _accept_invitation(self, token: str) -> None:
        if not access.is_invitation(self, token):
            raise tornado.web.HTTPError(403)
        access.remember(self, access.INVITATION_COOKIE, token)
        self._redirect(pages.route_of(pages.RECORDER), "invited")

    def _redirect(self, route: str, query: str = "") -> None:
        self.redirect("/" + quote(route.lstrip("/")) + (f"?{query}" if query else ""))

    def _visit(self, device: str, notebook: str) -> visit.Visit:
        names = list(self.request.query_arguments)[:10]
        return visit.Visit(
            device=device,
            is_host=access.is_host(self),
            invitation=self.get_cookie(access.INVITATION_COOKIE, "")[:100],
            address=self.request.remote_ip,
            origin=f"{self.request.protocol}://{self.request.host}",
            notebook=notebook,
            query={name[:100]: self.get_query_argument(name)[:100] for name in names},
            lan_port=self.settings["bluff_lan_port"],
            notebooks=self.contents_manager.root_dir,
        )

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        title, text = _REFUSALS.get(status_code, _FAILURE)
        page = _frame(self, title, "")
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.finish(
            self.get_template("refusal.html").render(page=page, text=text, status=status_code)
        )


def describe_page(handler: Page, notebook: Any, cwd: str) -> None:
    """Give the template the page's title and its visitor's menu."""
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    title = heading[1] if heading else "Bluff Lab"
    notebook.metadata["page"] = _frame(handler, title, pages.notebook_at(handler.path_args[0]))


def _frame(handler: Page, title: str, name: str) -> dict[str, Any]:
    is_host = access.is_host(handler)
    sections = menu(is_host)
    section = next((each for each in sections.values() if name in each), {})
    return {
        "title": title,
        "host": is_host,
        "kinds": name.split("/")[:-1],
        "sections": [
            (pages.route_of(next(iter(each))), label, each is section)
            for label, each in sections.items()
        ],
        "neighbours": [(pages.route_of(n), label, n == name) for n, label in section.items()],
    }


class KernelStatus(KernelHandler):
    SUPPORTED_METHODS = ("GET",)

    async def get(self, kernel_id: str) -> None:
        """404 tells a page that its kernel is gone, and that it should reload."""
        if kernel_id not in self.kernel_manager:
            self.set_status(404)
        else:
            await super().get(kernel_id)  # type: ignore[misc]


class KernelShutdown(KernelHandler):
    SUPPORTED_METHODS = ("POST",)

    async def post(self, kernel_id: str) -> None:
        if self.authorizer.is_authorized(self, self.current_user, "write", "kernels"):
            await self.settings["kernel_manager"].discard(kernel_id)
        self.set_status(204)


class KernelSocket(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    """Passes on widget traffic only: printed text and tracebacks could hold hidden cards."""

    def write_message(self, message: bytes | str, binary: bool = False) -> Any:
        if _message_type(message) in ("stream", "error", "execute_input"):
            return None
        return super().write_message(message, binary)


def _message_type(message: bytes | str) -> str | None:
    is_text = isinstance(message, str)
    header = json.loads(message)["header"] if is_text else read_header_from_binary_message(message)
    return header.get("msg_type") if isinstance(header, dict) else None
