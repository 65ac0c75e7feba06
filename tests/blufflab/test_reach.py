"""Who can reach the server: the network's addresses, and a proxy's headers."""

import asyncio
import json
import socket
import sys
from types import SimpleNamespace

import psutil
import pytest
from tornado.httpclient import AsyncHTTPClient, HTTPClientError, HTTPRequest
from tornado.httputil import HTTPHeaders
from tornado.websocket import websocket_connect

from blufflab import network
from blufflab.server.public import PublicUrl
from sessions.rooms.room import Room
from sessions.session import Session
from sessions.store.log import Log
from tests.blufflab.support import patched
from tests.clients import Client
from tests.serving import Kit, until


@pytest.mark.parametrize("real", ["Wi-Fi", "WLAN", "Ethernet", "en0", "wlp2s0"])
def test_the_real_adapter_comes_before_virtual_ones(real, monkeypatch):
    found = {
        "Ethernet 2": "192.168.56.1",
        "VirtualBox Host-Only Network": "192.168.57.3",
        "vEthernet (WSL)": "172.20.0.5",
        "NordLynx": "10.5.0.2",
        "bridge100": "192.168.64.2",
        "Ethernet 3": "169.254.3.4",
        real: "192.168.178.20",
    }
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=ip)] for n, ip in found.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=1) for n in found})
    assert network.addresses(80)[0] == ("http://192.168.178.20:80", real)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_the_host_lets_other_devices_in_after_a_question_and_shuts_them_out(tmp_path):
    with Log(tmp_path) as log:
        room = Room.open(Session.open(log, "class", "Year 9"))
    command = patched(
        "from blufflab import network\nnetwork.interfaces = lambda: {'127.0.0.2': 'x'}"
    )

    def answers(kit):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.2", int(kit.port))) == 0

    async def let_in(host):
        await host.press("let_others_in")  # not on offer until it has asked
        await host.press("ask_to_let_in:True")
        assert "Open Bluff Lab to this network?" in host.html
        assert not await are_let_in(host)
        await host.press("let_others_in")
        assert await are_let_in(host)
        await asyncio.to_thread(until, lambda: answers(kit))

    async def are_let_in(host):
        on_page = b'"Other devices" hidden' not in (await host.fetch("/lessons/course")).body
        assert json.loads((await host.fetch("/api/other-devices")).body) == {"areLetIn": on_page}
        return on_page

    async def let_in_and_shut_out(kit):
        host, guest = Client(kit.url), Client(f"http://127.0.0.2:{kit.port}")
        await host.fetch(f"/?key={kit.key}")
        await host.open("/rooms")
        await host.press(
            next(key for key in host.offers() if room.session.id in key or room.id in key)
        )
        assert not answers(kit)
        await let_in(host)
        await guest.open("/play/liars")
        assert (await guest.fetch("/api/other-devices", method="DELETE")).code == 403
        await host.fetch("/api/other-devices", method="DELETE")
        await guest.until_cut_off()
        assert not (answers(kit))
        assert not (await are_let_in(host))
        await host.until(lambda: "Only this computer can join" in host.html)
        await let_in(host)

    with Kit(tmp_path, command=command) as kit:
        asyncio.run(let_in_and_shut_out(kit))
        kit.kill()
        kit.start()
        assert not answers(kit)


@pytest.mark.parametrize(
    "text", ["http://example.org", "example.org", "https://example.org/a b", "https://a.org/../b"]
)
def test_a_public_url_that_would_not_work_is_refused(text):
    with pytest.raises(ValueError, match="with https, and no spaces"):
        PublicUrl.parse(text)


@pytest.mark.parametrize(
    ("peer", "forwarded", "sender"),
    [
        ("127.0.0.1", "10.9.9.9, 203.0.113.7", "203.0.113.7"),
        ("127.0.0.1", "2001:db8:1:2:3::4", "2001:db8:1:2::/64"),
        ("127.0.0.1", "::ffff:203.0.113.7", "203.0.113.7"),
        ("127.0.0.1", "nonsense", "unknown"),
        ("192.168.1.9", "203.0.113.7", "192.168.1.9"),
    ],
)
def test_only_the_proxy_says_who_is_asking(peer, forwarded, sender):
    headers = HTTPHeaders({"X-Forwarded-For": forwarded, "X-Real-Ip": "10.1.1.1"})
    request = SimpleNamespace(remote_ip=peer, headers=headers, host="inner")
    PublicUrl.parse("https://Example.org:443/cards/").restore(request)
    assert request.remote_ip == sender


@pytest.mark.slow
def test_wrong_codes_count_by_real_address_and_other_origins_are_refused(tmp_path):
    command = patched("from sessions.rooms import codes\ncodes.WRONG_CODES_PER_ADDRESS = 2")

    async def ask(kit, path, sender, **headers):
        headers["X-Forwarded-For"] = sender
        response = await AsyncHTTPClient().fetch(kit.url + path, headers=headers, raise_error=False)
        return response.body.decode()

    async def visit(kit):
        answers = [await ask(kit, "/join?code=BBBB", "203.0.113.7") for _ in range(3)]
        answers.append(await ask(kit, "/join?code=BBBB", "203.0.113.8"))
        assert ["a lot of wrong codes" in each for each in answers] == [False, False, True, False]
        host = Client(kit.url)
        await host.fetch(f"/?key={kit.key}")
        await host.open("/rooms")
        url = f"ws{kit.url[4:]}/api/kernels/{host.kernel}/channels"
        headers = dict(host._request(url).headers) | {"X-Forwarded-For": "203.0.113.7"}
        await websocket_connect(HTTPRequest(url, headers=headers | {"Origin": "https://a.example"}))
        with pytest.raises(HTTPClientError, match="403"):
            await websocket_connect(
                HTTPRequest(url, headers=headers | {"Origin": "https://b.example"})
            )

    with Kit(tmp_path, "--public-url", "https://a.example", command=command) as kit:
        asyncio.run(visit(kit))
