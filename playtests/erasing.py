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


def labels_of(events: list[Event], known_as: Iterable[list[str]] = ()) -> list[Label]:
    """What files may call a playtest: its own name and day, and those that it came with."""
    first, last = events[0].body, events[-1].body
    own = [last, first] if first["source"] == "sheet" else [last]
    bodies = [*own, *({"name": name, "date": day} for name, day in known_as)]
    return list(dict.fromkeys((folded(body["name"]), day_in(body)) for body in bodies))


def mark_labels(log: Log, session: str) -> None:
    """So that a file of this playtest finds who was erased from it, even once it is gone."""
    events = log.read(session)
    known_as = log.personal.get(session, "", KNOWN_AS).get("labels", ())
    labels = labels_of(events, known_as) + [
        (folded(e.body["name"]), day_in(e.body)) for e in events
    ]
    signs: list[tuple[str, ...]] = [("night", name, str(day)) for name, day in labels]
    signs += [("night", name, ANY_DAY) for name, _ in labels]
    signs += [("playtest", each) for each in (session, *log.aliases.former(session, session))]
    log.erasure.leave(session, signs)


def delete_playtest(log: Log, session: str) -> None:
    """For good, and so that its old files do not bring it back unasked."""
    with log.transaction():
        if log.head(session) is None:
            return
        mark_labels(log, session)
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
        signs = [("playtest", each) for each in ids] + [("night", n, str(d)) for n, d in labels]
        return {session for sign in signs for session in self.where(*sign)}

    def deleted(self, ids: Iterable[str], labels: Iterable[tuple[str, object]]) -> set[str]:
        return {each for each in self.playtests(ids, labels) if self.where("deleted", each)}
