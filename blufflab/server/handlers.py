"""A request for a page: who is asking, whether they may, and which kind of kernel they get."""

import sys
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import tornado.web
from tornado.iostream import StreamClosedError
from voila.handler import VoilaHandler

from blufflab import library, menu
from blufflab.keys import is_host_key
from blufflab.server import access, assets, entrances, frame, language, results, visit
from blufflab.server.light.pages import KERNEL_MARK, RenderedPage, Viewer
from blufflab.server.light.script import DASHBOARDS
from engine.languages import N_, Language, _, speaking
from sessions.people import invitations
from sessions.rooms import members
from sessions.rooms.seating import ROOM_PAGE
from sessions.store.database import StorageError
from sessions.store.log import new_id
from sessions.store.settings import LETS_OTHERS_IN
from widgets.core import pages
from widgets.core.notice import storage_message_for_a_guest

_REFUSALS = {
    403: (
        N_("This page is for the host"),
        N_(
            "If you started Bluff Lab, open the link that it printed in the terminal, which "
            "ends in a key. If someone else did, ask them for a room code or an invitation."
        ),
    ),
    404: (N_("There is no such page"), N_("The link may be mistyped, or out of date.")),
    503: (
        N_("Bluff Lab is full just now"),
        N_(
            "Too many pages are open. Close other Bluff Lab tabs; "
            "this one will try again by itself."
        ),
    ),
}
_ON_A_PORT = N_(
    "Your host has the code. If you are the host, open the link that Bluff Lab printed."
)
_IN_JUPYTER = N_(
    "If you are the host, open Bluff Lab from JupyterLab’s launcher. If not, ask your host for a "
    "room code."
)
_FAILURE = (
    N_("Something went wrong"),
    N_("Try again. If it goes on, please tell your teacher or host."),
)


class Page(VoilaHandler):  # type: ignore[misc]
    @cached_property
    def readers_language(self) -> Language:
        """Worked out once for a request, since it reads the visitor's room."""
        return language.read_by(self)

    @property
    def notebooks_folder(self) -> Path:
        return Path(self.contents_manager.root_dir)

    async def get(self, route: str) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        if self.settings["bluff_entrance"] and entrances.is_asked_by_a_script(self.request):
            raise tornado.web.HTTPError(403)
        if (key := self.get_query_argument("key", None)) is not None:
            return self._accept_host_key(key)
        if (token := self.get_query_argument("invite", None)) is not None:
            return self._accept_invitation(token)
        if (code := self.get_query_argument("language", None)) is not None:
            return self._choose_language(code)
        if route.rstrip("/") == results.ROUTE:
            return await self._show_results(self.get_query_argument("for", ""))
        return await self._show_notebook(route)

    async def _show_notebook(self, route: str) -> None:
        notebooks = library.notebooks_in(self.notebooks_folder)
        name = pages.notebook_at(route.rstrip("/") or "/").removesuffix(".ipynb")
        if name not in notebooks:
            raise tornado.web.HTTPError(404)
        is_stranger = self.settings["bluff_public"] and not access.is_expected(self)
        if is_stranger and (refusal := self._why_not_let_in(name)) is not None:
            return self._ask_for_code(refusal)
        if not access.may_open(self, name):
            raise tornado.web.HTTPError(403)
        if route != pages.route_of(name):  # a link between notebooks, as JupyterLab follows it
            return self._redirect(pages.route_of(name), self.request.query)
        rendered = await self.settings["bluff_pages"].get(
            name, notebooks[name], _viewer(self, name)
        )
        if access.is_host(self) and _leads_to_dashboards(name):
            self._warm_dashboards()
        return await self._open(name, rendered)

    async def _show_results(self, token: str) -> None:
        log = self.settings["bluff_log"]
        if invitations.opens_results(log, token):
            page = await self.settings["bluff_results"].page()
            if invitations.opens_results(log, token):  # it may have been withdrawn meanwhile
                self.set_header("Content-Security-Policy", "script-src 'none'")
                self.write(page)
                return
        raise tornado.web.HTTPError(404)

    def _warm_dashboards(self) -> None:
        for lane in self.settings["bluff_pages"].dashboards_lanes(self.notebooks_folder):
            self.settings["bluff_pool"].lanes.warm(lane)

    def _why_not_let_in(self, name: str) -> str | None:
        """None for a right code. Nobody joins yet, since this may be only a link's preview."""
        code = self.get_query_argument("code", "")
        if name != ROOM_PAGE or not code:
            return ""
        address = self.request.remote_ip
        device = access.device_of(self) or new_id()
        with speaking(self.readers_language):
            try:
                members.check_code(self.settings["bluff_log"], code, device, address)
            except ValueError as error:
                return str(error)
            except StorageError as error:
                return storage_message_for_a_guest(error)
        return None

    def _ask_for_code(self, refusal: str) -> None:
        navigation = frame.Navigation.served(False, self.base_url)._replace(sections={})
        with speaking(self.readers_language):
            page = navigation.for_page(_("Join"), ROOM_PAGE)
            page["advice"] = _(_IN_JUPYTER if self.settings["bluff_entrance"] else _ON_A_PORT)
        action = menu.link_to(ROOM_PAGE, self.base_url)
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.write(self.get_template("join.html").render(page=page, action=action, refusal=refusal))

    async def _open(self, name: str, rendered: RenderedPage) -> None:
        known = access.device_of(self)
        device = known or access.new_device(self)
        # A browser comes back for a real kernel with its cookie, and a link's preview does not.
        gets_real_kernel = rendered.needs_real_kernel and (known or access.is_host(self))
        if not (rendered.script or gets_real_kernel):
            self.write(rendered.html)
        elif not access.has_room(self, device):
            raise tornado.web.HTTPError(503)
        elif rendered.script:
            kernel_id = self.settings["bluff_pool"].reserve(
                self._visit(device, name), rendered.script
            )
            self.write(rendered.html.replace(KERNEL_MARK, kernel_id))
        else:
            await self._run_in_real_kernel(name, device)

    async def _run_in_real_kernel(self, name: str, device: str) -> None:
        self.request.headers[visit.HEADER] = self._visit(device, name).as_text()
        try:
            async with self.kernel_manager.opening(device) as deadline:
                async for html in self.get_generator(f"{name}.ipynb"):
                    # Python 3.11's wait_for, in Voila, drops a cancel that meets a result.
                    if deadline.expired():
                        raise TimeoutError
                    self.write(html)
                    await self.flush()
        except StreamClosedError:
            pass  # they left
        except TimeoutError:
            print(f"The kernel of {name}.ipynb ended while its page was opening.", file=sys.stderr)
            words = self.readers_language.messages
            self.write(self.get_template("stopped.html").render(_=words.gettext))

    def _accept_host_key(self, key: str) -> None:
        takes_keys = not self.settings["bluff_entrance"]
        if not (takes_keys and is_host_key(self.settings["bluff_log"].folder, key)):
            raise tornado.web.HTTPError(403)
        access.remember(self, access.KEY_COOKIE, key)
        self._redirect(self.path_args[0])

    def _accept_invitation(self, token: str) -> None:
        if not access.is_invitation(self, token):
            raise tornado.web.HTTPError(403)
        access.remember(self, access.INVITATION_COOKIE, token)
        self._redirect(pages.route_of(pages.RECORDER), "invited")

    def _choose_language(self, code: str) -> None:
        language.choose(self, code)
        rest = {
            name: each for name, each in self.request.query_arguments.items() if name != "language"
        }
        self._redirect(self.path_args[0], urlencode(rest, doseq=True))

    def _redirect(self, route: str, query: str = "") -> None:
        self.redirect(self.base_url + quote(route.lstrip("/")) + (f"?{query}" if query else ""))

    def _visit(self, device: str, notebook: str) -> visit.Visit:
        names = list(self.request.query_arguments)[:10]
        public = self.settings["bluff_public"]
        return visit.Visit(
            device=device,
            is_host=access.is_host(self),
            invitation=self.get_cookie(access.INVITATION_COOKIE, "")[:100],
            address=self.request.remote_ip,
            origin=f"{self.request.protocol}://{self.request.host}{self.base_url[:-1]}",
            notebook=notebook,
            query={name[:100]: self.get_query_argument(name)[:100] for name in names},
            port=self.settings["bluff_port"],
            public_url=public.address_for_guests(self.request) if public else "",
            notebooks=self.contents_manager.root_dir,
            language=self.readers_language.code,
            has_chosen_language=language.chosen_by(self) is not None,
        )

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        navigation = frame.Navigation.served(access.is_host(self), self.base_url)
        with speaking(self.readers_language):
            title, text = map(_, _REFUSALS.get(status_code, _FAILURE))
            if status_code == 403 and self.settings["bluff_entrance"]:
                text = _(_IN_JUPYTER)
            page = navigation.for_page(title, "")
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.finish(
            self.get_template("refusal.html").render(page=page, text=text, status=status_code)
        )


class OtherDevices(tornado.web.RequestHandler):
    """Each of the host's pages asks whether other devices are let in, and can put an end to it."""

    def prepare(self) -> None:
        if not access.is_host(self):
            raise tornado.web.HTTPError(403)
        self.set_header("Cache-Control", "no-store")

    def get(self) -> None:
        self.write({"areLetIn": access.others_are_let_in(self)})

    def delete(self) -> None:
        self.settings["bluff_log"].settings.put(LETS_OTHERS_IN, False)
        self.get()


def _leads_to_dashboards(name: str) -> bool:
    return name.startswith(DASHBOARDS) or name in menu.menu(is_host=True)["Playtest"]


def _viewer(handler: Page, notebook: str) -> Viewer:
    is_host = access.is_host(handler)
    dashboards = menu.dashboards(handler.notebooks_folder) if is_host else {}
    lets_others_in = is_host and access.others_are_let_in(handler)
    pages_language = pages.language_of(notebook, handler.readers_language)
    return Viewer(
        is_host, lets_others_in, tuple(dashboards.items()), handler.base_url, pages_language
    )


def choose_extensions(
    page_config: dict[str, Any], settings: dict[str, Any], notebook_path: str, **_rest: object
) -> dict[str, Any]:
    """A page loads what plain Voila would, unless its code is known to need less."""
    if not settings["bluff_pages"].may_need_extensions(notebook_path.removesuffix(".ipynb")):
        installed = page_config["federated_extensions"]
        page_config["federated_extensions"] = assets.for_widgets_only(installed)
    return page_config


def describe_page(handler: Page, notebook: Any, cwd: str) -> None:
    name = pages.notebook_at(handler.path_args[0])
    handler.settings["bluff_pages"].describe(notebook, name, _viewer(handler, name))
