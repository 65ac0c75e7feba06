"""The log's frames, read once for all the pages of a process, and again when the log moves."""

import time
from collections.abc import Callable, Hashable
from dataclasses import fields
from threading import Lock

from playtests.frames.frames import Frames
from playtests.frames.reading import fingerprint, read_frames
from sessions.session import PEOPLE_SOURCES
from sessions.store.log import Log

_LEAST_REST_SECONDS = 1.0
_kept: dict[str | None, Frames] = {}
_kept_as_of: list[object] = [None]
_lock = Lock()


def frames_in(log: Log, source: str | None) -> Frames:
    """All of people's play, unless the source is ``simulation`` or ``example``."""
    source = None if not source or source in PEOPLE_SOURCES else source
    if log.database.is_private:
        return read_frames(log, source)
    with _lock:
        if _kept_as_of != (as_of := [log.folder, fingerprint(log)]):
            _kept.clear()
            _kept_as_of[:] = as_of
        if source not in _kept:
            _kept[source] = read_frames(log, source)
        return own_copy(_kept[source])


def own_copy(frames: Frames) -> Frames:
    """A copy that one page may edit. It is cheap, as pandas copies only what is then changed."""
    return Frames(*(getattr(frames, table.name).copy(deep=False) for table in fields(frames)))


class LogWatcher:
    """Says when to read the log again. A big one is read less often, to leave time for taps."""

    def __init__(self, log: Log, look: Callable[[Log], Hashable]) -> None:
        self._log, self._look = log, look
        self._written, self._seen = log.database.version(), look(log)
        self._next_look = 0.0

    def on_change(self, reload: Callable[[], None]) -> None:
        began, written = time.monotonic(), self._log.database.version()
        if began < self._next_look or written == self._written:
            return
        self._written, seen = written, self._look(self._log)
        if seen != self._seen:
            self._seen = seen
            reload()
        now = time.monotonic()
        self._next_look = now + max(_LEAST_REST_SECONDS, 5 * (now - began))
