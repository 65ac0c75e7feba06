"""Rows from our own CSV or xlsx. Without the cards they cannot be replayed, so they are kept."""

from typing import get_type_hints

from playtests.frames.rows import ROW_TYPES, StreamRows, or_nan
from sessions.store.log import Event
from sessions.store.stream import Stream

PREFIX = "copy-"
_NUMBERS = {
    table: {name for name, kind in get_type_hints(row).items() if kind is float}
    for table, row in ROW_TYPES.items()
}


def copy_of(deal: str) -> str:
    """The stream for copies of a deal's table. A copy gives way if the original ever arrives."""
    return PREFIX + deal.rpartition("-")[0]


class Copy(Stream):
    def _reset(self) -> None:
        self.rows = StreamRows()

    def _on_copied(self, event: Event) -> None:
        table = event.body["table"]
        for stored in event.body["rows"]:
            numbers = {name: or_nan(stored[name]) for name in stored.keys() & _NUMBERS[table]}
            getattr(self.rows, table).append(ROW_TYPES[table](**stored | numbers))
