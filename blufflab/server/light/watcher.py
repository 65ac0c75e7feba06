"""One thread watches the log for all the pages of a process, and wakes those that it concerns."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from blufflab.server.light.kernel import LightKernel
from sessions.store.database import StorageError
from sessions.store.log import Log

_LOOK_SECONDS = 0.125
"""Only light kernels say when they write, so for others the log is asked this often."""
_SWEEP_SECONDS = 0.45
"""After any write at all, each page has a look within about this long."""
_MOST_SWEPT_A_SECOND = 40


@dataclass
class _Watched:
    kernel: LightKernel
    woken_at: float = 0.0
    version: object = None


class Watcher:
    def __init__(self) -> None:
        self._watched: dict[str, _Watched] = {}
        self._version: object = None
        self._hurry = threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def add(self, name: str, kernel: LightKernel) -> None:
        self._watched[name] = _Watched(kernel)
        self.look_now()

    def remove(self, name: str) -> None:
        del self._watched[name]

    def look_now(self) -> None:
        self._hurry.set()

    @cached_property
    def _log(self) -> Log:
        """Opened at the first look, so that a damaged log stops no page from saying so."""
        return Log()

    def _run(self) -> None:
        while True:
            self._hurry.wait(_LOOK_SECONDS if self._watched else None)
            self._hurry.clear()
            with suppress(StorageError):  # a page that meets the fault says so
                self._look(list(self._watched.values()))

    def _look(self, pages: list[_Watched]) -> None:
        now, version = time.monotonic(), self._log.database.version()
        moved = self._moved([page.kernel for page in pages]) if version != self._version else set()
        self._version = version
        sweep = max(_SWEEP_SECONDS, len(pages) / _MOST_SWEPT_A_SECOND)
        for page in pages:
            rested = now - page.woken_at
            on_beat = rested > page.kernel.beat
            behind = page.version != version and rested > sweep
            if on_beat or behind or page.kernel in moved:
                page.woken_at, page.version = now, version
                page.kernel.wake()

    def _moved(self, kernels: list[LightKernel]) -> set[LightKernel]:
        """Those with a stream that has moved on. Each is told once, as it may not read it again."""
        known = {kernel: kernel.heads.copy() for kernel in kernels}
        heads = self._log.heads({stream for each in known.values() for stream in each})
        moved = set()
        for kernel, each in known.items():
            if news := {s: heads[s] for s, head in each.items() if heads.get(s, 0) > head}:
                kernel.heads |= news
                moved.add(kernel)
        return moved
