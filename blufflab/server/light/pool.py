"""The light kernels that are open: whose each is, and which process it is in."""

import asyncio
import os
import sys
import time
import uuid
from collections import Counter
from dataclasses import dataclass
from typing import Any, Protocol

from blufflab.server import limits
from blufflab.server.light.placing import Placed
from blufflab.server.light.process import Process
from blufflab.server.visit import Visit

_MOST_PROCESSES = 4
_MOST_PROMISED = 2000


class Browser(Protocol):
    def post(self, model: str, data: dict[str, Any], buffers: list[bytes]) -> None: ...
    def close(self) -> None: ...


@dataclass
class _Page:
    visit: Visit
    placed: dict[str, Placed]
    expires: float
    process: Process | None = None
    browser: Browser | None = None


class Pool:
    """A kernel starts only when its page connects, so a link's preview costs nothing."""

    def __init__(self) -> None:
        self._promised: dict[str, _Page] = {}
        self._open: dict[str, _Page] = {}
        self._processes: dict[int, Process] = {}
        self._for_students = range(min(os.cpu_count() or 1, _MOST_PROCESSES))

    async def warm_up(self) -> None:
        starting = [self._process(number) for number in range(len(self._for_students) + 1)]
        await asyncio.gather(*(each.settled.wait() for each in starting))
        if any(each.has_ended for each in starting):
            raise ValueError("Bluff Lab could not start its pages; the lines above say why.")

    def promise(self, visit: Visit, placed: dict[str, Placed]) -> str:
        """The id of the kernel that will start when this visit's page connects."""
        if len(self._promised) >= _MOST_PROMISED:
            del self._promised[next(iter(self._promised))]
        name = f"light-{uuid.uuid4()}"
        expires = time.monotonic() + limits.FIRST_CONNECTION_SECONDS
        self._promised[name] = _Page(visit, placed, expires)
        return name

    def __contains__(self, name: str) -> bool:
        return name in self._open

    def owner_of(self, name: str) -> str | None:
        page = self._open.get(name) or self._promised.get(name)
        return page.visit.device if page else None

    def pages_by_device(self) -> Counter[str]:
        return Counter(page.visit.device for page in self._open.values())

    def connect(self, name: str, browser: Browser) -> None:
        if name in self._promised:
            page = self._open[name] = self._promised.pop(name)
            page.process = self._process_for(page.visit)
            page.process.order("start", name, page.visit, page.placed)
        page = self._open[name]
        former, page.browser = page.browser, browser
        if former:
            former.close()

    def disconnect(self, name: str, browser: Browser, *, for_good: bool) -> None:
        if (page := self._open.get(name)) and page.browser is browser:
            page.browser, page.expires = None, time.monotonic() + limits.RECONNECTION_SECONDS
            if for_good:
                self.discard(name)

    def tell(self, name: str, model: str, data: object, buffers: list[bytes]) -> None:
        if (page := self._open.get(name)) and page.process:
            page.process.order("tell", name, model, data, buffers)

    def discard(self, name: str) -> None:
        self._promised.pop(name, None)
        if (page := self._open.pop(name, None)) and page.process:
            page.process.order("end", name)
            if page.browser:
                page.browser.close()

    def reap(self, device: str | None = None) -> None:
        """End the pages that have long had no browser, and any of ``device`` that has none now."""
        for name, page in list(self._open.items()):
            if not page.browser and (
                page.visit.device == device or page.expires < time.monotonic()
            ):
                self.discard(name)
        self._promised = {n: p for n, p in self._promised.items() if p.expires > time.monotonic()}

    def stop(self) -> None:
        for process in self._processes.values():
            process.stop()

    def _process_for(self, visit: Visit) -> Process:
        """The host has one to themselves, so that a busy class and its teacher never compete."""
        if visit.is_host:
            return self._process(len(self._for_students))
        load = Counter(page.process for page in self._open.values())
        return min(map(self._process, self._for_students), key=lambda process: load[process])

    def _process(self, number: int) -> Process:
        if number not in self._processes or self._processes[number].has_ended:
            self._processes[number] = Process(self._post, self._spread, self._lose)
        return self._processes[number]

    def _post(self, name: str, *message: Any) -> None:
        if (page := self._open.get(name)) and page.browser:
            page.browser.post(*message)

    def _spread(self, writer: Process) -> None:
        for process in self._processes.values():
            if process is not writer:
                process.order("look")

    def _lose(self, process: Process) -> None:
        lost = [name for name, page in self._open.items() if page.process is process]
        print(f"A process ended, and its {len(lost)} pages will reopen.", file=sys.stderr)
        for name in lost:
            self.discard(name)
