"""Finding the playtest that a sheet's row belongs to, by its name and date."""

from collections import defaultdict
from datetime import date, timedelta

from playtests.design import Design
from playtests.exchange.options import Report
from playtests.exchange.sheets import Entry
from sessions.session import Session, details, playtests_in
from sessions.store.log import Event, Log, new_id
from sessions.text import folded
from sessions.versions import STANDARD, Version

_FEEDBACK_WITHIN = timedelta(days=3)


class Matcher:
    def __init__(self, log: Log, report: Report) -> None:
        self.log, self.report = log, report
        self._named: defaultdict[str, dict[date | None, Session]] = defaultdict(dict)
        self._dated_by_feedback: set[str] = set()
        self._versions: dict[str, Version] = {}
        for session in playtests_in(log):
            self.note(session)

    def note(self, session: Session) -> None:
        self._named[folded(session.name)].setdefault(session.day, session)

    def exactly(self, name: str, day: date | None) -> Session | None:
        return self._named[folded(name)].get(day)

    def session_for(self, entry: Entry) -> Session:
        session = self._dated(entry, entry.day) if entry.day else self._undated(entry)
        if entry.version and self._version(entry).rules != session.version.rules:
            raise ValueError(
                f"{entry.where}: {session.title} is played under {session.version.name}, not "
                f"{entry.version}. Give each rules version its own playtest name."
            )
        return session

    def _dated(self, entry: Entry, day: date) -> Session:
        namesakes = self._named[folded(entry.playtest)]
        if list(namesakes) == [None]:  # an earlier sheet started it without a date
            session = namesakes[day] = namesakes.pop(None)
            session.edit(session.name, day, session.place or entry.place or "", session.version)
        return namesakes.get(day) or self._start(entry, day)

    def _undated(self, entry: Entry) -> Session:
        namesakes = self._named[folded(entry.playtest)]
        sent = entry.sent.date() if entry.sent else None
        if sent:
            if recent := [d for d in namesakes if d and d <= sent <= d + _FEEDBACK_WITHIN]:
                return namesakes[max(recent)]
            if all(each.id in self._dated_by_feedback for each in namesakes.values()):
                session = self._start(entry, sent)
                self._dated_by_feedback.add(session.id)
                return session
        if len(namesakes) > 1:
            days = ", ".join(sorted(str(day or "undated") for day in namesakes))
            raise ValueError(
                f"{entry.where} has no date, and there are several playtests called "
                f"{entry.playtest} ({days}). Add a date column, or give --date YYYY-MM-DD."
            )
        return next(iter(namesakes.values()), None) or self._start(entry, None)

    def _version(self, entry: Entry) -> Version:
        if entry.version and entry.version not in self._versions:
            try:
                self._versions[entry.version] = Design(self.log).version_called(entry.version)
            except ValueError as error:
                raise ValueError(f"{entry.where}: {error} Make it under Versions first.") from None
        return self._versions.get(entry.version or "", STANDARD)

    def _start(self, entry: Entry, day: date | None) -> Session:
        place, version = entry.place or "", self._version(entry)
        return self.create(
            new_id(), details("playtest", entry.playtest, "sheet", day, place, version)
        )

    def create(self, session_id: str, body: dict[str, object]) -> Session:
        self.log.create(session_id, "playtest", session_id, [Event("opened", self.log.now(), body)])
        self.report.added["playtest"] += 1
        session = Session(self.log, session_id)
        self.note(session)
        return session
