"""Starting and stopping the server."""

import asyncio
import errno
import gc
import logging
import os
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

import tornado.netutil
import tornado.web
from traitlets.config import Config
from voila.app import Voila
from voila.exporter import VoilaExporter

from blufflab import library, network
from blufflab.keys import host_key
from blufflab.server import access, assets, channels, frame, handlers, kernels, limits, visit
from blufflab.server.light.pages import Pages
from blufflab.server.light.pool import Pool
from blufflab.server.typesetting import MathsRenderer
from sessions.rooms import presence
from sessions.store.database import DATA_VARIABLE
from sessions.store.log import Log

USUAL_PORT = 8866
_KERNEL = r"(?P<kernel_id>(?:light-)?[0-9a-f-]{36})"


class Server(Voila):  # type: ignore[misc]
    lan_port: int | None = None

    def load_config_file(self, *args: object, **kwargs: object) -> None:
        """A stray voila.json must not undo the guards."""

    def application(self, log: Log, pool: Pool) -> tornado.web.Application:
        settings = self.init_settings() | {
            "compress_response": True,
            "log_function": lambda handler: None,
            "bluff_log": log,
            "bluff_lan_port": self.lan_port,
        }
        exporter = VoilaExporter(
            template_paths=self.template_paths,
            template_name=self.voila_configuration.template,
            config=self.config,
            contents_manager=self.contents_manager,
            base_url=self.base_url,
        )
        settings |= {"bluff_pool": pool, "bluff_pages": Pages(exporter)}
        page = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        files = assets.catalogue(self.static_paths, self.labextensions_path)
        routes: list[Any] = [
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
        application = tornado.web.Application(routes, **settings)
        application.add_transform(limits.NoKeepAlive)
        return application


def _configuration(notebooks: Path) -> Config:
    config = Config()
    config.Voila.root_dir = str(notebooks)
    config.Voila.log_level = logging.ERROR
    config.Voila.authorizer_class = access.OwnKernelOnly
    config.VoilaConfiguration.update(
        template="blufflab",
        allow_template_override="NO",
        allow_theme_override="NO",
        http_header_envs=[visit.HEADER],
        extension_allowlist=list(assets.EXTENSIONS),
        multi_kernel_manager_class=kernels.Kernels,
        kernel_spec_manager_class=kernels.ThisPython,
        prelaunch_hook=handlers.describe_page,
    )
    config.VoilaExporter.markdown_renderer_class = MathsRenderer
    config.VoilaExecutor.cell_error_instruction = "The host's terminal says why."
    config.KernelManager.autorestart = False  # an empty kernel is no use: the page reloads instead
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    config.MappingKernelManager.buffer_offline_messages = False
    config.NotebookNotary.db_file = ":memory:"
    return config


def _listen(port: int | None, lan: bool) -> list[socket.socket]:
    for each in range(USUAL_PORT, USUAL_PORT + 20) if port is None else [port]:
        try:
            return tornado.netutil.bind_sockets(each, "0.0.0.0" if lan else "127.0.0.1")
        except OSError as error:
            cause = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed here"
    raise ValueError(f"Port {port or USUAL_PORT} {cause}: choose another with --port.")


def run(
    data: Path | None, notebooks: Path | None, *, port: int | None, lan: bool, open_browser: bool
) -> None:
    folder = library.checked(notebooks)
    with Log(data) as log:
        key, sockets = host_key(log.folder), _listen(port, lan)
        limits.allow_many_files()
        presence.clear(log)
        os.environ["JUPYTER_PATH"] = os.pathsep.join(
            [str(frame.SHARE), str(Path(sys.prefix, "share", "jupyter"))]
        )
        os.environ[DATA_VARIABLE] = str(log.folder)
        server = Server(config=_configuration(folder))
        server.initialize([])
        server.lan_port = sockets[0].getsockname()[1] if lan else None
        logging.getLogger("tornado").setLevel(logging.ERROR)  # it warns of every refusal
        link = f"http://127.0.0.1:{sockets[0].getsockname()[1]}/?key={key}"
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(server, log, sockets, link, open_browser))


async def _serve(
    server: Server, log: Log, sockets: list[socket.socket], link: str, open_browser: bool
) -> None:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stopping.set))
    server.connection_dir = tempfile.mkdtemp(prefix="bl")
    pool = Pool()
    web = limits.QueueingServer(server.application(log, pool), max_body_size=1 << 16)
    try:
        await pool.warm_up()
        gc.freeze()
        web.add_sockets(sockets)
        print(f"Bluff Lab is running. This is the host's link; keep it to yourself:\n{link}")
        for address in network.addresses(server.lan_port) if server.lan_port else ():
            print(f"Other devices can use {address.url} ({address.interface})")
        print(f"Data is kept in {log.folder}\nPress Ctrl-C to stop.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        while not stopping.is_set():
            pool.reap()
            await server.kernel_manager.reap()
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), limits.REAP_SECONDS)
    finally:
        web.stop()
        pool.stop()
        await server.kernel_manager.stop_all()
        shutil.rmtree(server.connection_dir, ignore_errors=True)
