"""Bluff Lab inside someone's Jupyter server, as on a JupyterHub or Binder.

This runs in Jupyter's process, and passes requests on to the kit's server through Unix sockets,
which no other user of the machine can open.

- ``tile`` is the launcher's tile. Whoever Jupyter lets in there is the host.
- Enabled as a server extension, this module adds the class's address. It asks for no login, and
  whoever comes that way is a guest.
"""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server_proxy.handlers import NamedLocalProxyHandler

_TILE, _CLASS = "blufflab", "class"
"""The two addresses, under Jupyter's own. The first is also the entry point's name."""
_CLASS_FOLDER = "blufflab_class_folder"
_NOT_OPEN = """<!doctype html>
<html lang="{language}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="refresh" content="10">
<title>Bluff Lab</title>
<main style="font: 1.1rem/1.5 system-ui; max-width: 30rem; margin: 15vh auto; padding: 1rem">
<h1>{title}</h1>
<p>{text}</p>
</main>
</html>"""


def tile() -> dict[str, Any]:
    """What jupyter-server-proxy needs to know to start the kit and pass requests on to it."""
    _keep_pictures_private()
    return {
        "command": _command,
        "unix_socket": True,
        "absolute_url": True,
        "timeout": 120,
        "launcher_entry": {
            "enabled": sys.platform != "win32",  # which has no Unix sockets
            "title": "Bluff Lab",
            "icon_path": Path(__file__).parent / "server" / "static" / "icon.svg",
        },
    }


def _keep_pictures_private() -> None:
    """The kit installs Voila, which would give any of a user's pictures to anyone, with no login.

    Jupyter loads Voila after the proxy, so this is in time. An administrator's own list stands.
    """
    ServerApp.instance().config.VoilaConfiguration.setdefault("file_allowlist", [])


def _command(base_url: str, unix_socket: str) -> list[str]:
    jupyter = ServerApp.instance()
    command = [sys.executable, "-P", "-m", "blufflab", "serve-in-jupyter", jupyter.root_dir]
    command += ["--host", base_url + _TILE + "/", unix_socket]
    if socket := _class_socket(jupyter.web_app.settings):
        command += ["--guests", base_url + _CLASS + "/", socket]
    return command


def _class_socket(settings: dict[str, Any]) -> str | None:
    folder = settings.get(_CLASS_FOLDER)
    return str(Path(folder.name, "socket")) if folder else None


class ClassAddress(NamedLocalProxyHandler):  # type: ignore[misc]
    """Passes anyone's request on to the guests' socket, and nowhere else. It starts nothing."""

    SUPPORTED_METHODS = ("GET", "POST")

    def initialize(self) -> None:
        self.proxy_base, self.absolute_url = _CLASS, True
        self.unix_socket = _class_socket(self.settings)

    async def prepare(self) -> None:
        await JupyterHandler.prepare(self)  # the proxy's would ask for a login
        if not Path(self.unix_socket or "").is_socket():
            self.send_error(503)

    @allow_unauthenticated
    async def get(self, path: str) -> None:
        await super().get(path)

    @allow_unauthenticated
    async def post(self, path: str) -> None:
        await super().post(path)

    def write_error(self, status_code: int, **_rest: object) -> None:
        languages = self.request.headers.get("Accept-Language", "")
        self.finish(_not_open(languages) if status_code >= 500 else None)


def _not_open(accepted_languages: str) -> str:
    """Each user's Jupyter loads this module, so it imports the engine only when it must."""
    from engine.languages import _, catalogues, speaking

    language = catalogues.first_known(catalogues.browsers_tags(accepted_languages))
    with speaking(language):
        title = _("This class is not open yet")
        text = _("It opens when your teacher starts Bluff Lab. This page will try again by itself.")
    return _NOT_OPEN.format(language=language.tag, title=title, text=text)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(jupyter: ServerApp) -> None:
    jupyter.web_app.settings[_CLASS_FOLDER] = TemporaryDirectory(prefix="blufflab-")
    address = re.escape(jupyter.base_url + _CLASS)
    jupyter.web_app.add_handlers(".*", [(address + "(/.*|)", ClassAddress)])
