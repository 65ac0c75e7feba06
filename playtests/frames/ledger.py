"""What imported sheets have said about one playtest's deals."""

from typing import Any

from sessions.store.log import Event
from sessions.store.stream import Stream
from sessions.versions import Version

Known = dict[str, Any]
"""As far as known: seconds, players, people, chairs, winners, first, notes and actions.

A person is a chair, from 1, or a player's id. ``chairs`` are in order, and ``people`` in none.
"""


class Ledger(Stream):
    def _reset(self) -> None:
        self.deals: dict[int, Known] = {}

    def _on_opened(self, event: Event) -> None:
        self.session: str = event.body["session"]
        self._on_ruled(event)

    def _on_ruled(self, event: Event) -> None:
        self.version = Version.from_body(event.body["version"])

    def _on_entered(self, event: Event) -> None:
        """Format 1 had an event for each deal."""
        self.deals.setdefault(event.body["number"], {}).update(event.body["known"])

    def _on_listed(self, event: Event) -> None:
        for number, known in event.body["deals"]:
            self.deals.setdefault(number, {}).update(known)

    def _on_struck(self, event: Event) -> None:
        """A corrected copy of the sheet no longer has these deals, or lists them afresh."""
        for number in event.body["deals"]:
            self.deals.pop(number, None)
