"""The rows that a stream of play gives, whichever way its deals came in."""

from collections.abc import Sequence

from playtests.frames.copied import Copy
from playtests.frames.ledger import Ledger
from playtests.frames.recorded import recorded_rows
from playtests.frames.rows import StreamRows
from playtests.frames.screen import screen_rows
from playtests.frames.sheet import sheet_rows
from playtests.recorder.recording import Recording
from sessions.store.log import Event, StreamInfo
from sessions.tables.table import Table


def rows_of(info: StreamInfo, events: Sequence[Event]) -> StreamRows:
    if info.kind == "trinity":
        return screen_rows(Table.of_events(info.id, events))
    if info.kind == "recording":
        return recorded_rows(Recording.of_events(info.id, events))
    if info.kind == "sheet":
        return sheet_rows(Ledger.of_events(info.id, events))
    return Copy.of_events(info.id, events).rows
