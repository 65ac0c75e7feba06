"""What a file says, in one form, whatever kind of file it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from playtests.frames.ledger import Known
from sessions.session import Session
from sessions.store.log import Event, StreamInfo
from sessions.store.personal import Record

MOST_PLAYTESTS = 20_000


class DealRow(NamedTuple):
    """A deal on a sheet. People are still names or chairs, and actions are as they were typed."""

    row: int
    number: int
    known: Known
    version: str | None = None


@dataclass(slots=True)
class Response:
    body: dict[str, Any]
    row: int | None = None
    name: str | None = None
    player: str | None = None
    """Planning fills it in, for a row that has a name."""
    at: float | None = None
    """When it was stored, if it comes from another copy."""


class WholeStream(NamedTuple):
    """Another copy's table, recording or sheet."""

    info: StreamInfo
    events: Callable[[], list[Event]]


@dataclass
class SheetOffer:
    """One playtest's rows in a sheet or a form."""

    name: str
    day: date | None
    sent: date | None
    """When its rows were sent, if they give no day."""
    first_row: int
    place: str = ""
    version: str | None = None
    deals: list[DealRow] = field(default_factory=list)
    responses: list[Response] = field(default_factory=list)


@dataclass
class CopyOffer:
    """One playtest from another copy of the kit."""

    id: str
    events: list[Event]
    """Its own stream. Empty if the file only adds to a playtest that is here."""
    streams: list[WholeStream] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    aliases: list[tuple[str, str]] = field(default_factory=list)

    @property
    def session(self) -> Session:
        return Session.of_events(self.id, self.events)


class SheetFile(NamedTuple):
    name: str
    offers: Sequence[SheetOffer]
    holds: str
    columns: list[str]
    """What its columns give: facts of a deal, or the wordings of questions."""


class CopyFile(NamedTuple):
    name: str
    offers: Sequence[CopyOffer]
    design: dict[str, Any]
    """Saved versions and questions, if its sender chose to add them."""


def check_playtests(count: int) -> None:
    if count > MOST_PLAYTESTS:
        raise ValueError(f"One import takes {MOST_PLAYTESTS:,} playtests at most. Split it.")
