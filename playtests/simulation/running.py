"""Handing batches to an executor, with progress and a way to stop."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import psutil

from engine.game import Bot
from engine.trinity.bots.strong import Strong
from engine.trinity.bots.styles import Style

_AHEAD = 256
"""Batches handed out at once: enough for a cluster, few enough to keep results out of memory."""
_BATCH_SIZES: dict[type, int] = {Style: 200, Strong: 100}


@contextmanager
def local_executor(workers: int | None = None) -> Iterator[Executor]:
    """Processes on every core. loky can send them a function that was written in a notebook."""
    from loky import ProcessPoolExecutor

    executor = ProcessPoolExecutor(workers, initializer=_follow, initargs=(os.getpid(),))
    try:
        yield executor
    finally:
        executor.shutdown(kill_workers=True)


def _follow(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it, even if that is killed."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def split(deals: int, bots: Iterable[Bot]) -> list[range]:
    """Batches of about a second's work."""
    size = min(_BATCH_SIZES.get(type(bot), 10) for bot in bots)
    return [range(first, min(first + size, deals)) for first in range(0, deals, size)]


@dataclass
class Runner:
    executor: Executor | None = None
    workers: int | None = None
    """How many local processes to use, if there is no executor."""
    done: int = 0
    total: int = 0
    later: int = 0
    """Deals that a later call of ``run`` will add, so that progress counts them from the start."""
    cancelled: threading.Event = field(default_factory=threading.Event)
    on_progress: Callable[[int, int], object] = lambda done, total: None
    _own: Executor | None = field(default=None, init=False)

    def run(self, batches: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
        """Each batch with its result, in order, until they end or the run is cancelled."""
        self.total = self.done + sum(len(batch.deals) for batch in batches) + self.later
        with self.kept_open() as executor:
            yield from self._gather(executor, batches)

    @contextmanager
    def kept_open(self) -> Iterator[Executor]:
        """Runs inside this share their processes, which take seconds to start."""
        if executor := self.executor or self._own:
            yield executor
            return
        with local_executor(self.workers) as self._own:
            try:
                yield self._own
            finally:
                self._own = None

    def _gather(self, executor: Executor, batches: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
        submitted = ((batch, executor.submit(_Work(batch))) for batch in batches)
        pending: deque[tuple[Any, Future[Any]]] = deque(islice(submitted, _AHEAD))
        try:
            while pending and not self.cancelled.is_set():
                if wait([pending[0][1]], timeout=0.1).done:
                    batch, future = pending.popleft()
                    yield batch, future.result()
                    pending.extend(islice(submitted, 1))
                    self.done += len(batch.deals)
                    self.on_progress(self.done, self.total)
        finally:
            if self.executor:  # our own workers are just ended
                for _, future in pending:
                    future.cancel()


class _Work:
    """Dask would look inside a tuple for tasks of its own."""

    def __init__(self, batch: Callable[[], Any]) -> None:
        self.batch = batch

    def __call__(self) -> Any:
        return self.batch()
