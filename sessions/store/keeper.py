"""For as long as a server runs: keeps the recent backup fresh, and finishes erasures."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sessions.store import backups
from sessions.store.database import Database, StorageError
from sessions.store.erasure import Erasure
from sessions.store.formats import open_log

BACKUP_SECONDS = 120.0
ERASURE_SECONDS = 3.0


@contextmanager
def keeping_backups(folder: Path) -> Iterator[None]:
    stopping = threading.Event()

    def keep(log: Database) -> None:
        backed_up = time.monotonic()
        while not stopping.wait(ERASURE_SECONDS):
            with suppress(StorageError):
                Erasure(log).finish(patiently=False)
            if time.monotonic() - backed_up >= BACKUP_SECONDS:
                _back_up(log)
                backed_up = time.monotonic()

    with closing(open_log(folder)) as log:
        keeper = threading.Thread(target=keep, args=[log], daemon=True)
        keeper.start()
        try:
            yield
        finally:
            stopping.set()
            keeper.join()
            _back_up(log)


def _back_up(log: Database) -> None:
    folder = log.path.parent
    if backups.age(folder) and not log.is_private:
        earlier = backups.trouble(folder)
        backups.take_if_due(log)
        if (trouble := backups.trouble(folder)) and trouble != earlier:
            print(trouble, file=sys.stderr, flush=True)
