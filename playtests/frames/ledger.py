"""What imported sheets have said about one playtest's deals. Later sheets only fill in gaps."""

from typing import Any

from sessions.session import Session
from sessions.store.log import Event
from sessions.store.stream import Stream
from sessions.versions import Version


class Ledger(Stream):
    @classmethod
    def find(cls, session: Session) -> "Ledger | None":
        streams = session.log.streams("sheet", session=session.id)
        return cls(session.log, streams[0].id) if streams else None

    @classmethod
    def open(cls, session: Session) -> "Ledger":
        body = {"session": session.id, "version": session.version.to_body()}
        return cls._create(session.log, "sheet", session.id, **body)

    def _reset(self) -> None:
        self.deals: dict[int, dict[str, Any]] = {}
        """By number: players, seconds, winners, first, notes and actions, as far as known."""

    def add(self, number: int, known: dict[str, Any]) -> None:
        self._append("entered", number=number, known=known)

    def _on_opened(self, event: Event) -> None:
        self.session: str = event.body["session"]
        self.version = Version.from_body(event.body["version"])

    def _on_entered(self, event: Event) -> None:
        self.deals.setdefault(event.body["number"], {}).update(event.body["known"])
