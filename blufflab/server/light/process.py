"""The server's end of a process of light kernels.

Threads serve its pipes, because the event loop that Jupyter needs on Windows cannot.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, cast

import psutil

from blufflab import runner
from blufflab.server.light.script import GUESTS, Lane

COMMAND = (sys.executable, "-P", "-m", "blufflab.server.light.worker")
_ONE_HEAP = {"MALLOC_ARENA_MAX": "1"}
"""On Linux, each page's thread would otherwise keep the memory that its frames had used."""

Hear = Callable[["Process", tuple[Any, ...]], None]
"""Is given each message of a process, and ``("lost",)`` if it ends without being stopped."""


class Process:
    def __init__(self, lane: Lane, hear: Hear) -> None:
        self.lane, self._hear = lane, hear
        self.settled = asyncio.Event()
        """Set once it is ready, or has ended."""
        self.has_ended = False
        self.is_retired = False
        """It takes no more pages."""
        self.pages: set[str] = set()
        self.used_at = time.monotonic()
        self._ending: dict[str, float] = {}
        """When each page that is still running was told to end."""
        self._loop = asyncio.get_running_loop()
        self._child = subprocess.Popen(
            [*COMMAND, *_preparations(lane)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=lane.own_folder,
            env=runner.environment() | (_ONE_HEAP if lane.analyses else {}),
        )
        self._orders = cast(IO[bytes], self._child.stdin)
        self._writer = ThreadPoolExecutor(1)
        threading.Thread(target=self._read, daemon=True).start()

    def start_page(self, name: str, *details: object) -> None:
        self.pages.add(name)
        self.order("start", name, *details)

    def end_page(self, name: str) -> None:
        self.pages.discard(name)
        self._ending[name] = time.monotonic()
        self.order("end", name)

    def longest_ending(self) -> float:
        """For how many seconds a page has run on since it was told to end."""
        return max((time.monotonic() - told for told in self._ending.values()), default=0)

    def bytes_used(self) -> int:
        return sum(_bytes_used_by(each) for each in self._family())

    def order(self, *order: object) -> None:
        if not self.has_ended:
            self._writer.submit(self._write, pickle.dumps(order))

    def kill(self) -> None:
        for each in self._family():
            with suppress(psutil.Error):
                each.kill()

    def stop(self) -> None:
        self.kill()
        self.has_ended = True
        self._child.wait()
        self._writer.shutdown(wait=False, cancel_futures=True)
        with suppress(OSError):
            self._orders.close()

    def _family(self) -> list[psutil.Process]:
        """On Windows, a virtual environment's Python only starts the real one."""
        with suppress(psutil.Error):
            if self._child.poll() is None:
                child = psutil.Process(self._child.pid)
                return [child, *child.children(recursive=True)]
        return []

    def _write(self, order: bytes) -> None:
        with suppress(OSError, ValueError):  # it has ended, and the reader says so
            self._orders.write(order)
            self._orders.flush()

    def _read(self) -> None:
        call = self._loop.call_soon_threadsafe
        with cast(IO[bytes], self._child.stdout) as answers, suppress(RuntimeError):  # no loop now
            with suppress(EOFError, pickle.UnpicklingError):
                while True:
                    call(self._heard, pickle.load(answers))
            call(self._ended)

    def _heard(self, message: tuple[Any, ...]) -> None:
        match message:
            case ("ready",):
                self.settled.set()
            case "ended", name:
                self._ending.pop(name, None)
            case _:
                self._hear(self, message)

    def _ended(self) -> None:
        self.settled.set()
        if not self.has_ended:
            self.stop()
            self._hear(self, ("lost",))


def _preparations(lane: Lane) -> list[str]:
    """What it does before its first page. Only processes that start ahead of need do anything."""
    if lane.analyses:
        return ["analysis"]
    is_lazy = os.environ.get("BLUFFLAB_LAZY")  # for the tests, which start a hundred servers
    return ["games"] if lane == GUESTS and not is_lazy else []


def _bytes_used_by(process: psutil.Process) -> int:
    try:
        return int(process.memory_info().rss)
    except psutil.Error:
        return 0
