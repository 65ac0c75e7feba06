"""Whole streams from another copy: tables, recordings, its sheets and its copied rows."""

from collections.abc import Callable
from functools import partial

from playtests.exchange.merging.deals import merge_deals
from playtests.exchange.merging.night import Night
from playtests.exchange.merging.played import Played, deals_in, has_sound_times
from playtests.frames.ledger import Ledger
from playtests.frames.replaying import rows_of
from playtests.frames.tables import tables_of
from sessions.store.log import Event, StreamInfo
from sessions.store.masking import with_notes
from sessions.tables.table import Table


def take_stream(
    night: Night, file: str, info: StreamInfo, load: Callable[[], list[Event]]
) -> list[Played]:
    """Add what follows the stored events. Returns the deals that it holds."""
    draft, load = night.draft, partial(_masked, night, load)
    events = load()
    original = draft.stream(info.id.removeprefix("copy-"))
    owners = {events[0].body.get("session"), original and original.session}
    owners |= {row.get("session") for e in events if info.kind == "copy" for row in e.body["rows"]}
    if not draft.stream(info.id) and {draft.current(each) for each in owners if each} - {night.id}:
        raise ValueError("one of its tables belongs to another playtest")
    deals, own = _replayed(info, events), draft.stream(info.id)
    if own and own.kind != info.kind:
        raise ValueError(f"the id {info.id} belongs to something else here")
    if own and own.session != night.id:
        night.report.conflicts.append(
            f"{file}: a table of {night.title} is in another playtest here."
        )
        return []
    stored = draft.events(info.id) if own else []
    own, head = own or draft.create(info.id, info.kind, night.id), len(stored)
    if _without_notes(stored[: len(events)]) == _without_notes(events[:head]):
        if len(events) > head:
            draft.append(own, len(events) - head, lambda: load()[head:])
            night.reread(draft.stream(info.id) or own, deals)
    elif info.kind == "sheet":  # both copies have added to it
        ledger = next(each for each in night.ledgers() if each.id == info.id)
        theirs = Ledger.of_events(info.id, events).deals.items()
        merge_deals(night, file, ((0, number, known) for number, known in theirs), ledger)
    elif info.kind == "copy":  # both copies imported the same tables
        _add_missing_rows(night, own, stored, events)
    else:
        night.report.conflicts.append(f"{file}: a table of {night.title} went on differently here.")
    return deals


def _masked(night: Night, load: Callable[[], list[Event]]) -> list[Event]:
    mask = night.people.mask
    return [e._replace(body=with_notes(e.body, mask)) for e in load()] if mask else load()


def _without_notes(events: list[Event]) -> list[Event]:
    """Either copy may have masked a name in them."""
    return [event._replace(body=with_notes(event.body, lambda _: "")) for event in events]


def _replayed(info: StreamInfo, events: list[Event]) -> list[Played]:
    if info.kind == "liars":
        for deal in Table.of_events(info.id, events).deals:
            deal.states()
        return []
    rows = rows_of(info, events)
    tables_of({info.id: rows})  # refuses a value of the wrong kind
    if not has_sound_times(rows):
        raise ValueError("a time in it is not a real one")
    deals = deals_in(rows)
    if len({deal.id for deal in deals if deal.id.startswith(info.id.removeprefix("copy-"))}) != len(
        deals
    ):
        raise ValueError("a deal is in it twice, or belongs elsewhere")
    return deals


def _add_missing_rows(
    night: Night, info: StreamInfo, stored: list[Event], events: list[Event]
) -> None:
    here = {(e.body["table"], row["deal"]) for e in stored for row in e.body["rows"]}
    for event in events:
        table = event.body["table"]
        if rows := [row for row in event.body["rows"] if (table, row["deal"]) not in here]:
            night.draft.add_event(info, "copied", {"table": table, "rows": rows})
