"""One playtest while a change is planned: its details, its players and its deals."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from engine.trinity import Rules
from playtests import feedback
from playtests.erasing import Erased, Label, labels_of
from playtests.frames import copied
from playtests.frames.ledger import Known, Ledger
from playtests.frames.replaying import rows_of
from playtests.importing.planning.plan import Plan
from playtests.importing.planning.played import Played, deals_in, listed_in
from playtests.importing.planning.players import Players
from sessions.session import DUPLICATES, KNOWN_AS, PLAY_STREAMS, Session, details
from sessions.store.draft import Draft
from sessions.store.log import Event, StreamInfo, new_id
from sessions.store.masking import masked
from sessions.store.personal import Record
from sessions.versions import STANDARD, Version

_DEALS_IN_AN_EVENT = 500


class Playtest:
    def __init__(
        self, draft: Draft, plan: Plan, erased: Erased, session: str, events: list[Event]
    ) -> None:
        self.draft, self.plan, self.erased = draft, plan, erased
        self.id, self.events = session, events
        self.session = Session.of_events(session, events)
        self.repeated: set[str] = set()
        """The stored deals that sheets have repeated, since several sheets may tell of one."""
        self._replayed: dict[StreamInfo, list[Played]] = {}
        self._ledgers: dict[str, Ledger] = {}
        self._listed: defaultdict[str, dict[int, Known]] = defaultdict(dict)
        self._struck: defaultdict[str, list[int]] = defaultdict(list)

    @property
    def title(self) -> str:
        return self.session.title

    @property
    def has_assumed_rules(self) -> bool:
        return has_assumed_rules(self.session) and len(self.rules_played) == 1

    @property
    def rules_played(self) -> set[Rules]:
        """Its own, and any that its sheets name for some of their deals."""
        listed = [ledger.version for ledger in self.ledgers() if ledger.deals]
        return {version.rules for version in (*self.session.versions, *listed)}

    def edit(self, **changes: Any) -> None:
        old = self.session
        now = {"name": old.name, "day": old.day, "place": old.place, "version": old.version}
        body = details(old.kind, source=old.source, **now | changes)  # type: ignore[arg-type]
        self.follow([Event("edited", self.draft.now, body)])

    def follow(self, events: list[Event]) -> None:
        """Add these to the playtest's own stream."""
        self.draft.append(self.id, len(events), lambda: events)
        self.events = [*self.events, *events]
        self.session = Session.of_events(self.id, self.events)

    def adopt(self, version: Version) -> None:
        """Count the playtest under this version, in place of rules that were only assumed."""
        self.edit(version=version)
        for ledger in self.ledgers():
            if ledger.version == STANDARD:
                ledger.version = version
                self.draft.add_event(ledger.id, "ruled", {"version": version.to_body()})

    def record(self, key: str) -> dict[str, Any]:
        """The body of a record about the whole playtest, and no one player."""
        record = self.draft.records(self.id).get(("", key))
        return record.body if record else {}

    def set_record(self, key: str, body: dict[str, Any]) -> None:
        if body != self.record(key):
            self.draft.put(Record(self.id, "", key, self.draft.now, body))

    @property
    def labels(self) -> list[Label]:
        return labels_of(self.events, self.record(KNOWN_AS).get("labels", ()))

    def add_label(self, label: Label) -> None:
        """Let files call it by this name and date from now on, whatever it is renamed to."""
        is_how_it_began = self.session.source == "sheet" and label in labels_of(self.events[:1])
        name, day = label
        known, stored = self.record(KNOWN_AS).get("labels", []), [name, day and str(day)]
        if not is_how_it_began and stored not in known:
            self.set_record(KNOWN_AS, {"labels": [*known, stored]})

    @cached_property
    def lineage(self) -> set[str]:
        """The playtests whose erasures hold for this one: itself, and what it was before."""
        return {self.id} | (self.erased.playtests([self.id], self.labels) if self.erased else set())

    @cached_property
    def players(self) -> Players:
        return Players(self.draft, self.plan, self.id, self.was_erased)

    def was_erased(self, *fact: str) -> bool:
        return bool(self.erased and self.erased.where(*fact) & self.lineage)

    @cached_property
    def mask(self) -> Callable[[str], str] | None:
        """Masks the names of its erased players, if it may have any."""
        is_name = self.erased and self.draft.log.erasure.names_erased_from(self.lineage)
        return partial(masked, is_name=is_name) if is_name else None

    def responses(self) -> dict[str, Record]:
        records = self.draft.records(self.id).values()
        return {each.player: each for each in records if each.key == feedback.RESPONSE}

    def response_of(self, player: str) -> Record | None:
        return self.draft.records(self.id).get((player, feedback.RESPONSE))

    @property
    def duplicates(self) -> dict[str, str]:
        """Each deal that is stored twice, and the one that counts in its place."""
        return self.record(DUPLICATES)

    def deals(self) -> dict[str, Played]:
        """All its deals by id, duplicates included."""
        listed = [deal for ledger in self.ledgers() for deal in listed_in(ledger)]
        return {deal.id: deal for deal in (*self.whole_deals(), *listed)}

    def whole_deals(self) -> list[Played]:
        """Those that are not on a sheet of its own. An original takes the place of its copy."""
        kinds = set(PLAY_STREAMS) - {"sheet"}
        streams = [info for info in self.draft.streams(self.id) if info.kind in kinds]
        found: dict[str, Played] = {}
        for info in sorted(streams, key=lambda each: not each.id.startswith(copied.PREFIX)):
            if info not in self._replayed:
                self._replayed[info] = deals_in(info.id, rows_of(info, self.draft.events(info.id)))
            found |= {deal.id: deal for deal in self._replayed[info]}
        return list(found.values())

    def extend(
        self, stream: str, length: int, events: Callable[[], list[Event]], deals: list[Played]
    ) -> None:
        """Add another copy's events to a stream, which then holds these deals."""
        self._replayed[self.draft.append(stream, length, events)] = deals
        self._ledgers.pop(stream, None)

    def ledgers(self) -> list[Ledger]:
        """Its sheets' deals: one for each rules version, and more once copies have met."""
        streams = [info.id for info in self.draft.streams(self.id) if info.kind == "sheet"]
        for stream in streams:
            if stream not in self._ledgers:
                self._ledgers[stream] = Ledger.of_events(stream, self.draft.events(stream))
        return [self._ledgers[stream] for stream in streams]

    def new_ledger(self, version: Version) -> Ledger:
        stream = self.draft.create(new_id(), "sheet", self.id).id
        opened = self.draft.add_event(
            stream, "opened", {"session": self.id, "version": version.to_body()}
        )
        return self._ledgers.setdefault(stream, Ledger.of_events(stream, [opened]))

    def list_deal(self, ledger: Ledger, number: int, known: Known) -> None:
        """Add a deal, or more facts about one. ``write_deals`` then makes events of them."""
        for deals in (ledger.deals, self._listed[ledger.id]):
            deals[number] = deals[number] | known if number in deals else known

    def strike_deal(self, ledger: Ledger, number: int) -> Known:
        self._listed[ledger.id].pop(number, None)
        self._struck[ledger.id].append(number)
        return ledger.deals.pop(number, {})

    def write_deals(self) -> None:
        for stream, numbers in self._struck.items():
            self.draft.add_event(stream, "struck", {"deals": numbers})
        for stream, deals in self._listed.items():
            rows = list(deals.items())
            for start in range(0, len(rows), _DEALS_IN_AN_EVENT):
                self.draft.add_event(
                    stream, "listed", {"deals": rows[start : start + _DEALS_IN_AN_EVENT]}
                )
        if self._struck and self.duplicates:
            self._count_again_what_stands_alone()
        self._struck.clear()
        self._listed.clear()

    def _count_again_what_stands_alone(self) -> None:
        """A duplicate counts again once the deal that counted in its place is gone."""
        here = self.deals()
        still = {gone: kept for gone, kept in self.duplicates.items() if kept in here}
        self.set_record(DUPLICATES, still)


def has_assumed_rules(session: Session) -> bool:
    """A sheet that names no version is taken as Standard."""
    return session.source == "sheet" and session.version == STANDARD
