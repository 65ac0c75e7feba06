import asyncio
import signal
import sys

import nbformat
import pytest
from tornado.httpclient import HTTPClientError

from blufflab import library, policy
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
    assert "host/dashboard" in HOST_PAGES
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


def test_a_kernel_serves_only_its_own_browser_and_runs_no_code_for_it(kit, tmp_path):
    async def visit():
        owner, other = Client(kit.url), Client(kit.url)
        await owner.open("/play/liars")
        await other.open("/play/liars")
        with pytest.raises(HTTPClientError, match="403"):
            await other.connect(owner.kernel)
        other.kernel, own = owner.kernel, other.kernel
        await other.leave()
        owner.write(
            "execute_request", {"code": f"open({str(tmp_path / 'ran')!r}, 'w')", "silent": True}
        )
        await owner.press("add_bots:1")
        assert "<b>3</b>" in owner.html
        assert own != owner.kernel
        await owner.leave()

    asyncio.run(visit())
    assert not (tmp_path / "ran").exists()


def test_too_many_pages_get_a_polite_one(kit):
    async def visit():
        greedy = Client(kit.url)
        responses = [await greedy.fetch("/") for _ in range(9)]
        assert [response.code for response in responses] == [200] * 8 + [503]
        assert b"full just now" in responses[-1].body
        assert (await Client(kit.url).fetch("/")).code == 200

    asyncio.run(visit())


IMPATIENT = """
from blufflab.server import kernels
kernels.RECONNECTION_SECONDS = 0
from blufflab.cli import main
main()
"""


@pytest.mark.parametrize("no_fork", ["", "1"], ids=["forked", "started normally"])
def test_kernels_end_with_their_page_and_with_the_server(tmp_path, no_fork):
    env, command = {"BLUFFLAB_NO_FORK": no_fork}, (sys.executable, "-c", IMPATIENT)

    async def visit(kit):
        client = Client(kit.url)
        for beacon in (True, False):
            await client.open("/play/liars")
            [kernel] = kit.kernels()
            assert ("blufflab.server.nursery" in kernel.cmdline()) == (
                not no_fork and sys.platform == "linux"
            )
            await client.leave(beacon)
            await asyncio.to_thread(until, lambda kernel=kernel: is_gone(kernel))
        await client.open("/play/liars")
        left = kit.descendants()
        kit.process.send_signal(signal.SIGINT)
        assert await asyncio.to_thread(kit.process.wait, 60) == 0
        assert all(map(is_gone, left))

    with Kit(tmp_path, env=env, command=command) as kit:
        asyncio.run(visit(kit))


def test_printed_text_and_tracebacks_stay_in_the_kernel(tmp_path):
    library.copy_to(tmp_path / "notebooks")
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
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    nbformat.write(notebook, tmp_path / "notebooks" / "lessons" / "mine.ipynb")

    async def visit(kit):
        client = Client(kit.url)
        await client.open("/lessons/mine")
        client.tell({"event": "click"})
        await client.until(lambda: client.state["description"] == "clicked")
        await client.leave()
        return set(client.messages)

    with Kit(tmp_path / "data", "--notebooks", tmp_path / "notebooks") as kit:
        assert asyncio.run(visit(kit)) <= {"status", "comm_msg", "comm_open"}
