"""Finding the playtest that a file means: by its id, or by its name and date, or by asking."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from difflib import SequenceMatcher
from typing import NamedTuple

from engine.words import counted
from playtests import feedback
from playtests.erasing import ANY_DAY, Erased, Label, labels_of
from playtests.exchange.cells import check_playtests
from playtests.exchange.merging.answers import Body, is_distinctive, minute
from playtests.exchange.merging.deals import SAME_SECONDS
from playtests.exchange.merging.night import Night
from playtests.exchange.report import Doubt, Report
from playtests.topics import letters
from sessions.session import KNOWN_AS, PEOPLE_SOURCES, Session, day_in
from sessions.store.draft import Draft
from sessions.store.log import Event, new_id
from sessions.text import folded
from sessions.versions import STANDARD, Version

FEEDBACK_DAYS = 3
_MOST_CANDIDATES = 20
_LATEST = object()


class Offer(NamedTuple):
    """What a file holds of one playtest, by which it may be recognised under another name."""

    seconds: dict[int, float]
    responses: list[Body]


Offering = Callable[[], Offer]


class Matcher:
    def __init__(self, draft: Draft, report: Report) -> None:
        self.draft, self.report, self._erased = draft, report, Erased(draft.log)
        self._events = draft.log.read_all("playtest")
        self._nights: dict[str, Night] = {}
        self._named: defaultdict[str, dict[date | None, str]] = defaultdict(dict)
        self._similar: defaultdict[object, list[str]] = defaultdict(list)
        self._offers: dict[str, tuple[dict[int, float], set[object]]] = {}
        self._dated_by_feedback: set[str] = set()
        self._left_out: set[object] = set()
        known_as = {r.session: r.body["labels"] for r in draft.log.personal.find(KNOWN_AS)}
        labels = {
            playtest: labels_of(events, known_as.get(playtest, ()))
            for playtest, events in self._events.items()
            if events[-1].body["source"] in PEOPLE_SOURCES
        }
        for playtest, (own, *_) in labels.items():
            self._named[own[0]].setdefault(own[1], playtest)
        for playtest, every in labels.items():
            self.note(playtest, every)
        self.next_file()

    def next_file(self) -> None:
        """What one file keeps apart is not suspected of being the same."""
        self._similar.clear()
        for name, days in self._named.items():
            for day, playtest in days.items():
                self._similar[name].append(playtest)
                self._similar[day].append(playtest)
                self._similar[_LATEST].append(playtest)

    def note(self, playtest: str, labels: Iterable[Label]) -> None:
        for name, day in labels:
            self._named[name].setdefault(day, playtest)

    def find(self, playtest: str) -> Night | None:
        playtest = self.draft.current(playtest)
        if playtest not in self._nights and playtest in self._events:
            events = self._events[playtest]
            self._nights[playtest] = Night(self.draft, self.report, self._erased, playtest, events)
        return self._nights.get(playtest)

    def _night(self, playtest: str) -> Night:
        return self.find(playtest) or self._nights[playtest]

    def for_sheet(self, body: Body, sent: date | None, where: str, offer: Offering) -> Night | None:
        """``body`` is its details, should it be new. None if it is to be left out."""
        name, day = folded(body["name"]), day_in(body)
        namesakes = self._named[name]
        days = (
            [sent - timedelta(n) for n in range(FEEDBACK_DAYS + 1)] if sent and not day else [day]
        )
        if (day or sent) and (found := next(filter(None, map(namesakes.get, days)), None)):
            return self._matched(found, (name, next(d for d in days if d in namesakes)))
        if not (day or sent) and namesakes:
            return self._only(body["name"], where, set(namesakes.values()), name)
        body = body | {"date": str(days[0]) if days[0] else None}
        signs = [(name, d) for d in days] + [(name, None if day or sent else ANY_DAY)]
        was_deleted = self._erased.deleted((), signs[: len(days) if namesakes else None])
        if was_deleted and not self._brings_back(body):
            return None
        if not was_deleted and day and list(namesakes) == [None]:  # a sheet left it undated
            night = self._night(namesakes[None])
            if night.session.day is None:
                night.edit(day=day, place=night.session.place or body["place"])
                namesakes[day] = namesakes.pop(None)
                return self._matched(night.id, (name, day))
        if not was_deleted and not day and set(namesakes.values()) - self._dated_by_feedback:
            return self._only(body["name"], where, set(namesakes.values()), name)
        if twin := self._suspect(body, days, offer):
            return self._matched(twin.id, (name, days[0]))
        night = self._start(new_id(), [Event("opened", self.draft.now, body)])
        night.trail(self._erased.trail((), signs))
        self._dated_by_feedback |= set() if day else {night.id}
        return night

    def _matched(self, playtest: str, label: Label) -> Night:
        night = self._night(playtest)
        night.answer_to(label)
        self.note(playtest, [label])
        return night

    def _only(self, title: str, where: str, playtests: set[str], name: str) -> Night:
        nights = list(map(self._night, sorted(playtests)))
        gone = self._erased.deleted((), [(name, ANY_DAY)]) - nights[0].lineage
        if len(nights) > 1 or gone:
            days = sorted(str(each.session.day or "undated") for each in nights)
            raise ValueError(
                f"{where} has no date, and there are several playtests called {title} "
                f"({', '.join(days[-10:] + ['one that was deleted'] * bool(gone))}). Add a date "
                "column, or give --date YYYY-MM-DD."
            )
        day = next(day for day, each in self._named[name].items() if each == nights[0].id)
        return self._matched(nights[0].id, (name, day))

    def for_copy(
        self, ids: Sequence[str], events: list[Event], labels: list[Label], offer: Offering
    ) -> Night | None:
        """Another copy's playtest, under its id and any that it had before."""
        body, here = events[-1].body, {n.id: n for n in map(self.find, ids) if n}
        if len(here) > 1:
            first, second, *_ = (night.title for night in here.values())
            self.report.conflicts.append(
                f"{first} and {second} are one playtest in that copy. Merge them here first."
            )
            return None
        night, is_peoples = next(iter(here.values()), None), body["source"] in PEOPLE_SOURCES
        for each in ids:
            if self.draft.owner(each) and not self.find(each):
                raise ValueError(f"the id {each} belongs to something else here")
        if night is None and is_peoples:
            night = self._namesake(body, labels, offer)
            if not night and self._erased.deleted(ids, labels) and not self._brings_back(body):
                return None
            night = night or self._suspect(body, [day_in(body)], offer, skip_namesakes=True)
            version = Version.from_body(body["version"])
            if night and version.rules != STANDARD.rules and _is_assumed(night.session):
                night.adopt(version)
        night = night or self._start(ids[0], events)
        for each in ids:
            self.draft.alias(night.id, self.draft.current(each), night.id)
        night.trail(self._erased.trail(ids, labels))
        for label in labels if is_peoples else ():
            if label not in night.labels:
                self._matched(night.id, label)
        return night

    def _namesake(self, body: Body, labels: list[Label], offer: Offering) -> Night | None:
        found = next(filter(None, (self._named[name].get(day) for name, day in labels)), None)
        if found is None:
            return None
        night, theirs = self._night(found), _session(body)
        sides = (night.session, theirs)
        if theirs.version.rules != night.session.version.rules and not any(map(_is_assumed, sides)):
            return None
        if all(each.source != "sheet" for each in sides):  # each has its own deals: none doubles
            doubt = _same(theirs.title, night, "They have the same name and date.")
            return night if self.report.ask(doubt, usually=False) else None
        lengths = self._holds(night)[0]
        if all(abs(lengths.get(n, s) - s) <= SAME_SECONDS for n, s in offer().seconds.items()):
            return night
        doubt = _same(theirs.title, night, "They have the same name and date, but other deals.")
        return night if self.report.ask(doubt) else None

    def _brings_back(self, body: Body) -> bool:
        title = _session(body).title
        doubt = Doubt(
            f"Bring back {title}?",
            "It was deleted here.",
            "import it again, but for any players who had been erased",
            "leave it out",
        )
        if self.report.ask(doubt, usually=False):
            return True
        self.report.erased["playtest"] += title not in self._left_out
        self._left_out.add(title)
        return False

    def _suspect(
        self, body: Body, days: Sequence[date | None], offer: Offering, skip_namesakes: bool = False
    ) -> Night | None:
        """A stored playtest that may be this one under another name or date."""
        name = folded(body["name"])
        keys = (name, *days, None, _LATEST)
        near = [each for key in keys for each in self._similar.get(key, ())[-_MOST_CANDIDATES:]]
        offered = offer() if near else None
        for night in map(self._night, dict.fromkeys(near)):
            if offered is None or (skip_namesakes and (name, days[0]) in night.labels):
                continue
            is_near = night.session.day in (*days, None)
            names = {folded(event.body["name"]) for event in night.events}
            evidence = self._overlap(night, offered)
            if not evidence and is_near and any(_is_a_slip(name, each) for each in names):
                evidence = "Their names are much alike, or were."
            if evidence and self.report.ask(_same(_session(body).title, night, evidence)):
                return night
        return None

    def _holds(self, night: Night) -> tuple[dict[int, float], set[object]]:
        if night.id not in self._offers:
            deals = (deal for _, deal in night.played().values())
            bodies = (record.body for record in night.responses().values())
            self._offers[night.id] = (
                {deal.number: deal.seconds for deal in deals if deal.seconds},
                {_mark(body) for body in bodies if is_distinctive(body)},
            )
        return self._offers[night.id]

    def _overlap(self, night: Night, offer: Offer) -> str:
        lengths, responses = self._holds(night)
        shared = [(lengths[n], seconds) for n, seconds in offer.seconds.items() if n in lengths]
        is_telling = len({seconds for _, seconds in shared}) > 1
        if is_telling and all(abs(a - b) <= SAME_SECONDS for a, b in shared):
            return f"{counted(len(shared), 'deal')} have the same numbers and lengths."
        if responses and (same := sum(_mark(body) in responses for body in offer.responses)):
            return f"Both have {counted(same, 'response')} word for word."
        return ""

    def _start(self, playtest: str, events: list[Event]) -> Night:
        check_playtests(self.report.added["playtest"] + 1)
        info = self.draft.create(playtest, "playtest", playtest)
        self.draft.append(info, len(events), lambda: events)
        self._events[playtest] = events
        self.report.added["playtest"] += 1
        if events[-1].body["source"] in PEOPLE_SOURCES:
            self.note(playtest, labels_of(events))
        return self._night(playtest)


def _is_assumed(session: Session) -> bool:
    """A sheet that names no version is taken as Standard."""
    return session.source == "sheet" and session.version == STANDARD


def _session(body: Body) -> Session:
    return Session.of_events("", [Event("opened", 0, body)])


def _mark(body: Body) -> object:
    return minute(body), feedback.gist(body)


def _same(title: str, night: Night, evidence: str) -> Doubt:
    return Doubt(
        f"Is “{title}” in the file the same playtest as “{night.title}” here?",
        evidence,
        "add to the one that is here",
        "make it a playtest of its own",
    )


def _is_a_slip(name: str, other: str) -> bool:
    """ "Table 1" and "Table 2", or "Group A" and "Group B", are meant to differ."""
    labels = [re.findall(r"\d+|\b\w\b", each) for each in (name, other)]
    ratio = SequenceMatcher(None, letters(name), letters(other)).ratio()
    return labels[0] == labels[1] and ratio >= 0.85
