"""A teacher's own lesson beside lesson 1 and Solara: python -m tests.benchmarks.own_lesson

Thirty clients arrive within ten seconds at a fresh server, on loopback. A wait runs from asking for
the page until every cell has run and the first widget's state has arrived. Memory is the PSS of
the server and all its processes. Solara serves one button, to clients that speak its messages.
"""

import asyncio
import json
import os
import socket
import sys
import tempfile
import uuid
from pathlib import Path
from statistics import median

import psutil

from tests.benchmarks.classroom import USUAL_CLIENTS, arrive, leave, megabytes
from tests.blufflab.support import write_notebook
from tests.clients import Client
from tests.serving import Kit, until

OWN_LESSON = [
    "import widgets\n\nUNSEEN = 47\nprint(f'After the draw, {UNSEEN} cards are unseen.')",
    """def outs(rng):
    cards = rng.randint(2, 9)
    prompt = f"{cards} of {UNSEEN} cards help. Your chance?"
    return dict(prompt=prompt, answer=cards / UNSEEN, within=0.005)

widgets.question(outs)""",
    "jokers = 2\nwidgets.ladder(jokers)",
]
ONE_BUTTON = """import solara

@solara.component
def Page():
    solara.Button("Go")
"""


async def measure_lesson(folder, lesson):
    with Kit(folder / lesson, "--notebooks", folder / "notebooks") as kit:
        empty = megabytes(kit.process.pid)
        clients, waits = await arrive(kit.url, f"/lessons/{lesson}", USUAL_CLIENTS, "bl-")
        assert len(clients) == USUAL_CLIENTS
        memory = megabytes(kit.process.pid)
        await leave(clients)
    print(
        f"{lesson}: wait {median(waits):.3f} s (the longest {max(waits):.2f} s), {memory:.0f} MB,",
        f"{(memory - empty) / USUAL_CLIENTS:.2f} MB a page with any process that it started",
    )
    return median(waits), memory


async def open_solara_page(url):
    client, comm = Client(url), uuid.uuid4().hex
    await client.fetch("/")
    client.url += "/jupyter"
    await client.connect(uuid.uuid4())
    client.write("comm_open", {"comm_id": comm, "target_name": "solara.control", "data": {}})
    client.write("comm_msg", {"comm_id": comm, "data": {"method": "run", "args": {"path": "/"}}})
    heard = ""
    while '"finished"' not in heard:
        heard += str(await client._socket.read_message())
    assert json.dumps("Go") in heard
    return client


async def measure_solara(folder):
    (folder / "button.py").write_text(ONE_BUTTON)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = [
        "--production",
        "--no-open",
        "--no-check-version",
        "--host=127.0.0.1",
        f"--port={port}",
    ]
    command = [sys.executable, "-m", "solara", "run", folder / "button.py", *options]
    quiet = {"SOLARA_TELEMETRY_MIXPANEL_ENABLE": "false"}
    with psutil.Popen(command, env=os.environ | quiet, cwd=folder) as server:
        try:
            until(lambda: any(each.status == "LISTEN" for each in server.net_connections()))
            async with asyncio.timeout(120):
                url = f"http://127.0.0.1:{port}"
                clients = [await open_solara_page(url) for _ in range(USUAL_CLIENTS)]
            memory = megabytes(server.pid)
        finally:
            server.kill()
    print(f"Solara: {len(clients)} pages, {memory:.0f} MB")
    return memory


def main():
    print(f"load average at the start: {psutil.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as scratch:
        write_notebook((folder := Path(scratch)) / "notebooks", "lessons/own", *OWN_LESSON)
        first = asyncio.run(measure_lesson(folder, "1-meet-the-hands"))
        own = asyncio.run(measure_lesson(folder, "own"))
        solara = asyncio.run(measure_solara(folder))
    print(f"the own lesson's wait is {own[0] / first[0]:.2f}× that of lesson 1")
    print(f"memory beside Solara: lesson 1 {first[1] / solara:.2f}×, own {own[1] / solara:.2f}×")


if __name__ == "__main__":
    main()
