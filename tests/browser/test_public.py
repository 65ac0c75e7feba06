"""Live play beyond one network: behind Caddy, with TLS, at a sub-path, all on loopback."""

import shutil
import socket
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import psutil
import pytest

from sessions.rooms import codes
from sessions.rooms.room import Room
from sessions.session import Session
from sessions.store.log import Log
from tests.browser.conftest import give_up
from tests.browser.support import READY, check_page, download, follow, see, see_a_chart, tap, visit
from tests.serving import Kit, until

CADDYFILE = """{{
    admin off
    auto_https disable_redirects
    skip_install_trust
    storage file_system "{folder}"
    servers {{
        protocols h1 h2
    }}
}}
https://127.0.0.1:{port} {{
    bind 127.0.0.1
    tls internal
    reverse_proxy /year-9/cards* 127.0.0.1:{upstream} {{
        header_up Host {{upstream_hostport}}
    }}
}}
"""


@contextmanager
def caddy(folder, port, upstream):
    """It also changes the Host header, as tunnels do."""
    if (program := shutil.which("caddy")) is None:
        give_up("No caddy on PATH.")
    folder.mkdir()
    (folder / "Caddyfile").write_text(CADDYFILE.format(folder=folder, port=port, upstream=upstream))
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    with psutil.Popen([program, "run"], cwd=folder, env=homes, stderr=subprocess.DEVNULL) as proxy:
        try:
            until(lambda: any(folder.glob("certificates/*/*/*.json")))
            yield
        finally:
            proxy.kill()


@pytest.fixture
def public(browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with Log(tmp_path / "data") as log:
        short = Room.open(Session.open(log, "class", "Year 9")).code
    url = f"https://127.0.0.1:{port}/year-9/cards"
    with Kit(tmp_path / "data", "--public-url", url) as kit, caddy(tmp_path / "c", port, kit.port):
        yield SimpleNamespace(url=f"{url}/", link=f"{url}/?key={kit.key}", kit=kit, short=short)


def test_a_room_is_played_through_a_proxy_and_a_stranger_gets_only_a_join_page(public, device):
    host, guest = device(public, host=True, width=1366), device(public)
    idle = [worker.num_threads() for worker in public.kit.workers()]
    for route in ("./", "play/liars", "feedback?for=guess", f"join?code={public.short}"):
        guest.goto(route)
        see(guest, "Join a game")
        assert guest.locator("script[src]").count() == 0
    see(guest, "No open room")
    check_page(guest)
    assert [worker.num_threads() for worker in public.kit.workers()] == idle

    visit(host, "dashboard")
    tap(host, "Show me with made-up data")
    see_a_chart(host)
    assert download(host, "Download the report").stat().st_size > 200_000

    visit(host, public.url.removesuffix("/"))
    follow(host, "Rooms", exact=True)
    tap(host, "Year 9")
    code = host.locator(".bl-room-code").inner_text()
    assert len(codes.read_code(code)) == 10
    assert host.locator(".bl-address").get_attribute("href").startswith(f"{public.url}join?code=")
    check_page(host)
    guest.get_by_label("Room code").fill(code.lower())
    guest.keyboard.press("Enter")
    see(guest, "You are")
    tap(host, "Seat everyone")
    tap(host, "Start all tables")
    guest.reload()
    guest.wait_for_function(READY)
    guest.locator(".bl-game").wait_for()

    for page in (host, guest):
        cookies = {(each["secure"], each["path"]) for each in page.context.cookies()}
        assert cookies == {(True, "/year-9/cards/")}
