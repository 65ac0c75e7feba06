"""One learner's answers. They are personal records, so that they can be erased."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from engine.exercises import Asked
from engine.exercises.exercise import Marking
from engine.exercises.mastery import Mastery, drill_credited
from engine.languages import _
from sessions.classes.joining import rows_of
from sessions.people import devices
from sessions.session import Session
from sessions.store.log import Log, StaleError, new_id
from sessions.store.personal import Record

LIVE = "live/"
"""Starts the key of an answer to a question that was put to the whole class."""


class Learner(NamedTuple):
    log: Log
    session: str
    player: str

    @classmethod
    def alone(cls, log: Log, device: str) -> "Learner":
        """Someone who is in no class is known by their browser."""
        if record := devices.recall(log, device, "learner"):
            return cls(log, record.session, record.player)
        with log.transaction():
            if devices.recall(log, device, "learner"):  # another tab was first
                return cls.alone(log, device)
            session = Session.open(log, "practice", "Lessons")
            learner = cls(log, session.id, session.add_player("You"))
            devices.remember(log, device, "learner", session.id, learner.player)
            return learner

    def note(self, key: str) -> dict[str, Any]:
        """Under the row that they are using, which is where ``save`` writes."""
        return self.log.personal.get(self.session, self.player, key)

    def notes(self, keys: str) -> list[Record]:
        """Under all their rows, oldest first. ``keys`` ends in ``*`` to match all that start so."""
        rows = rows_of(self.log, self.session, self.player)
        return together(self.log.personal.find(keys, self.session, row) for row in rows)

    def save(self, key: str, /, **body: object) -> None:
        with self.log.transaction():
            if not self.note("profile"):  # a page that is still open must not bring them back
                raise StaleError(_("Your teacher has removed your record. Reload the page."))
            self.log.personal.put(self.session, self.player, key, **body)

    def answer(
        self, asked: Asked, marking: Marking, key: str | None = None, **more: object
    ) -> None:
        """With a key, the first answer under it stands, in whichever tab it was given."""
        with self.log.transaction():
            if key is None or not self.note(key):
                about = {"about": asked.about} if asked.about else {}
                body = {"drill": asked.drill, "seed": asked.seed, **about, **marking._asdict()}
                self.save(key or f"answer/{new_id()}", **body, **more)

    def mastery(self) -> Mastery:
        return mastery_of(self.notes("answer/*"))


class LearnerWatch:
    """Notices when a browser becomes another learner, or its learner's records change.

    All the boxes on a page share one, so the records are read once for each change to the log.
    No box shows an answer to a class question, so a vote does not make them all redraw.
    """

    def __init__(self, log: Log, who: Callable[[], Learner]) -> None:
        self._log, self._who = log, who
        self._version: object = None
        self._records: list[Record] = []
        self._changes = 0

    def changes(self) -> int:
        if (version := self._log.database.version()) != self._version:
            learner = self._who()
            rulings = self._log.personal.find("ruling/*", learner.session, "")
            own = [each for each in learner.notes("*") if not each.key.startswith(LIVE)]
            records = [*own, *rulings]
            self._changes += records != self._records
            self._version, self._records = version, records
        return self._changes


def together(rows: Iterable[list[Record]]) -> list[Record]:
    """The records of a student's rows, oldest first. Homework that is under two counts once."""
    once = {(each.key, each.at): each for records in rows for each in records}
    return sorted(once.values(), key=lambda record: record.at)


def mastery_of(answers: list[Record]) -> Mastery:
    bodies = (each.body for each in sorted(answers, key=lambda record: record.at))
    return Mastery((drill_credited(b["drill"], b["seed"]), b["right"]) for b in bodies)
