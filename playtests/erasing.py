"""Deleting playtests, and knowing what was erased when a file offers it again."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from playtests.frames import cache
from sessions.session import KNOWN_AS, day_in
from sessions.store.log import Event, Log
from sessions.text import folded

Label = tuple[str, date | None]
"""A playtest's folded name, and its day."""
ANY_DAY = "any day"
_LABEL = "night"
"""The first part of a label's erasure mark. Logs hold these marks, so it cannot be reworded."""


def labels_of(events: list[Event], known_as: Iterable[list[str]] = ()) -> list[Label]:
    """What files may call a playtest: its own name and day, and those that it came with."""
    first, last = events[0].body, events[-1].body
    own = [last, first] if first["source"] == "sheet" else [last]
    bodies = [*own, *({"name": name, "date": day} for name, day in known_as)]
    return list(dict.fromkeys((folded(body["name"]), day_in(body)) for body in bodies))


def remember_labels(log: Log, session: str) -> None:
    """Leave erasure marks for a playtest's names and ids.

    A later file of the playtest then finds who was erased from it, even once it is deleted.
    """
    events = log.read(session)
    known_as = log.personal.get(session, "", KNOWN_AS).get("labels", ())
    ever_called = [(folded(event.body["name"]), day_in(event.body)) for event in events]
    labels = labels_of(events, known_as) + ever_called
    facts: list[tuple[str, ...]] = [(_LABEL, name, str(day)) for name, day in labels]
    facts += [(_LABEL, name, ANY_DAY) for name, _ in labels]
    facts += [("playtest", each) for each in (session, *log.aliases.former(session, session))]
    log.erasure.leave(session, facts)


def delete_playtest(log: Log, session: str) -> None:
    """Delete a playtest for good. If its old files are imported again, the designer is asked."""
    with log.transaction():
        if log.head(session) is None:
            return
        remember_labels(log, session)
        log.personal.mark_names(session)
        log.erasure.leave(session, [("deleted", session)])
    cache.erase_playtests(log, session)


class Erased:
    """The marks of the whole log, read once."""

    def __init__(self, log: Log) -> None:
        self._mark = log.erasure.mark
        self._sessions: defaultdict[str, set[str]] = defaultdict(set)
        for mark, session in log.erasure.marks():
            self._sessions[mark].add(session)

    def __bool__(self) -> bool:
        return bool(self._sessions)

    def where(self, *parts: object) -> set[str]:
        """The playtests in which this mark was left."""
        return self._sessions.get(self._mark(*parts), set()) if self else set()

    def playtests(self, ids: Iterable[str], labels: Iterable[tuple[str, object]]) -> set[str]:
        """Earlier playtests with these ids or labels."""
        facts: list[tuple[str, ...]] = [("playtest", each) for each in ids]
        facts += [(_LABEL, name, str(day)) for name, day in labels]
        return {session for fact in facts for session in self.where(*fact)}

    def deleted(self, ids: Iterable[str], labels: Iterable[tuple[str, object]]) -> set[str]:
        return {each for each in self.playtests(ids, labels) if self.where("deleted", each)}
