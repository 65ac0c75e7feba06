"""The light kernels that are open: whose each is, and which process it is in."""

import sys
import time
import uuid
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from blufflab.server import limits
from blufflab.server.light.crashes import Crashes
from blufflab.server.light.lanes import Lanes
from blufflab.server.light.process import Process
from blufflab.server.light.script import Script
from blufflab.server.visit import Visit

_MOST_RESERVED = 2000


class Browser(Protocol):
    def post(self, model: str, data: dict[str, Any], buffers: list[bytes]) -> None: ...
    def close(self) -> None: ...


@dataclass
class _Page:
    visit: Visit
    script: Script
    expires: float
    process: Process | None = None
    browser: Browser | None = None


class Pool:
    """A kernel starts only when its page connects, so a link's preview costs no page."""

    def __init__(self, give_real_kernel: Callable[[str, str], None]) -> None:
        """``give_real_kernel`` is told of a notebook that has turned out to need one, and why."""
        self.lanes = Lanes(self._hear)
        self._give_real_kernel = give_real_kernel
        self._crashes = Crashes()
        self._reserved: dict[str, _Page] = {}
        self._open: dict[str, _Page] = {}

    def reserve(self, visit: Visit, script: Script) -> str:
        """The id of the kernel that will start when this visit's page connects."""
        if len(self._reserved) >= _MOST_RESERVED:
            del self._reserved[next(iter(self._reserved))]
        name = f"light-{uuid.uuid4()}"
        expires = time.monotonic() + limits.FIRST_CONNECTION_SECONDS
        self._reserved[name] = _Page(visit, script, expires)
        self.lanes.warm(script.lane)  # while the browser fetches its scripts
        return name

    def __contains__(self, name: str) -> bool:
        return name in self._open

    def owner_of(self, name: str) -> str | None:
        page = self._open.get(name) or self._reserved.get(name)
        return page.visit.device if page else None

    def pages_by_device(self) -> Counter[str]:
        return Counter(page.visit.device for page in self._open.values())

    def connect(self, name: str, browser: Browser) -> None:
        if name in self._reserved:
            page = self._open[name] = self._reserved.pop(name)
            page.process = self.lanes.process_for(page.script.lane)
            page.process.start_page(name, page.visit, self._crashes.cells_to_run(page.script))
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
        self._reserved.pop(name, None)
        if (page := self._open.pop(name, None)) and page.process:
            page.process.end_page(name)
            if page.browser:
                page.browser.close()

    def reap(self, device: str | None = None) -> None:
        """End the pages that have long had no browser, and any of ``device`` that has none now."""
        now = time.monotonic()
        for name, page in list(self._open.items()):
            if not page.browser and (page.visit.device == device or page.expires < now):
                self.discard(name)
        self._reserved = {name: page for name, page in self._reserved.items() if page.expires > now}
        self.lanes.reap(host_is_here=any(page.visit.is_host for page in self._open.values()))

    def _hear(self, process: Process, message: tuple[Any, ...]) -> None:
        match message:
            case "post", name, *posted if (page := self._open.get(name)) and page.browser:
                page.browser.post(*posted)
            case "needs a real kernel", name, why if name in self._open:
                self._give_real_kernel(self._open[name].visit.notebook, why)
                self.discard(name)  # so that it reloads
            case ("wrote",):
                self.lanes.tell_all_but(process, "look")
            case ("lost",):
                told = f"The process of {process.lane.title} ended. Its open pages will reopen."
                print(told, file=sys.stderr)
                self._crashes.note(self._open[name].script for name in process.pages)
                for name in list(process.pages):
                    self.discard(name)
