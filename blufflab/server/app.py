"""Starting and stopping the server."""

import asyncio
import gc
import logging
import os
import re
import shutil
import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Any

import tornado.netutil
import tornado.web
from traitlets.config import Config
from voila.app import Voila
from voila.exporter import VoilaExporter

from blufflab import library
from blufflab.keys import host_key
from blufflab.server import (
    access,
    assets,
    channels,
    frame,
    handlers,
    kernels,
    limits,
    listening,
    visit,
)
from blufflab.server.entrances import HEADERS, Entrance
from blufflab.server.light.pages import PageCache
from blufflab.server.light.pool import Pool
from blufflab.server.public import Application, PublicUrl
from blufflab.server.results import SharedResults
from blufflab.server.typesetting import MathsRenderer
from engine.languages import catalogues
from sessions.rooms import presence
from sessions.rooms.room import use_long_codes
from sessions.store.database import DATA_VARIABLE, StorageError
from sessions.store.log import Log
from sessions.store.settings import LETS_OTHERS_IN

_KERNEL = r"(?P<kernel_id>(?:light-)?[0-9a-f-]{36})"


class Server(Voila):  # type: ignore[misc]
    def load_config_file(self, *args: object, **kwargs: object) -> None:
        """A stray voila.json must not undo the guards."""

    @asynccontextmanager
    async def running(self, log: Log) -> AsyncIterator[None]:
        """It is ready for visitors, and listens nowhere yet. Its kernels end with it."""
        self._stopping = _asked_to_stop()
        self.connection_dir = tempfile.mkdtemp(prefix="bl")
        self._prepare_shared_settings(log)
        try:
            await self._pool.lanes.start()
            gc.freeze()
            yield
        finally:
            self._pool.lanes.stop()
            await self.kernel_manager.stop_all()
            shutil.rmtree(self.connection_dir, ignore_errors=True)

    async def until_stopped(self, chore: Callable[[], Awaitable[None]] | None = None) -> None:
        """Every few seconds, do the chore and end the pages that were left."""
        self._warn_of_notebooks(Path(self.root_dir))
        while not self._stopping.is_set():
            if chore:
                await chore()
            self._pool.reap()
            await self.kernel_manager.reap()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), limits.REAP_SECONDS)

    def _warn_of_notebooks(self, folder: Path) -> None:
        """Before a class meets them, name those that are in no menu or need a real kernel."""
        for name in library.unlisted_in(folder):
            advice = "A lesson goes straight into lessons, and a dashboard into dashboards."
            print(f"{name}.ipynb is in no menu. {advice}", flush=True)
        self._pages.read_all(folder, "lessons/")

    def _prepare_shared_settings(self, log: Log) -> None:
        settings = self.init_settings()
        exporter = VoilaExporter(
            template_paths=self.template_paths,
            template_name=self.voila_configuration.template,
            config=self.config,
            contents_manager=self.contents_manager,
        )
        self._pages = PageCache(exporter)
        self._pool = Pool(self._pages.give_real_kernel)
        self._files = assets.catalogue(self.static_paths, self.labextensions_path)
        self._settings = settings | {
            "compress_response": True,
            "log_function": lambda handler: None,
            "bluff_log": log,
            "bluff_results": SharedResults(log),
            "bluff_pages": self._pages,
            "bluff_pool": self._pool,
            "bluff_port": 0,
            "bluff_public": None,
            "bluff_entrance": None,
        }

    def web_server(self, base_url: str, **settings: Any) -> limits.QueueingServer:
        """One that has every route under this path."""
        page = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        routes: list[Any] = [
            (r"/api/other-devices", handlers.OtherDevices),
            (rf"/api/kernels/{_KERNEL}", channels.KernelStatus),
            (rf"/api/kernels/(?=light-){_KERNEL}/channels", channels.LightSocket),
            (rf"/api/kernels/{_KERNEL}/channels", channels.RealSocket),
            (rf"/voila/api/shutdown/{_KERNEL}", channels.KernelShutdown),
            (
                r"(/assets/.*|/voila/static/.*|/voila/labextensions/.*)",
                assets.Asset,
                {"files": self._files},
            ),
            (r"(/.*)", handlers.Page, page),
        ]
        routes = [(re.escape(base_url[:-1]) + path, *rest) for path, *rest in routes]
        routes.append((".*", tornado.web.RedirectHandler, {"url": base_url, "permanent": False}))
        application = Application(routes, **self._settings | settings | {"base_url": base_url})
        application.add_transform(limits.NoKeepAlive)
        return limits.QueueingServer(application, max_body_size=1 << 16)


def _configuration(notebooks: Path) -> Config:
    config = Config()
    config.Voila.root_dir = str(notebooks)
    config.Voila.log_level = logging.ERROR
    config.Voila.authorizer_class = access.OwnKernelOnly
    config.Voila.identity_provider_class = access.NoLogin
    config.VoilaConfiguration.update(
        template="blufflab",
        allow_template_override="NO",
        allow_theme_override="NO",
        show_tracebacks=True,  # to the template, which gives a guest nothing of them
        http_header_envs=[visit.HEADER],
        page_config_hook=handlers.choose_extensions,
        multi_kernel_manager_class=kernels.Kernels,
        kernel_spec_manager_class=kernels.ThisPython,
        prelaunch_hook=handlers.describe_page,
    )
    config.VoilaExporter.markdown_renderer_class = MathsRenderer
    config.VoilaExecutor.allow_errors = True  # or one failing cell would hide those below it
    config.KernelManager.autorestart = False  # an empty kernel is no use: the page reloads instead
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    config.MappingKernelManager.buffer_offline_messages = False
    config.NotebookNotary.db_file = ":memory:"
    return config


def _server(log: Log, notebooks: Path) -> Server:
    """Call it before there is an event loop, since on Windows it chooses the kind."""
    catalogues.look_in(log.folder / catalogues.FOLDER)
    catalogues.require_readable()
    print("Starting Bluff Lab ...", flush=True)
    limits.allow_many_files()
    presence.clear(log)
    os.environ["JUPYTER_PATH"] = os.pathsep.join(
        [str(frame.SHARE), str(Path(sys.prefix, "share", "jupyter"))]
    )
    os.environ[DATA_VARIABLE] = str(log.folder)
    server = Server(config=_configuration(notebooks))
    server.initialize([])
    logging.getLogger("tornado").setLevel(logging.ERROR)  # it warns of every refusal
    return server


def _asked_to_stop() -> asyncio.Event:
    loop, asked = asyncio.get_running_loop(), asyncio.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(asked.set))
    return asked


def run(
    data: Path | None,
    notebooks: Path | None,
    *,
    port: int | None,
    lan: bool,
    open_browser: bool,
    public_url: str | None = None,
) -> None:
    """Serve on a port of this computer."""
    folder = library.checked(notebooks)
    public = None if public_url is None else PublicUrl.parse(public_url)
    with Log(data) as log:
        sockets = listening.bind_loopback(port)
        server = _server(log, folder)
        log.settings.put(LETS_OTHERS_IN, lan)
        use_long_codes(log, public is not None)
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve_on_a_port(server, log, sockets, public, open_browser))


async def _serve_on_a_port(
    server: Server,
    log: Log,
    sockets: list[socket.socket],
    public: PublicUrl | None,
    open_browser: bool,
) -> None:
    port, root = sockets[0].getsockname()[1], public.root if public else "/"
    async with server.running(log):
        web = server.web_server(root, bluff_port=port, bluff_public=public)
        others = listening.NetworkListener(web, port)
        web.add_sockets(sockets)
        _announce(log, port, root, public, open_browser)
        try:
            await server.until_stopped(partial(_follow_the_hosts_choice, log, others))
        finally:
            others.stop()
            web.stop()


async def _follow_the_hosts_choice(log: Log, others: listening.NetworkListener) -> None:
    with suppress(StorageError):  # the pages say what is wrong with the log
        if log.settings.get(LETS_OTHERS_IN):
            await others.follow()
        else:
            others.stop()


def _announce(log: Log, port: int, root: str, public: PublicUrl | None, open_browser: bool) -> None:
    key = host_key(log.folder)
    link = f"http://127.0.0.1:{port}{root}?key={key}"
    print(f"Bluff Lab {metadata.version('blufflab')} is running.")
    print(f"This is the host's link; keep it to yourself:\n{link}")
    if public:
        print(f"From another device, it is {public}/?key={key}")
        print(f"Have your proxy pass {public} on to 127.0.0.1:{port}")
    print(f"Data is kept in {log.folder}\nPress Ctrl-C to stop.", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def run_in_jupyter(data: Path, notebooks: Path, entrances: list[Entrance]) -> None:
    """Serve on Unix sockets, and on no port."""
    with Log(data) as log:
        server = _server(log, notebooks)
        log.settings.put(LETS_OTHERS_IN, False)
        use_long_codes(log, True)
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve_at_entrances(server, log, entrances))


async def _serve_at_entrances(server: Server, log: Log, entrances: list[Entrance]) -> None:
    async with server.running(log), AsyncExitStack() as ending:
        for entrance in entrances:
            web = server.web_server(
                entrance.root, bluff_entrance=entrance, bluff_public=entrance, headers=HEADERS
            )
            bind = tornado.netutil.bind_unix_socket  # Windows has no such name to import
            web.add_socket(bind(str(entrance.socket), mode=0o600))
            ending.callback(entrance.socket.unlink, missing_ok=True)
            ending.callback(web.stop)
        await server.until_stopped()
