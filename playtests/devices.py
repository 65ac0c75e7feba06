"""What a browser is remembered by. A device is known only by a hash of its cookie."""

from playtests.play.table import Table
from playtests.store.log import Log


def remember_table(table: Table, device: str) -> None:
    table.log.personal.put(table.session, "", f"{table.game}-table/{device}", table=table.id)


def open_table(log: Log, device: str, game: str) -> Table | None:
    """The one-device table that this browser was last playing at, unless it left."""
    records = log.personal.find(f"{game}-table/{device}")
    table = Table(log, records[-1].body["table"]) if records else None
    return table if table and not table.closed else None
