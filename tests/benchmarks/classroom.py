"""A class arriving at once, beside stock Voila: python -m tests.benchmarks.classroom [CLIENTS]

Everything runs on loopback and for a bounded time. A wait runs from asking for a page until its
widget's state arrives; scripts are not fetched, for either server. Memory is the PSS of the
server and all its kernels.
"""

import asyncio
import re
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles

import nbformat
import psutil

from sessions.rooms.room import Room
from sessions.rooms.seating import Seating
from sessions.session import Session
from sessions.store.log import Log
from tests.clients import Client
from tests.serving import Kit, plain_voila

ARRIVAL_SECONDS, IDLE_SECONDS, PLAY_SECONDS, RELOADS = 10, 9, 20, 200
USUAL_CLIENTS = 30


def family(pid):
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]


def megabytes(pid):
    total = 0
    for process in family(pid):
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6


async def idle_share(pid):
    """Of one core, while the pages only ping."""

    def used():
        return sum(sum(process.cpu_times()[:2]) for process in family(pid))

    await asyncio.sleep(IDLE_SECONDS / 2)
    before = used()
    await asyncio.sleep(IDLE_SECONDS)
    return (used() - before) / IDLE_SECONDS


async def keep_pinging(client):
    while True:
        await asyncio.sleep(3)  # as page.js does
        client.tell({"ping": client.state.get("revision"), "visible": True})


async def arrive(url, path, count, ready=""):
    """The clients that got in, and everyone's wait. One who never got in waited until it failed."""

    async def one(delay):
        await asyncio.sleep(delay)
        client, began = Client(url), time.perf_counter()
        try:
            await client.open(path, patience=20)  # once its page has come
            await client.until(lambda: ready in client.html)
        except Exception:
            return None, time.perf_counter() - began
        if ready:
            client.pinger = asyncio.create_task(keep_pinging(client))
        return client, time.perf_counter() - began

    rng = Random(1)
    arrivals = (one(rng.uniform(0, ARRIVAL_SECONDS)) for _ in range(count))
    clients, waits = zip(*await asyncio.gather(*arrivals), strict=True)
    return [client for client in clients if client], waits


async def leave(clients):
    for client in clients:
        client.pinger.cancel()
        await client.leave()


def turn_of(client):
    return int(found[1]) if (found := re.search(r'data-turn="(\d+)"', client.html)) else 0


async def play(clients):
    """Each takes about a second a tap. Returns how long each move took to reach all screens."""
    pressed, seen = {}, {}

    async def one(client, rng):
        await client.until(lambda: turn_of(client))
        table = re.search(r'data-key="table ?(\w*)"', client.html)[1] or id(client)
        client.on_update = lambda: seen.setdefault((table, turn_of(client)), {}).setdefault(
            client, time.perf_counter()
        )

        def moves():
            return [key for key in client.offers() if re.match("play|make|pick|next_deal", key)]

        while True:
            await client.until(moves)
            await asyncio.sleep(rng.uniform(0.5, 1.5))
            if keys := moves():
                turn, key = turn_of(client), keys[-1] if rng.random() < 0.3 else keys[0]
                await client.press(key)
                if turn_of(client) > turn:
                    pressed[table, turn + 1] = client.pressed_at

    with suppress(TimeoutError):
        async with asyncio.timeout(PLAY_SECONDS):
            await asyncio.gather(*(one(client, Random(n)) for n, client in enumerate(clients)))
    return [max(seen[move].values()) - at for move, at in pressed.items() if move in seen]


async def measure_stock(folder, count):
    cell = nbformat.v4.new_code_cell("import ipywidgets\nipywidgets.Button(description='Go')")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), folder / "button.ipynb")
    with plain_voila(folder / "button.ipynb") as (url, pid):
        clients, waits = await arrive(url, "/", count)
        result = median(waits), megabytes(pid)
        print(
            f"stock Voila, one button: {len(clients)} in, wait {result[0]:.2f} s, {result[1]:.0f} "
            "MB"
        )
        return result


def p95(delays):
    return f"{1000 * quantiles(delays, n=20)[-1]:.0f} ms at p95 ({len(delays)} moves)"


async def measure_class(name, data, count, stock, begin):
    """On a fresh server, so that first moves count."""
    with Kit(data) as kit, Log(data) as log:
        room, empty = Room.open(Session.open(log, "class", "Benchmark")), megabytes(kit.process.pid)
        path, ready = {
            "a room": (f"/join?code={room.code}", "You are"),
            "/play/liars": ("/play/liars", "Who is playing"),
        }[name]
        clients, waits = await arrive(kit.url, path, count, ready)
        idle = await idle_share(kit.process.pid)
        await begin(room, clients)
        delays, memory = await play(clients), megabytes(kit.process.pid)
        await leave(clients)
    print(
        f"{name}: {len(clients)} in,",
        f"wait {median(waits):.3f} s (1/{stock[0] / median(waits):.0f} of stock),",
        f"{memory:.0f} MB ({memory / stock[1]:.2f}× stock),",
        f"{(memory - empty) / count:.2f} MB a page, idle {idle:.1%} of a core,",
        f"a move on every screen in {p95(delays)}",
    )


async def seat_everyone(room, _):
    room.refresh()
    Seating(room).seat_everyone(room.members)
    Seating(room).start()


async def deal_against_bots(_, clients):
    for client in clients:
        await client.press("start", bot="gentle", points="5", jokers="2")


async def measure_reloads(kit):
    client = Client(kit.url)
    for reloads in (10, RELOADS, RELOADS):
        for _ in range(reloads):
            await client.open("/lessons/1-meet-the-hands")
            await client.leave()
        print(f"after {reloads} more reloads: {megabytes(kit.process.pid):.1f} MB")


def main(count):
    print(f"load average at the start: {psutil.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        stock = asyncio.run(measure_stock(folder, count))
        asyncio.run(measure_class("a room", folder / "room", count, stock, seat_everyone))
        asyncio.run(measure_class("/play/liars", folder / "bots", count, stock, deal_against_bots))
        if count == USUAL_CLIENTS:
            with Kit(folder / "reloads") as kit:
                asyncio.run(measure_reloads(kit))


if __name__ == "__main__":
    main(min(int(sys.argv[1]), 140) if sys.argv[1:] else USUAL_CLIENTS)
