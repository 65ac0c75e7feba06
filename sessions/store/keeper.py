"""Keeps the recent backup fresh for as long as a server runs."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sessions.store import backups
from sessions.store.database import StorageError
from sessions.store.formats import open_log

EVERY_SECONDS = 120.0


@contextmanager
def keeping_backups(folder: Path) -> Iterator[None]:
    stopping = threading.Event()

    def keep() -> None:
        while not stopping.wait(EVERY_SECONDS):
            _back_up(folder)

    keeper = threading.Thread(target=keep, daemon=True)
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()
        _back_up(folder)


def _back_up(folder: Path) -> None:
    if backups.age(folder):
        with suppress(StorageError), closing(open_log(folder)) as log:
            backups.take_if_due(log)
