"""The host's own notebooks as light pages: what they show, and what their faults cannot reach."""

import asyncio

import pytest

from blufflab.menu import link_to
from blufflab.server.light.crashes import MOST_CRASHES
from tests.blufflab.support import patched, tagged, write_notebook
from tests.clients import Client
from tests.serving import Kit, until

pytestmark = pytest.mark.slow
IMPATIENT = """
from blufflab.server import limits
from blufflab.server.light import lanes
limits.REAP_SECONDS, lanes.STUCK_SECONDS, lanes.MOST_BYTES = 0.1, 1, 250_000_000
"""
PROCESS = "import os, sys\nprint(os.getpid(), 'pandas' in sys.modules)"


@pytest.fixture(scope="module")
def notebooks(tmp_path_factory):
    write_notebook(folder := tmp_path_factory.mktemp("notebooks"), "lessons/mine")
    return folder


@pytest.fixture(scope="module")
def kit(tmp_path_factory, notebooks):
    data = tmp_path_factory.mktemp("data")
    with Kit(data, "--notebooks", notebooks, command=patched(IMPATIENT)) as running:
        yield running


async def as_host(kit):
    host = Client(kit.url)
    await host.fetch(f"/?key={kit.key}")
    return host


def is_reaped(process):
    """Until the server has noticed that it is dead, a new page may still be given to it."""
    return not process.is_running()


async def printed_by(client, path, cells=1):
    await client.load(path)
    await client.run_cells(cells)
    await client.leave()
    return client.printed


def test_cells_run_afresh_for_each_visitor_and_only_the_host_reads_an_error(kit, notebooks):
    write_notebook(
        notebooks,
        "lessons/counting",
        tagged("visits = globals().get('visits', 0) + 1\nprint('hidden')", "lab-only"),
        "print(open('words.txt').read(), visits)",
        "int('the answer')",
        "input()",
        "import widgets\nn = 2\nwidgets.ladder(n)",
    )
    (notebooks / "lessons" / "words.txt").write_text("Visit")

    async def visit():
        clients = [Client(kit.url), Client(kit.url), await as_host(kit)]
        await asyncio.gather(*(each.open("/lessons/counting") for each in clients))
        for client in clients:
            await client.run_cells(5)  # as after a reconnection
            assert client.printed.count("Visit 1") == 1
            assert "hidden" not in client.printed
            assert "five of a kind" in client.html.lower()
            await client.leave()
        assert ["the answer" in each.printed for each in clients] == [False, False, True]

    asyncio.run(visit())
    assert kit.kernels() == []


def test_only_the_host_reads_an_error_from_a_real_kernel_too(kit, notebooks):
    warn = "import sys, threading\nprint('the ' + 'warning', file=sys.stderr)"
    write_notebook(notebooks, "lessons/real", warn, "int('the ' + 'answer')")

    async def visit():
        guest, host = Client(kit.url), await as_host(kit)
        await guest.fetch("/")  # for its cookie
        return [(await each.fetch("/lessons/real")).body.decode() for each in (guest, host)]

    for_guest, for_host = asyncio.run(visit())
    assert "This part cannot be shown" in for_guest
    assert "the answer" not in for_guest
    assert "the answer" in for_host
    assert "the warning" not in for_guest + for_host


def test_a_damaged_notebook_with_any_name_is_reached_by_its_link_and_says_so(kit, notebooks):
    (notebooks / "lessons" / "¿Qué? #2.ipynb").write_text("{")

    async def visit():
        return await printed_by(await as_host(kit), link_to("lessons/¿Qué? #2", "/"))

    assert "¿Qué? #2.ipynb cannot be read as a notebook" in asyncio.run(visit())


def test_a_notebook_that_keeps_crashing_says_so_in_place_of_reloading_for_ever(kit, notebooks):
    write_notebook(notebooks, "lessons/crashing", "import os\nprint(os.getpid())", "os._exit(1)")

    async def visit():
        for _ in range(MOST_CRASHES):
            host = await as_host(kit)
            await host.load("/lessons/crashing")
            await host.run_cells(1)
            [process] = [each for each in kit.workers() if f">{each.pid}\n" in host.printed]
            host.ask_for_cell(1)
            await asyncio.to_thread(until, lambda process=process: is_reaped(process))
        assert "keeps crashing" in await printed_by(await as_host(kit), "/lessons/crashing", 2)
        write_notebook(notebooks, "lessons/crashing", "print('Mended')")
        assert "Mended" in await printed_by(Client(kit.url), "/lessons/crashing")

    asyncio.run(visit())


def test_an_own_lesson_has_the_courses_menu_and_is_in_no_other_pages(kit, notebooks):
    write_notebook(notebooks, "lessons/draft")

    async def body_of(path):
        return (await Client(kit.url).fetch(path)).body

    assert b'href="/lessons/2-who-wins"' in asyncio.run(body_of("/lessons/draft"))
    assert b"lessons/draft" not in asyncio.run(body_of("/lessons/course"))


@pytest.mark.parametrize(
    "fault",
    ["while True: pass", "9 ** 9 ** 9", "import os\nos._exit(1)", "much = b'1' * 300_000_000"],
    ids=["loop", "holds the interpreter", "crash", "memory"],
)
def test_a_wrong_notebook_takes_down_no_game_and_works_once_it_is_mended(kit, notebooks, fault):
    write_notebook(notebooks, "lessons/wrong", "import os\nprint(os.getpid())", fault)

    async def visit():
        player, student = Client(kit.url), Client(kit.url)
        await player.open("/play/liars")
        await student.load("/lessons/wrong")
        await student.run_cells(1)
        [process] = [each for each in kit.workers() if f">{each.pid}\n" in student.printed]
        student.ask_for_cell(1)
        await player.press("add_bots:1")
        await student.leave()
        await asyncio.to_thread(until, lambda: is_reaped(process))
        await player.press("start", bot="gentle", points="5", jokers="2")
        assert "bl-game" in player.html
        await player.leave()
        write_notebook(notebooks, "lessons/wrong", "print('Mended')")
        assert "Mended" in await printed_by(student, "/lessons/wrong")

    asyncio.run(visit())


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("import pandas\npandas.Series([1]).hist()", "it uses Matplotlib"),
        ("import widgets\nwidgets.ladder().layout.width = '9em'", "it uses ipywidgets"),
    ],
)
def test_a_page_that_turns_out_to_need_jupyter_gets_it_and_the_host_is_told(
    kit, notebooks, source, why
):
    write_notebook(notebooks, "lessons/heavy", source)

    async def visit():
        guest = Client(kit.url)
        await guest.load("/lessons/heavy")
        guest.ask_for_cell(0)
        await guest.until_cut_off()
        assert guest.outputs == {}
        for client, is_told in ((guest, False), (await as_host(kit), True)):
            page = await client.load("/lessons/heavy")
            assert not client.kernel.startswith("light-")
            assert (why in page, "bl-wrong" in page) == (is_told, False)
            await client.leave()

    asyncio.run(visit())


def test_processes_start_when_needed_and_dashboards_find_theirs_warm(tmp_path):
    for name in ("one", "two"):
        write_notebook(tmp_path / "notebooks", f"dashboards/{name}", f"{PROCESS}  # {name}")

    async def visit(kit):
        host = await as_host(kit)
        assert len(kit.workers()) == 1
        await host.open("/board")
        await host.leave()
        before = kit.workers()
        assert len(before) == 2
        await host.open("/playtests")
        warmed = [each.pid for each in kit.workers() if each not in before]
        await host.leave()
        one, two = [await printed_by(host, f"/dashboards/{name}") for name in ("one", "two")]
        assert one == two
        assert any(f">{pid} True" in one for pid in warmed)

    with Kit(tmp_path / "data", "--notebooks", tmp_path / "notebooks") as kit:
        asyncio.run(visit(kit))


def test_a_crowd_gets_another_process_which_ends_once_it_has_left(tmp_path):
    few = "lanes.PAGES_PER_PROCESS, lanes.MOST_FOR_GUESTS, lanes.IDLE_SECONDS = 2, 2, 3"

    async def visit(kit):
        guests, counts = [Client(kit.url) for _ in range(3)], []
        for guest in guests:
            await guest.open("/")
            counts.append(len(kit.workers()))
        assert counts == [1, 1, 2]
        for guest in guests:
            await guest.leave()

    with Kit(tmp_path, command=patched(IMPATIENT + few)) as kit:
        [first] = kit.workers()
        asyncio.run(visit(kit))
        until(lambda: kit.workers() == [first])
