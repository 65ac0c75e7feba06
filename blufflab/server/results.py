"""The results without names, for whoever has the link. It is one still page, with no kernel."""

import asyncio

from blufflab import library
from sessions.store.log import Log
from widgets.core.isolation import in_new_python

ROUTE = "/results"
_MOST_SECONDS = 120


class SharedResults:
    """Writes the page when it is asked for, once at a time, and keeps it until the log changes."""

    def __init__(self, log: Log) -> None:
        self._log, self._turn = log, asyncio.Lock()
        self._kept: tuple[object, bytes] = (None, b"")

    async def page(self) -> bytes:
        as_of = self._log.database.version()
        async with self._turn:
            if self._kept[0] not in (as_of, now := self._log.database.version()):
                self._kept = now, await asyncio.to_thread(self._write)
            return self._kept[1]

    def _write(self) -> bytes:
        writer = "widgets.dashboards.report:nameless_report"
        arguments = self._log.folder, library.kits_dashboards()
        [page] = in_new_python(writer, *arguments, seconds=_MOST_SECONDS)
        return bytes(page)
