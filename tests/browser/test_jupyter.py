"""The kit inside a Jupyter server, under a prefix. tests/platforms/hub.py has a real hub."""

import hashlib
import os
import random
import socket
import stat
import subprocess
import sys
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import psutil

from blufflab.keys import host_key
from tests.blufflab.support import write_notebook
from tests.browser.conftest import give_up
from tests.browser.support import download, follow, see, see_a_chart, tap, visit
from tests.serving import is_gone, until

PREFIX, TOKEN = "/hub/user/jos%C3%A9/", "a-made-up-token"
BIG_DOWNLOAD = """
import random
from widgets.core.panel import Download
from widgets.opening import show
from widgets.teaching.board import Board

class BigMarks(Board):
    def download(self, what):
        return Download("marks.csv", random.Random(1).randbytes(11_000_000))

show(BigMarks)"""


@contextmanager
def running_jupyter(home):
    if not find_spec("jupyter_server_proxy"):
        give_up("Install the extra: pip install -e '.[hub]'")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    folders = ("BLUFFLAB_DATA", "JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")
    env = os.environ | {name: str(home / name) for name in folders}
    command = [sys.executable, "-m", "jupyter_server", "--allow-root", "--ip=127.0.0.1"]
    command += [f"--port={port}", f"--ServerApp.base_url={PREFIX}", f"--ServerApp.root_dir={home}"]
    command += [f"--IdentityProvider.token={TOKEN}", "--log-level=ERROR"]
    command += ["--ServerApp.jpserver_extensions=blufflab.hub=True"]
    with psutil.Popen(command, env=env, stdout=subprocess.DEVNULL) as server:
        try:
            until(lambda: any(each.status == "LISTEN" for each in server.net_connections()))
            yield SimpleNamespace(url=f"http://127.0.0.1:{port}{PREFIX}", process=server)
        finally:
            started = server.children(recursive=True)
            server.terminate()
            until(lambda: all(map(is_gone, started)))


def status(page, path, **options):
    return page.request.get(path, max_redirects=0, **options).status


def kernel_of(page):
    return page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').text).kernelId")


def test_the_tile_is_the_hosts_and_the_class_address_is_for_guests(device, tmp_path):
    notebooks = tmp_path / "bluff-lab-notebooks"
    write_notebook(notebooks, "lessons/real", "import ipywidgets\nipywidgets.Label('On top')")
    write_notebook(notebooks, "host/big", BIG_DOWNLOAD)
    (tmp_path / "marks.png").write_bytes(b"a picture")
    with running_jupyter(tmp_path) as jupyter:
        host, guest = device(jupyter, width=1366), device(jupyter)
        guest.goto("class")
        see(guest, "This class is not open yet")
        assert jupyter.process.children() == []

        visit(host, f"blufflab/rooms?token={TOKEN}")
        host.get_by_label("It is for").select_option("class")
        tap(host, "Make the room")
        code = host.locator(".bl-room-code").inner_text()
        link = host.locator(".bl-address").get_attribute("href")
        assert link.startswith(f"{jupyter.url}class/join?code=")

        guest.goto("class")
        guest.get_by_label("Room code").fill(code)
        guest.keyboard.press("Enter")
        see(guest, "You are")
        tap(host, "Seat everyone")
        assert [each["path"] for each in guest.context.cookies()] == [f"{PREFIX}class/"]
        guest.goto("class/lessons/real")
        see(guest, "On top")

        check_that_a_guest_stays_one(host, guest, host_key(tmp_path / "BLUFFLAB_DATA"))
        check_that_only_this_user_can_connect(jupyter.process)

        visit(host, "blufflab/host/big")
        content = download(host, "Download marks").read_bytes()
        wanted = random.Random(1).randbytes(11_000_000)
        assert hashlib.sha256(content).digest() == hashlib.sha256(wanted).digest()
        visit(host, "blufflab/dashboard")
        tap(host, "Show me with made-up data")
        see_a_chart(host)
        follow(host, "Rooms", exact=True)
        assert host.url == f"{jupyter.url}blufflab/rooms"


def check_that_a_guest_stays_one(host, guest, key):
    assert status(guest, "blufflab/") == 302  # to Jupyter's login
    assert status(guest, "api/contents") == 403
    assert status(guest, "voila/files/marks.png") == 403
    assert status(guest, "class/lessons/course") == 200
    assert status(guest, "class/board") == 403
    assert status(guest, f"class/?key={key}") == 403
    assert status(guest, "class/..%2Fblufflab/board") == 404

    hosts_kernel = f"api/kernels/{kernel_of(host)}"
    cookies = "; ".join(f"{each['name']}={each['value']}" for each in host.context.cookies())
    as_the_host = {"Cookie": f"{cookies}; blufflab-key={key}"}
    assert status(host, f"blufflab/{hosts_kernel}") == 200
    assert status(guest, f"class/{hosts_kernel}", headers=as_the_host) == 403
    assert status(guest, "class/api/other-devices", headers=as_the_host) == 403

    # As another user's page at the same origin would, if the host were to open it.
    assert host.evaluate("fetch('board').then((answer) => answer.status)") == 403
    headers = host.request.get("blufflab/board").headers
    assert headers["content-security-policy"] == "frame-ancestors 'none'"
    assert headers["cross-origin-opener-policy"] == "noopener-allow-popups"


def check_that_only_this_user_can_connect(jupyter):
    [kit] = jupyter.children()
    for process in (kit, *kit.children(recursive=True)):
        # IPython's one port takes what a forked child prints, with a secret, and gives out nothing.
        is_real_kernel = "blufflab.server.kernel" in process.cmdline()
        assert len(process.net_connections("inet")) == int(is_real_kernel)
    sockets = {each.laddr for each in kit.net_connections("unix") if each.laddr}
    assert [stat.S_IMODE(Path(each).parent.stat().st_mode) for each in sockets] == [0o700] * 2
