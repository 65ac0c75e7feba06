"""The base of everything that is rebuilt from one stream's events."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Self

from engine.languages import _
from sessions.store.database import NewerError
from sessions.store.log import Event, Log, StaleError, new_id
from sessions.store.settings import REWRITES


def _edition_of(log: Log) -> object:
    """Changes when events that were read may have been rolled back, taken back or masked."""
    return log.database.rewinds, log.settings.get(REWRITES)


class Stream:
    """A subclass sets its fields in ``_reset`` and updates them in ``_on_<event kind>``."""

    def __init__(self, log: Log, stream: str) -> None:
        self.log, self.id, self.head = log, stream, 0
        self._edition: object = None
        self.refresh()

    @classmethod
    def _create(cls, log: Log, kind: str, owner: str | None, /, **body: Any) -> Self:
        """Start a stream in the session ``owner``; with none, it is a session of its own."""
        stream = new_id()
        log.create(stream, kind, owner or stream, [Event("opened", log.now(), body)])
        return cls(log, stream)

    @classmethod
    def of_events(cls, stream: str, events: Iterable[Event], log: Log | None = None) -> Self:
        """From events that are already at hand. Without a log, it can only be read."""
        replayed = cls.__new__(cls)
        replayed.id, replayed.head = stream, 0
        if log:
            replayed.log, replayed._edition = log, _edition_of(log)
        replayed._reset()
        replayed._take(events)
        return replayed

    def _take(self, events: Iterable[Event]) -> None:
        for event in events:
            if (follow := getattr(self, f"_on_{event.kind}", None)) is None:
                raise NewerError("This log", f"it has an event called “{event.kind[:40]}”")
            follow(event)
            self.head += 1

    def _reset(self) -> None:
        raise NotImplementedError

    def refresh(self) -> int:
        """Catch up with the log, and return the number of the last event."""
        edition = _edition_of(self.log)
        if edition != self._edition and (self._edition is None or self.exists):
            self._edition, self.head = edition, 0
            self._reset()
        self._take(self.log.read(self.id, self.head))
        return self.head

    @property
    def exists(self) -> bool:
        return self.log.head(self.id) is not None

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the log still, so that what the block checks is true when it writes."""
        with self.log.transaction():
            if not self.exists:
                raise StaleError(_("The host has deleted this."))
            self.refresh()
            yield

    def _append(self, kind: str, /, **body: Any) -> None:
        with self.changing():
            self.log.append(self.id, self.head, [Event(kind, self.log.now(), body)])
            self.refresh()
