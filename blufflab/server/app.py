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
from contextlib import suppress
from pathlib import Path
from typing import Any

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
from blufflab.server.light.pages import Pages
from blufflab.server.light.pool import Pool
from blufflab.server.public import Application, PublicUrl
from blufflab.server.results import SharedResults
from blufflab.server.typesetting import MathsRenderer
from sessions.rooms import presence
from sessions.rooms.room import use_long_codes
from sessions.store.database import DATA_VARIABLE, StorageError
from sessions.store.log import Log
from sessions.store.settings import LETS_OTHERS_IN

_KERNEL = r"(?P<kernel_id>(?:light-)?[0-9a-f-]{36})"


class Server(Voila):  # type: ignore[misc]
    own_port = 0
    public: PublicUrl | None = None

    def load_config_file(self, *args: object, **kwargs: object) -> None:
        """A stray voila.json must not undo the guards."""

    def application(self, log: Log) -> tornado.web.Application:
        settings = self.init_settings() | {
            "compress_response": True,
            "log_function": lambda handler: None,
            "bluff_log": log,
            "bluff_results": SharedResults(log),
            "bluff_port": self.own_port,
            "bluff_public": self.public,
        }
        exporter = VoilaExporter(
            template_paths=self.template_paths,
            template_name=self.voila_configuration.template,
            config=self.config,
            contents_manager=self.contents_manager,
            base_url=self.base_url,
        )
        pages = Pages(exporter, self.base_url)
        settings |= {"bluff_pages": pages, "bluff_pool": Pool(pages.give_real_kernel)}
        page = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        files = assets.catalogue(self.static_paths, self.labextensions_path)
        routes: list[Any] = [
            (r"/api/other-devices", handlers.OtherDevices),
            (rf"/api/kernels/{_KERNEL}", channels.KernelStatus),
            (rf"/api/kernels/(?=light-){_KERNEL}/channels", channels.LightSocket),
            (rf"/api/kernels/{_KERNEL}/channels", channels.RealSocket),
            (rf"/voila/api/shutdown/{_KERNEL}", channels.KernelShutdown),
            (
                r"(/assets/.*|/voila/static/.*|/voila/labextensions/.*)",
                assets.Asset,
                {"files": files},
            ),
            (r"(/.*)", handlers.Page, page),
        ]
        routes = [(re.escape(self.base_url[:-1]) + path, *rest) for path, *rest in routes]
        routes.append(
            (".*", tornado.web.RedirectHandler, {"url": self.base_url, "permanent": False})
        )
        application = Application(routes, **settings)
        application.add_transform(limits.NoKeepAlive)
        return application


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
        http_header_envs=[visit.HEADER],
        page_config_hook=handlers.choose_extensions,
        multi_kernel_manager_class=kernels.Kernels,
        kernel_spec_manager_class=kernels.ThisPython,
        prelaunch_hook=handlers.describe_page,
    )
    config.VoilaExporter.markdown_renderer_class = MathsRenderer
    config.VoilaExecutor.allow_errors = True  # or one failing cell would hide those below it
    config.VoilaExecutor.cell_error_instruction = "The host's terminal says why."
    config.KernelManager.autorestart = False  # an empty kernel is no use: the page reloads instead
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    config.MappingKernelManager.buffer_offline_messages = False
    config.NotebookNotary.db_file = ":memory:"
    return config


def run(
    data: Path | None,
    notebooks: Path | None,
    *,
    port: int | None,
    lan: bool,
    open_browser: bool,
    public_url: str | None = None,
) -> None:
    folder = library.checked(notebooks)
    public = None if public_url is None else PublicUrl.parse(public_url)
    with Log(data) as log:
        sockets = listening.bind_loopback(port)
        print("Starting Bluff Lab ...", flush=True)
        limits.allow_many_files()
        presence.clear(log)
        log.settings.put(LETS_OTHERS_IN, lan)
        use_long_codes(log, public is not None)
        os.environ["JUPYTER_PATH"] = os.pathsep.join(
            [str(frame.SHARE), str(Path(sys.prefix, "share", "jupyter"))]
        )
        os.environ[DATA_VARIABLE] = str(log.folder)
        config = _configuration(folder)
        config.Voila.base_url = public.root if public else "/"
        server = Server(config=config)
        server.initialize([])
        server.own_port, server.public = sockets[0].getsockname()[1], public
        logging.getLogger("tornado").setLevel(logging.ERROR)  # it warns of every refusal
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(server, log, sockets, open_browser))


def _announce(server: Server, log: Log, open_browser: bool) -> None:
    key = host_key(log.folder)
    link = f"http://127.0.0.1:{server.own_port}{server.base_url}?key={key}"
    print(f"Bluff Lab is running. This is the host's link; keep it to yourself:\n{link}")
    if server.public:
        print(f"From another device, it is {server.public}/?key={key}")
        print(f"Have your proxy pass {server.public} on to 127.0.0.1:{server.own_port}")
    print(f"Data is kept in {log.folder}\nPress Ctrl-C to stop.", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


async def _serve(
    server: Server, log: Log, sockets: list[socket.socket], open_browser: bool
) -> None:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stopping.set))
    server.connection_dir = tempfile.mkdtemp(prefix="bl")
    application = server.application(log)
    pool, pages = application.settings["bluff_pool"], application.settings["bluff_pages"]
    web = limits.QueueingServer(application, max_body_size=1 << 16)
    others = listening.NetworkListener(web, server.own_port)
    try:
        await pool.lanes.start()
        gc.freeze()
        web.add_sockets(sockets)
        _announce(server, log, open_browser)
        pages.read_all(Path(server.root_dir), "lessons/")  # to name heavy ones before the class
        while not stopping.is_set():
            with suppress(StorageError):  # the pages say what is wrong with the log
                if log.settings.get(LETS_OTHERS_IN):
                    await others.follow()
                else:
                    others.stop()
            pool.reap()
            await server.kernel_manager.reap()
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), limits.REAP_SECONDS)
    finally:
        others.stop()
        web.stop()
        pool.lanes.stop()
        await server.kernel_manager.stop_all()
        shutil.rmtree(server.connection_dir, ignore_errors=True)
