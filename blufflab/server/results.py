"""The results without names, for whoever has the link. It is one still page, with no kernel."""

import asyncio
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sessions.store.log import Log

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
        with TemporaryDirectory() as folder:
            file = Path(folder, "results.html")
            command = ["report", str(file), "--no-names", "--data", str(self._log.folder)]
            subprocess.run(
                [sys.executable, "-E", "-m", "blufflab", *command],
                cwd=Path(__file__).parents[2],
                stdout=subprocess.DEVNULL,
                timeout=_MOST_SECONDS,
                check=True,
            )
            return file.read_bytes()
