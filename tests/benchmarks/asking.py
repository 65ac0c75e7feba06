"""A question put to a whole class: python -m tests.benchmarks.asking [CLIENTS]

Everything runs on loopback. A delay runs from the teacher's tap until the last student's page has
been sent the question, or the reveal. Students have lesson 1 open, with a game under way.
"""

import asyncio
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil

from sessions.rooms.room import Room
from sessions.session import Session
from sessions.store.log import Log
from tests.clients import Client
from tests.serving import Kit

QUESTIONS = 20


async def student(kit, code):
    client = Client(kit.url)
    await client.open(f"/join?code={code}")
    await client.until(lambda: "You are" in client.html)
    await client.leave()
    await client.open("/lessons/1-meet-the-hands")
    for model in client.models[1:]:
        opening = {"method": "custom", "content": {"view": "only", "open": True}}
        client.write("comm_msg", {"comm_id": model, "data": opening})
    await client.press("play:1")
    return client


async def reach(teacher, key, students, is_there):
    async def arrival(client):
        await client.until(lambda: is_there(client.html))
        return time.perf_counter()

    arrivals = asyncio.gather(*map(arrival, students))
    await teacher.press(key)
    return max(await arrivals) - teacher.pressed_at


async def answer(client, rng):
    await asyncio.sleep(rng.uniform(0, 1))
    await client.press(rng.choice([key for key in client.offers() if key.startswith("answer")]))


async def measure(kit, code, count):
    teacher, rng = Client(kit.url), Random(1)
    await teacher.fetch(f"/?key={kit.key}")
    await teacher.open("/board")
    students = [await student(kit, code) for _ in range(count)]
    delays = {"question": [], "reveal": []}
    for _ in range(QUESTIONS):
        await teacher.press("open_asking")
        asked = await reach(teacher, "ask_claim", students, lambda html: "<dialog" in html)
        await asyncio.gather(*(answer(client, rng) for client in students))
        await reach(teacher, "move_on:spread", students, lambda html: "Look up" in html)
        shown = await reach(teacher, "move_on:revealed", students, lambda html: "I held" in html)
        await reach(teacher, "end", students, lambda html: "<dialog" not in html)
        delays["question"].append(1000 * asked)
        delays["reveal"].append(1000 * shown)
    for what, each in delays.items():
        p95 = quantiles(each, n=20)[-1]
        print(f"the {what} on all {count} screens: median {median(each):.0f} ms, p95 {p95:.0f} ms")


def main(count):
    print(f"load average at the start: {psutil.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as data, Kit(data) as kit, Log(Path(data)) as log:
        room = Room.open(Session.open(log, "class", "Benchmark"))
        asyncio.run(measure(kit, room.code, count))


if __name__ == "__main__":
    main(min(int(sys.argv[1]), 140) if sys.argv[1:] else 30)
