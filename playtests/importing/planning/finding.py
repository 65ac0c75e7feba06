"""Finding the playtest that a file means: by its id, or by its name and date."""

from collections import defaultdict
from datetime import date, timedelta
from functools import cached_property

from playtests.design import Design
from playtests.erasing import ANY_DAY, Erased, Label, labels_of
from playtests.importing.offers import CopyOffer, SheetOffer, check_playtests
from playtests.importing.planning.plan import Plan, Question
from playtests.importing.planning.playtest import Playtest, has_assumed_rules
from sessions.session import KNOWN_AS, PEOPLE_SOURCES, Session, details
from sessions.store.draft import Draft
from sessions.store.log import Event, new_id
from sessions.text import folded
from sessions.versions import STANDARD, Version

FEEDBACK_DAYS = 3
"""A response belongs to a playtest that was held up to so many days before it was sent."""


class Finder:
    def __init__(self, draft: Draft, plan: Plan) -> None:
        self.draft, self.plan, self._erased = draft, plan, Erased(draft.log)
        self._events = draft.log.read_all("playtest")
        self._playtests: dict[str, Playtest] = {}
        self._named: defaultdict[str, dict[date | None, str]] = defaultdict(dict)
        """Ids, by name and day."""
        self._dated_by_responses: set[str] = set()
        self._left_out: set[str] = set()
        known_as = {r.session: r.body["labels"] for r in draft.log.personal.find(KNOWN_AS)}
        labels = {
            playtest: labels_of(events, known_as.get(playtest, ()))
            for playtest, events in self._events.items()
            if events[-1].body["source"] in PEOPLE_SOURCES
        }
        for playtest, (present, *_) in labels.items():  # these outrank any earlier labels
            self._index(playtest, [present])
        for playtest, every in labels.items():
            self._index(playtest, every)

    def find(self, playtest: str) -> Playtest | None:
        playtest = self.draft.current(playtest)
        return self._open(playtest) if playtest in self._events else None

    def write_deals(self) -> None:
        for playtest in self._playtests.values():
            playtest.write_deals()

    def version_called(self, name: str | None, where: str) -> Version:
        if name and folded(name) not in self._versions:
            names = ", ".join(each.name for each in self._versions.values())
            raise ValueError(
                f"{where}: There is no rules version “{name}”. There are: {names}. Make it under "
                "Versions first."
            )
        return self._versions[folded(name)] if name else STANDARD

    @cached_property
    def _versions(self) -> dict[str, Version]:
        """Sheets are planned last, so those that this import's archives bring are among them."""
        log = self.draft.log
        brought = [v for each in self._playtests.values() for v in each.session.versions]
        saved = Design.of_events("design", self.draft.events("design"), log).saved.values()
        return {folded(v.name): v for v in (*brought, *Design(log).played().values(), *saved)}

    def for_sheet(self, offer: SheetOffer, where: str) -> Playtest | None:
        """The playtest that a sheet's rows belong to, or None if they are to be left out."""
        version = self.version_called(offer.version, where)
        playtest = self._for_rows(offer, version, where)
        differs = playtest and offer.version and playtest.session.version.rules != version.rules
        if playtest and differs and offer.responses:
            raise ValueError(
                f"{where}: {playtest.title} is played under {playtest.session.version.name}, not "
                f"{offer.version}. Give each rules version its own playtest name."
            )
        return playtest

    def _for_rows(self, offer: SheetOffer, version: Version, where: str) -> Playtest | None:
        """The playtest with the rows' name and date. Failing that, a namesake or a new one."""
        name, days = folded(offer.name), _days_meant(offer)
        namesakes = self._named[name]
        for meant in days:
            if meant in namesakes:
                return self._matched(namesakes[meant], (name, meant))
        if namesakes and not days:
            return self._the_only(offer.name, where)

        day = days[0] if days else None
        body = details("playtest", offer.name, "sheet", day, offer.place, version)
        dated_labels: list[tuple[str, object]] = [(name, each) for each in days]
        all_labels = [*dated_labels, (name, None if days else ANY_DAY)]
        if self._erased.deleted((), dated_labels if namesakes else all_labels):
            if not self._brings_back(Session.of_events("", [Event("opened", 0, body)])):
                return None
        elif offer.day and self._is_one_undated(namesakes):
            playtest = self._open(namesakes.pop(None))
            playtest.edit(day=day, place=playtest.session.place or offer.place)
            return self._matched(playtest.id, (name, day))
        elif offer.sent and set(namesakes.values()) - self._dated_by_responses:
            return self._the_only(offer.name, where)

        playtest = self._start(new_id(), [Event("opened", self.draft.now, body)])
        if self._erased:
            playtest.lineage.update(self._erased.playtests((), all_labels))
        if offer.sent:
            self._dated_by_responses.add(playtest.id)
        return playtest

    def _is_one_undated(self, namesakes: dict[date | None, str]) -> bool:
        """Whether there is just one playtest of that name, which an earlier sheet left undated."""
        return list(namesakes) == [None] and not self._open(namesakes[None]).session.day

    def _the_only(self, title: str, where: str) -> Playtest:
        name = folded(title)
        playtest, *others = map(self._open, sorted(set(self._named[name].values())))
        was_deleted = self._erased.deleted((), [(name, ANY_DAY)]) - playtest.lineage
        if others or was_deleted:
            days = sorted(str(each.session.day or "undated") for each in (playtest, *others))[-10:]
            days += ["one that was deleted"] if was_deleted else []
            raise ValueError(
                f"{where} has no date, and there are several playtests called {title} "
                f"({', '.join(days)}). Add a date column, or give --date YYYY-MM-DD."
            )
        return self._matched(playtest.id, (name, next(iter(self._named[name]))))

    def for_copy(self, offer: CopyOffer) -> Playtest | None:
        """The playtest with the offer's id, past or present, or None if it is to be left out."""
        ids = [offer.id, *(old for old, new in offer.aliases if new == offer.id)]
        here = self._with_ids(ids)
        if len(here) > 1:
            self.plan.conflicts.append(
                f"{here[0].title} and {here[1].title} are one playtest in that copy. Merge them "
                "here first."
            )
            return None
        if not offer.events:
            if not here:
                raise ValueError(
                    "some rows belong to a playtest that is not here: add sessions.csv"
                )
            return here[0]

        theirs, labels = offer.session, _labels_of(offer)
        playtest = here[0] if here else self._namesake(theirs, labels)
        if not playtest and self._erased.deleted(ids, labels) and not self._brings_back(theirs):
            return None
        playtest = playtest or self._start(offer.id, offer.events)
        for each in ids:
            self.draft.alias(playtest.id, self.draft.current(each), playtest.id)
        if self._erased:
            playtest.lineage.update(self._erased.playtests(ids, labels))
        for label in labels:
            if label not in playtest.labels:
                self._matched(playtest.id, label)
        return playtest

    def _with_ids(self, ids: list[str]) -> list[Playtest]:
        """The playtests here that have any of these ids, each once."""
        found = []
        for each in ids:
            playtest = self.find(each)
            if playtest is None and self.draft.owner(each):
                raise ValueError(f"the id {each} belongs to something else here")
            if playtest and playtest not in found:
                found.append(playtest)
        return found

    def _namesake(self, theirs: Session, labels: list[Label]) -> Playtest | None:
        """The playtest here with the same name and date, if it can be the same one.

        Only a sheet can tell of deals that are stored under another id. So two playtests that were
        each played or recorded stay apart, as do two with different rules.
        """
        ids = [self._named[name][day] for name, day in labels if day in self._named[name]]
        if not ids:
            return None
        ours = self._open(ids[0])
        if "sheet" not in (ours.session.source, theirs.source):
            return None
        if ours.rules_played.isdisjoint(version.rules for version in theirs.versions):
            if ours.has_assumed_rules:
                ours.adopt(theirs.version)
            elif not has_assumed_rules(theirs):
                return None
        return ours

    def _brings_back(self, session: Session) -> bool:
        question = Question(
            f"Bring back {session.title}?",
            "It was deleted here.",
            yes="import it again, but for any players who had been erased",
            no="leave it out",
            is_optional=True,
        )
        if self.plan.ask(question):
            return True
        self._left_out.add(session.title)
        self.plan.erased["playtest"] = len(self._left_out)
        return False

    def _start(self, playtest: str, events: list[Event]) -> Playtest:
        self.plan.added["playtest"] += 1
        check_playtests(self.plan.added["playtest"])
        self.draft.create(playtest, "playtest", playtest)
        self.draft.append(playtest, len(events), lambda: events)
        self._events[playtest] = events
        if events[-1].body["source"] in PEOPLE_SOURCES:
            self._index(playtest, labels_of(events))
        return self._open(playtest)

    def _open(self, playtest: str) -> Playtest:
        if playtest not in self._playtests:
            events = self._events[playtest]
            self._playtests[playtest] = Playtest(
                self.draft, self.plan, self._erased, playtest, events
            )
        return self._playtests[playtest]

    def _matched(self, playtest: str, label: Label) -> Playtest:
        self._open(playtest).add_label(label)
        self._index(playtest, [label])
        return self._open(playtest)

    def _index(self, playtest: str, labels: list[Label]) -> None:
        for name, day in labels:
            self._named[name].setdefault(day, playtest)


def _days_meant(offer: SheetOffer) -> list[date]:
    """The days on which its playtest may have been held, the likeliest first."""
    if offer.sent:
        return [offer.sent - timedelta(days) for days in range(FEEDBACK_DAYS + 1)]
    return [offer.day] if offer.day else []


def _labels_of(offer: CopyOffer) -> list[Label]:
    """Simulations and examples are never matched by name."""
    if offer.session.source not in PEOPLE_SOURCES:
        return []
    known_as = (record.body["labels"] for record in offer.records if record.key == KNOWN_AS)
    return labels_of(offer.events, next(known_as, ()))
