"""The server's end of a process of light kernels.

Threads serve its pipes, because the event loop that Jupyter needs on Windows cannot.
"""

import asyncio
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, cast

COMMAND = (sys.executable, "-P", "-m", "blufflab.server.light.worker")


class Process:
    def __init__(
        self,
        on_post: Callable[..., None],
        on_write: Callable[["Process"], None],
        on_end: Callable[["Process"], None],
    ) -> None:
        self.settled = asyncio.Event()
        """Set once it is ready, or has ended."""
        self.has_ended = False
        self._on_post, self._on_write, self._on_end = on_post, on_write, on_end
        self._loop = asyncio.get_running_loop()
        self._child = subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._orders = cast(IO[bytes], self._child.stdin)
        self._writer = ThreadPoolExecutor(1)
        threading.Thread(target=self._read, daemon=True).start()

    def order(self, *order: object) -> None:
        if not self.has_ended:
            self._writer.submit(self._write, pickle.dumps(order))

    def stop(self) -> None:
        self.has_ended = True
        self._child.kill()
        self._child.wait()
        self._writer.shutdown(wait=False, cancel_futures=True)
        with suppress(OSError):
            self._orders.close()

    def _write(self, order: bytes) -> None:
        with suppress(OSError, ValueError):  # it has ended, and the reader says so
            self._orders.write(order)
            self._orders.flush()

    def _read(self) -> None:
        call = self._loop.call_soon_threadsafe
        with cast(IO[bytes], self._child.stdout) as answers, suppress(RuntimeError):  # no loop now
            with suppress(EOFError, pickle.UnpicklingError):
                pickle.load(answers)
                call(self.settled.set)
                while True:
                    if message := pickle.load(answers):
                        call(self._on_post, *message)
                    else:
                        call(self._on_write, self)
            call(self._ended)

    def _ended(self) -> None:
        self.settled.set()
        if not self.has_ended:
            self.stop()
            self._on_end(self)
