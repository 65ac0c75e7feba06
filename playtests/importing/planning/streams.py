"""Whole streams from another copy: its tables, recordings and sheets, and rows that it copied."""

from playtests.frames import copied
from playtests.frames.ledger import Ledger
from playtests.frames.replaying import rows_of
from playtests.frames.rows import MOMENTS, ROW_TYPES
from playtests.frames.tables import tables_of
from playtests.importing.offers import WholeStream
from playtests.importing.planning.deals import gaps_in
from playtests.importing.planning.played import Played, deals_in, difference
from playtests.importing.planning.playtest import Playtest
from sessions.store.log import Event, StreamInfo
from sessions.store.masking import with_notes
from sessions.tables.table import Table


def take_stream(playtest: Playtest, stream: WholeStream, file: str) -> list[Played]:
    """Add what follows the stored events. Returns the deals that it holds."""

    def load() -> list[Event]:
        if mask := playtest.mask:
            return [each._replace(body=with_notes(each.body, mask)) for each in stream.events()]
        return stream.events()

    draft, info = playtest.draft, stream.info
    events = load()
    deals = _replayed(info, events)
    own = draft.stream(info.id)
    if own and own.kind != info.kind:
        raise ValueError(f"the id {info.id} belongs to something else here")
    if _is_in_another_playtest(playtest, info.id):
        playtest.plan.conflicts.append(
            f"{file}: a table of {playtest.title} is in another playtest here."
        )
        return []
    if {draft.current(each) for each in _playtests_named(info, events)} - {playtest.id}:
        raise ValueError("one of its tables belongs to another playtest")

    stored = draft.events(info.id) if own else []
    head = len(stored)
    if info.kind == "copy":
        _add_missing_rows(playtest, info, stored, events, deals)
    elif _are_alike(stored, events):
        if not own:
            draft.create(info.id, info.kind, playtest.id)
        if len(events) > head:
            playtest.extend(info.id, len(events) - head, lambda: load()[head:], deals)
            playtest.plan.updated["table"] += bool(own)
    elif info.kind == "sheet":
        _add_missing_facts(playtest, Ledger.of_events(info.id, events), file)
    else:
        playtest.plan.conflicts.append(
            f"{file}: a table of {playtest.title} went on differently here."
        )
    return deals


def _is_in_another_playtest(playtest: Playtest, stream: str) -> bool:
    """Whether the stream is, or the original of which it is a copy."""
    owners = map(playtest.draft.owner, (stream, stream.removeprefix(copied.PREFIX)))
    return any(owner not in (None, playtest.id) for owner in owners)


def _replayed(info: StreamInfo, events: list[Event]) -> list[Played]:
    """A stream's deals. Replaying it now refuses what the frames could not read later."""
    if info.kind == "liars":
        for deal in Table.of_events(info.id, events).deals:
            deal.states()
        return []
    rows = rows_of(info, events)
    tables_of({info.id: rows})
    every_row = (row for table in ROW_TYPES for row in getattr(rows, table))
    times = (getattr(row, column, 0) for row in every_row for column in ("seconds", *MOMENTS))
    if any(abs(time) > 1e10 for time in times):
        raise ValueError("a time in it is not a real one")
    deals = deals_in(info.id, rows)
    own_ids = {deal.id for deal in deals if deal.id.startswith(info.id.removeprefix(copied.PREFIX))}
    if len(own_ids) < len(deals):
        raise ValueError("a deal is in it twice, or belongs elsewhere")
    return deals


def _playtests_named(info: StreamInfo, events: list[Event]) -> set[str]:
    if info.kind != "copy":
        return {events[0].body["session"]}
    return {row["session"] for event in events for row in event.body["rows"] if "session" in row}


def _are_alike(stored: list[Event], events: list[Event]) -> bool:
    """Whether one starts as the other does. Notes may differ, as a name may be masked in one."""

    def bare(event: Event) -> Event:
        return event._replace(body=with_notes(event.body, lambda _: ""))

    return all(a == b or bare(a) == bare(b) for a, b in zip(stored, events, strict=False))


def _add_missing_facts(playtest: Playtest, theirs: Ledger, file: str) -> None:
    """Both copies have added to one sheet."""
    ours = next(ledger for ledger in playtest.ledgers() if ledger.id == theirs.id)
    for number, known in theirs.deals.items():
        stored = ours.deals.get(number, {})
        if words := difference(stored, known, playtest.players.name_of):
            playtest.plan.conflicts.append(f"{file}: deal {number} of {playtest.title} {words}.")
        elif (gaps := gaps_in(stored, known)) or number not in ours.deals:
            playtest.plan.added["detail"] += len(gaps.keys() - {"actions"}) if stored else 0
            playtest.list_deal(ours, number, gaps)
    playtest.write_deals()


def _add_missing_rows(
    playtest: Playtest,
    info: StreamInfo,
    stored: list[Event],
    events: list[Event],
    deals: list[Played],
) -> None:
    """A deal's rows in one table come whole, and only if its original is not here."""
    draft, here = playtest.draft, playtest.deals()
    for deal in deals:
        if deal.id in here and (words := _copy_difference(playtest, here[deal.id], deal)):
            playtest.plan.conflicts.append(f"Deal {deal.number} of {playtest.title} {words}.")
    copies = {(event.body["table"], row["deal"]) for event in stored for row in event.body["rows"]}
    originals = {deal.id for deal in here.values() if deal.stream != info.id}
    known_deals = here.keys() | {deal.id for deal in deals}
    for event in events:
        table, rows = event.body["table"], event.body["rows"]
        if any(row["deal"] not in known_deals for row in rows):
            raise ValueError(f"some {table} belong to a deal that is not here: add deals.csv")
        rows = [r for r in rows if r["deal"] not in originals and (table, r["deal"]) not in copies]
        if rows:
            if not draft.stream(info.id):
                draft.create(info.id, "copy", playtest.id)
            draft.add_event(info.id, "copied", {"table": table, "rows": rows})
            if table != "actions" and rows[0]["deal"] in here:
                playtest.plan.added["detail"] += 1


def _copy_difference(playtest: Playtest, ours: Played, theirs: Played) -> str | None:
    if not theirs.is_finished:
        return None
    if not ours.is_finished:
        return "is stored as unfinished"
    can_gain_actions = ours.stream == theirs.stream and not ours.actions
    if theirs.actions > ours.actions and not can_gain_actions:
        return f"is stored with {ours.actions} actions, not {theirs.actions}"
    return difference(ours.known, theirs.known, playtest.players.name_of)
