import asyncio
import select
import signal
import socket
from collections import Counter
from itertools import product

import nbformat
import pytest
from tornado.httpclient import HTTPClientError

from blufflab import library, policy
from blufflab.server import limits
from blufflab.server.limits import MOST_PAGES, MOST_REQUESTS
from tests.blufflab.support import patched, write_notebook
from tests.clients import Client
from tests.serving import Kit, is_gone, until
from widgets.core import pages

pytestmark = pytest.mark.slow
HOST_PAGES = [
    name for name in library.notebooks_in(library.shipped()) if not policy.is_public(name)
]


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    with Kit(tmp_path_factory.mktemp("data")) as running:
        yield running


def test_a_visitor_without_the_key_reaches_no_host_page_and_starts_no_kernel(kit):
    async def visit():
        stranger = Client(kit.url)
        stranger.cookies["blufflab-key"] = "guess"
        for name in HOST_PAGES:
            route = pages.route_of(name)
            for path in (route, f"{route}/", f"/{name}.ipynb", f"{route}?key=guess"):
                response = await stranger.fetch(path)
                assert (response.code, b"is for the host" in response.body) == (403, True), path
            for path in (
                f"/voila/render/{name}.ipynb",
                f"/lessons/../{name}",
                f"/lessons/%2e%2e/{name}",
            ):
                assert (await stranger.fetch(path)).code == 404, path

    before = set(kit.kernels())
    asyncio.run(visit())
    assert "host/board" in HOST_PAGES
    assert set(kit.kernels()) <= before


@pytest.mark.parametrize(
    "path",
    [
        "/voila/tree",
        "/lessons/",
        "/api/kernels",
        "/api/contents",
        "/voila/api/contents/",
        "/voila/files/home.ipynb",
        "/log.sqlite",
        "/host-key",
        "/assets/../app.py",
    ],
)
def test_no_listing_or_file_is_served(kit, path):
    assert asyncio.run(Client(kit.url).fetch(path)).code == 404


def test_a_stored_notebook_shows_its_saved_results_and_runs_nothing(kit):
    async def fetch():
        host = Client(kit.url)
        await host.fetch(f"/?key={kit.key}")
        return (await host.fetch("/host/what-bots-found")).body.decode()

    before, page = kit.kernels(), asyncio.run(fetch())
    saved = nbformat.read(library.shipped() / "host/what-bots-found.ipynb", 4)
    assert page.count("<table") == sum(len(cell.get("outputs", ())) for cell in saved.cells) > 0
    assert set(kit.kernels()) <= set(before)


def test_the_key_is_exchanged_for_a_cookie(kit):
    async def visit():
        host = Client(kit.url)
        response = await host.fetch(f"/?key={kit.key}")
        assert (response.code, response.headers["Location"]) == (302, "/")
        assert "HttpOnly" in response.headers.get_list("Set-Cookie")[-1]
        assert (await host.fetch(f"//example.test/?key={kit.key}")).headers["Location"][:2] != "//"
        await host.open("/rooms")
        assert "Make a room" in host.html
        await host.leave()

    asyncio.run(visit())


@pytest.mark.parametrize(
    ("path", "key", "answer"),
    [("/play/liars", "add_bots:1", "<b>3</b>"), ("/host/data", "stale", "Choose files")],
    ids=["light", "real"],
)
def test_a_kernel_serves_only_its_own_browser_and_runs_no_code(kit, tmp_path, path, key, answer):
    async def visit():
        owner, other = Client(kit.url), Client(kit.url)
        for client in (owner, other):
            await client.fetch(f"/?key={kit.key}")
            await client.open(path)
        with pytest.raises(HTTPClientError, match="403"):
            await other.connect(owner.kernel)
        other.kernel, own = owner.kernel, other.kernel
        await other.leave()
        owner.write(
            "execute_request", {"code": f"open({str(tmp_path / 'ran')!r}, 'w')", "silent": True}
        )
        await owner.press(key)
        assert answer in owner.html
        assert own != owner.kernel
        await owner.leave()

    asyncio.run(visit())
    assert not (tmp_path / "ran").exists()


def test_a_real_kernels_download_arrives(tmp_path):
    code = """
import IPython, widgets
from widgets.core.panel import Download
from widgets.lessons.picker import Picker
def deal(self):
    return Download("hand.txt", b"Five cards")
Picker.deal = deal
widgets.hand_picker()
"""
    add_lesson(tmp_path / "notebooks", code)

    async def visit(kit):
        client = Client(kit.url)
        await client.fetch("/")
        await client.open("/lessons/mine")
        await client.press("deal")
        await client.leave()
        return client.files

    with Kit(tmp_path / "data", "--notebooks", tmp_path / "notebooks") as kit:
        assert asyncio.run(visit(kit)) == [b"Five cards"]


def test_too_many_pages_get_a_polite_one_and_previews_take_no_place(kit):
    async def visit():
        tabs = [Client(kit.url) for _ in range(9)]
        assert {(await tabs[0].fetch("/")).code for _ in range(20)} == {200}
        for tab in tabs:
            tab.cookies = tabs[0].cookies
        for tab in tabs[:8]:
            await tab.open("/")
        response = await tabs[8].fetch("/")
        assert (response.code, b"full just now" in response.body) == (503, True)
        assert (await Client(kit.url).fetch("/")).code == 200
        await tabs[0].leave(beacon=False)
        await tabs[8].open("/")  # in place of the page that was lost
        for tab in tabs[1:]:
            await tab.leave()

    asyncio.run(visit())


def test_requests_past_the_limit_wait_their_turn(kit):
    silent = [socket.create_connection(("127.0.0.1", kit.port)) for _ in range(MOST_REQUESTS)]
    with socket.create_connection(("127.0.0.1", kit.port), timeout=60) as late:
        late.sendall(b"GET /assets/icon.svg HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        assert b"Connection: close" in late.recv(1000)
        assert select.select(silent, [], [], 0)[0], "it was served before any place was free"
    for each in silent:
        each.close()


def test_pages_and_requests_together_fit_the_sockets_of_windows(monkeypatch):
    def has_room(light, real, is_host):
        return limits.has_room("new", Counter(range(light)), Counter(range(real)), is_host=is_host)

    monkeypatch.setattr(limits, "MOST_PAGE_SOCKETS", limits.PAGE_SOCKETS_ON_WINDOWS)
    for light, real in product(range(MOST_REQUESTS), range(40)):
        if has_room(light, real, is_host=True):
            assert light + 12 * (real + 1) + MOST_REQUESTS < 505
        if has_room(light, real, is_host=False):
            assert has_room(light + 6, real + 3, is_host=True)
    assert has_room(140, 5, is_host=False)


def test_the_host_has_a_place_when_guests_have_taken_all_of_theirs(tmp_path):
    async def visit(kit):
        guests, host = [Client(kit.url) for _ in range(MOST_PAGES)], Client(kit.url)
        await asyncio.gather(*(guest.open("/") for guest in guests))
        assert (await host.fetch("/")).code == 503
        await host.fetch(f"/?key={kit.key}")
        await host.open("/rooms")
        assert "Make a room" in host.html

    with Kit(tmp_path) as kit:
        asyncio.run(visit(kit))


def add_lesson(folder, code):
    write_notebook(folder, "lessons/mine", code)


def test_kernels_end_with_their_page_and_with_the_server(tmp_path):
    command = patched("from blufflab.server import limits\nlimits.RECONNECTION_SECONDS = 0")

    async def visit(kit):
        client = Client(kit.url)
        await client.fetch(f"/?key={kit.key}")
        for beacon in (True, False):
            await client.open("/host/data")
            [kernel] = kit.kernels()
            await client.leave(beacon)
            await asyncio.to_thread(until, lambda kernel=kernel: is_gone(kernel))
            await client.open("/play/liars")
            assert kit.kernels() == []
            with_the_page = threads(kit)
            await client.leave(beacon)
            await asyncio.to_thread(until, lambda had=with_the_page: had - threads(kit))
        await client.open("/host/data")
        left = kit.descendants()
        kit.process.send_signal(signal.SIGINT)
        assert await asyncio.to_thread(kit.process.wait, 60) == 0
        assert all(map(is_gone, left))

    with Kit(tmp_path, command=command) as kit:
        asyncio.run(visit(kit))


def threads(kit):
    """Those of light pages. The dashboards' process starts others of its own as it warms."""
    workers = [each for each in kit.workers() if "analysis" not in each.cmdline()]
    return {thread.id for worker in workers for thread in worker.threads()}


def test_a_kernel_that_dies_while_starting_frees_its_place_and_little_is_printed(tmp_path, capfd):
    command = patched("from blufflab.server import limits\nlimits.MOST_PAGES = 1")
    add_lesson(tmp_path / "notebooks", "import IPython, os\nos._exit(1)")

    async def visit(kit):
        client = Client(kit.url)
        assert b"My lesson" in (await client.fetch("/lessons/mine")).body  # as a preview does
        assert kit.kernels() == []
        assert b"stopped while it was opening" in (await client.fetch("/lessons/mine")).body
        opening = asyncio.create_task(client.fetch("/lessons/mine"))
        [kernel] = await asyncio.to_thread(until, kit.kernels)
        kernel.kill()
        assert b"stopped while it was opening" in (await opening).body
        await client.open("/play/liars")
        with pytest.raises(HTTPClientError, match="403"):
            await Client(kit.url).connect(client.kernel)

    with Kit(tmp_path / "data", "--notebooks", tmp_path / "notebooks", command=command) as kit:
        asyncio.run(visit(kit))
    lines = capfd.readouterr().err.splitlines()
    assert [line.split()[0] for line in lines] == ["The", "The", "Refused"], lines


NO_ANSWER = """
from jupyter_client import AsyncKernelClient
from blufflab.server import limits
async def time_out(self, timeout):
    raise RuntimeError("Kernel didn't respond in 60 seconds")
AsyncKernelClient.wait_for_ready = time_out
limits.MOST_PAGES = 1
"""
# The end comes in the same turn of the loop as the top of the page and the client's start.
ENDED_AT_ONCE = """
from jupyter_client.channels import HBChannel
from blufflab.server import kernels, limits
watch, run = kernels._Lease.watch, HBChannel.run
kernels._Lease.watch = lambda self, *both: (watch(self, *both), self.give_up())
HBChannel.run = lambda self: (self._exit.wait(), run(self))
limits.MOST_PAGES = 1
"""


@pytest.mark.parametrize("fault", [NO_ANSWER, ENDED_AT_ONCE], ids=["silent", "ended at once"])
def test_a_kernel_that_never_answers_frees_its_place(tmp_path, capfd, fault):
    command = patched(fault)

    async def visit(kit):
        client = Client(kit.url)
        await client.fetch(f"/?key={kit.key}")
        assert b"stopped while it was opening" in (await client.fetch("/host/data")).body
        await client.open("/play/liars")

    with Kit(tmp_path, command=command) as kit:
        asyncio.run(visit(kit))
        assert kit.kernels() == []
    assert "ZMQError" not in capfd.readouterr().err


STUCK_WORKER = """
import threading
from blufflab.server.light import worker
from widgets.lessons.picker import Picker
Picker.deal = lambda self: threading.Event().wait()
Picker.deal.__name__ = "deal"
worker.main()
"""


def test_a_stuck_page_stalls_no_other_in_its_process_and_none_hears_another(tmp_path):
    command = patched(
        "import sys\nfrom blufflab.server.light import process\n"
        f"process.COMMAND = sys.executable, '-c', {STUCK_WORKER!r}"
    )
    add_lesson(tmp_path / "notebooks", "import widgets\nwidgets.hand_picker()")

    async def visit(kit):
        stuck, busy, idle = clients = [Client(kit.url) for _ in range(3)]
        for client in clients:
            await client.open("/lessons/mine")
        stuck.tell({"press": "deal", "fields": {}, "id": 1})
        for junk in ("[", "[]", '{"content": {"comm_id": "cell-9", "data": 3}}', "\0"):
            busy._socket.write_message(junk, binary=junk == "\0")
        await busy.press("toggle:As")
        await idle.press("show_suit:0")
        assert ("Pick 4 more" in busy.html, "Pick five" in idle.html) == (True, True)

    with Kit(tmp_path / "data", "--notebooks", tmp_path / "notebooks", command=command) as kit:
        asyncio.run(visit(kit))


def test_printed_text_and_tracebacks_stay_in_the_kernel(tmp_path):
    code = """
import ipywidgets
button = ipywidgets.Button()
def click(_):
    print("secret", flush=True)
    button.description = "clicked"
button.on_click(lambda _: 1 / 0)
button.on_click(click)
button
"""
    add_lesson(tmp_path / "notebooks", code)

    async def visit(kit):
        client = Client(kit.url)
        await client.fetch("/")
        await client.open("/lessons/mine")
        client.tell({"event": "click"})
        await client.until(lambda: client.state["description"] == "clicked")
        await client.leave()
        return set(client.messages)

    with Kit(tmp_path / "data", "--notebooks", tmp_path / "notebooks") as kit:
        assert asyncio.run(visit(kit)) <= {"status", "comm_msg", "comm_open"}
