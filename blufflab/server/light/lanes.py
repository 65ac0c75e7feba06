"""The processes of light kernels: each starts when it is needed, and ends when it is not."""

import os
import sys
import time

import psutil

from blufflab.server.light.process import Hear, Process
from blufflab.server.light.script import GUESTS, Lane

PAGES_PER_PROCESS = 40
"""A class fits in one. Past that, guests get another, up to one for each core."""
MOST_WHILE_ANOTHER_STARTS = 50
"""Past that, a newcomer waits for the next process. In a fuller one, every move would be slow."""
MOST_FOR_GUESTS = min(os.cpu_count() or 1, 4)
IDLE_SECONDS = 300.0
STUCK_SECONDS = 5.0
"""A page whose code runs on for this long after it was closed is taken to be in an endless loop."""
MOST_BYTES = psutil.virtual_memory().total // 3


class Lanes:
    def __init__(self, hear: Hear) -> None:
        self._hear = hear
        self._processes: list[Process] = []

    async def start(self) -> None:
        """The guests' first process is always there, so that a class never waits for it."""
        first = self._add(GUESTS)
        await first.settled.wait()
        if first.has_ended:
            raise ValueError("Bluff Lab could not start its pages; the lines above say why.")

    def warm(self, lane: Lane) -> list[Process]:
        """Those that can take a page of this lane. If there are none, one is started."""
        usable = [each for each in self._living() if each.lane == lane and not each.is_retired]
        if not usable:
            return [self._add(lane)]
        usable[0].used_at = time.monotonic()
        return usable

    def process_for(self, lane: Lane) -> Process:
        usable = self.warm(lane)
        emptiest = min(usable, key=lambda each: (not each.settled.is_set(), len(each.pages)))
        is_crowded = len(emptiest.pages) >= PAGES_PER_PROCESS
        all_are_ready = all(each.settled.is_set() for each in usable)
        if lane == GUESTS and is_crowded and all_are_ready and len(usable) < MOST_FOR_GUESTS:
            self._add(lane)  # for those who come later
        if len(emptiest.pages) >= MOST_WHILE_ANOTHER_STARTS:
            return min(usable, key=lambda each: len(each.pages))
        return emptiest

    def tell_all_but(self, teller: Process, *order: object) -> None:
        for process in self._processes:
            if process is not teller and process.pages:
                process.order(*order)

    def reap(self, *, host_is_here: bool) -> None:
        """The dashboards stay warm for as long as the host has any page open."""
        kept = next((each for each in self._living() if each.lane == GUESTS), None)
        for process in self._living():
            if process.lane.own_folder:
                self._guard(process)
            if process.pages or process is kept or (process.lane.analyses and host_is_here):
                process.used_at = time.monotonic()
            is_idle = time.monotonic() - process.used_at > IDLE_SECONDS
            if is_idle or (process.is_retired and not process.pages):
                process.stop()

    def stop(self) -> None:
        for process in self._living():
            process.stop()

    def _guard(self, process: Process) -> None:
        """A thread cannot be stopped, so a stuck one's process ends once its pages have left."""
        title = process.lane.title
        if process.bytes_used() > MOST_BYTES:
            print(f"The code of {title} took a third of this computer's memory.", file=sys.stderr)
            process.kill()
        elif not process.is_retired and process.longest_ending() > STUCK_SECONDS:
            print(f"The code of {title} did not finish. Has it an endless loop?", file=sys.stderr)
            for older in self._processes:
                if older.lane == process.lane and older.is_retired:
                    older.kill()  # so that stuck processes cannot pile up
            process.is_retired = True

    def _living(self) -> list[Process]:
        self._processes = [each for each in self._processes if not each.has_ended]
        return list(self._processes)

    def _add(self, lane: Lane) -> Process:
        self._processes.append(process := Process(lane, self._hear))
        return process
