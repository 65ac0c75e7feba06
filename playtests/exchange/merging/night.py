"""One playtest while a change is drafted: its details, its people and its deals."""

from functools import cached_property
from typing import Any

from playtests import feedback
from playtests.erasing import Erased, Label, labels_of
from playtests.exchange.merging.people import People
from playtests.exchange.merging.played import Played, deals_in
from playtests.exchange.report import Report
from playtests.frames import copied
from playtests.frames.ledger import Known, Ledger
from playtests.frames.replaying import rows_of
from sessions.session import KNOWN_AS, PLAY_STREAMS, TWINS, Session, details
from sessions.store.draft import Draft
from sessions.store.log import Event, StreamInfo, new_id
from sessions.store.personal import Record
from sessions.versions import Version

_DEALS_IN_AN_EVENT = 500


class Night:
    def __init__(
        self, draft: Draft, report: Report, erased: Erased, playtest: str, events: list[Event]
    ) -> None:
        self.draft, self.report, self._erased = draft, report, erased
        self.id, self.events = playtest, events
        self.session = Session.of_events(playtest, events)
        self.seen_again: set[object] = set()
        """The stored deals that a sheet has repeated, since several sheets may tell of one."""
        self._played: dict[StreamInfo, list[Played]] = {}
        self._ledgers: dict[str, Ledger] = {}

    @property
    def title(self) -> str:
        return self.session.title

    def edit(self, **changes: Any) -> None:
        old = self.session
        now = {"name": old.name, "day": old.day, "place": old.place, "version": old.version}
        body = details(old.kind, source=old.source, **now | changes)  # type: ignore[arg-type]
        self.follow([Event("edited", self.draft.now, body)])

    def follow(self, events: list[Event]) -> None:
        """Add these to the playtest's own stream."""
        self.draft.append(self._info(self.id), len(events), lambda: events)
        self.events = [*self.events, *events]
        self.session = Session.of_events(self.id, self.events)

    def _info(self, stream: str) -> StreamInfo:
        return next(info for info in self.draft.streams(self.id) if info.id == stream)

    def adopt(self, version: Version) -> None:
        """A sheet that named no version was taken as Standard."""
        self.edit(version=version)
        for ledger in self.ledgers():
            ledger.version = version
            self.draft.add_event(self._info(ledger.id), "ruled", {"version": version.to_body()})

    def note(self, key: str) -> dict[str, Any]:
        """A record about the whole playtest."""
        record = self.draft.records(self.id).get(("", key))
        return record.body if record else {}

    def set_note(self, key: str, body: dict[str, Any]) -> None:
        if body != self.note(key):
            self.draft.put(Record(self.id, "", key, self.draft.now, body))

    @property
    def labels(self) -> list[Label]:
        return labels_of(self.events, self.note(KNOWN_AS).get("labels", ()))

    def answer_to(self, label: Label) -> None:
        """Files may call it this from now on, whatever it is renamed to."""
        if self.session.source != "sheet" or label != labels_of(self.events[:1])[0]:
            known, added = (
                self.note(KNOWN_AS).get("labels", []),
                [label[0], label[1] and str(label[1])],
            )
            self.set_note(KNOWN_AS, {"labels": known if added in known else [*known, added]})

    @cached_property
    def lineage(self) -> set[str]:
        """The playtests whose erasures hold for this one."""
        return {self.id} | (self._erased.trail([self.id], self.labels) if self._erased else set())

    @property
    def has_erasures(self) -> bool:
        return bool(self._erased)

    def trail(self, earlier: set[str]) -> None:
        if earlier:
            self.lineage.update(earlier)

    @cached_property
    def people(self) -> People:
        return People(self.draft, self.report, self.id, self._erased, self.lineage)

    def responses(self) -> dict[str, Record]:
        records = self.draft.records(self.id).values()
        return {record.player: record for record in records if record.key == feedback.RESPONSE}

    def rate(self, rating: Record) -> None:
        """A second rating of one deal replaces the first."""
        player = self.draft.current(rating.player)
        stored = self.draft.records(self.id).get((player, rating.key))
        is_later = not stored or (stored.body != rating.body and rating.at > stored.at)
        if is_later and not self.people.is_gone(player):
            self.draft.put(rating._replace(session=self.id, player=player))
            self.report.added["deal rating"] += 1

    def ledgers(self) -> list[Ledger]:
        """There are several once two copies' sheets have met."""
        streams = [info.id for info in self.draft.streams(self.id) if info.kind == "sheet"]
        for stream in streams:
            if stream not in self._ledgers:
                self._ledgers[stream] = Ledger.of_events(stream, self.draft.events(stream))
        return [self._ledgers[stream] for stream in streams]

    def new_ledger(self) -> Ledger:
        info = self.draft.create(new_id(), "sheet", self.id)
        body = {"session": self.id, "version": self.events[-1].body["version"]}
        ledger = Ledger.of_events(info.id, [self.draft.add_event(info, "opened", body)])
        self._ledgers[info.id] = ledger
        return ledger

    def enter(self, ledger: Ledger, deals: dict[int, Known]) -> None:
        info, listed = self._info(ledger.id), list(deals.items())
        for start in range(0, len(listed), _DEALS_IN_AN_EVENT):
            body: dict[str, object] = {"deals": listed[start : start + _DEALS_IN_AN_EVENT]}
            self.draft.add_event(info, "listed", body)
        for number, known in listed:
            ledger.deals[number] = ledger.deals[number] | known if number in ledger.deals else known

    def reread(self, info: StreamInfo, deals: list[Played]) -> None:
        """Another copy's events have been added to this stream, and these are now its deals."""
        self._ledgers.pop(info.id, None)
        self._played[info] = deals

    def played(self, with_ledgers: bool = True) -> dict[str, tuple[str, Played]]:
        """Every deal by its id, with its stream; those that give way to a twin too."""
        streams = [info for info in self.draft.streams(self.id) if info.kind in PLAY_STREAMS]
        streams.sort(key=lambda info: not info.id.startswith(copied.PREFIX))
        found = {
            deal.id: (info.id, deal)
            for info in streams
            if info.kind != "sheet"
            for deal in self._deals_of(info)
        }
        for ledger in self.ledgers() if with_ledgers else ():
            for number, known in ledger.deals.items():
                facts = known.get("seconds"), known.get("players"), len(known.get("actions", ()))
                deal = Played(f"{ledger.id}-{number}", number, True, True, *facts)
                found[deal.id] = ledger.id, deal
        return found

    def _deals_of(self, info: StreamInfo) -> list[Played]:
        if info not in self._played:
            self._played[info] = deals_in(rows_of(info, self.draft.events(info.id)))
        return self._played[info]

    @property
    def twins(self) -> dict[str, str]:
        return self.note(TWINS)
