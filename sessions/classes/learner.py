"""One learner's answers. They are personal records, so that they can be erased."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.exercises.mastery import Mastery
from sessions.people import devices
from sessions.session import Session
from sessions.store.log import Log, StaleError, new_id
from sessions.store.personal import Record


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
        return self.log.personal.get(self.session, self.player, key)

    def notes(self, prefix: str) -> list[Record]:
        return self.log.personal.find(f"{prefix}/*", self.session, self.player)

    def save(self, key: str, /, **body: object) -> None:
        with self.log.transaction():
            if not self.note("profile"):  # a page that is still open must not bring them back
                raise StaleError("Your teacher has removed your record. Reload the page.")
            self.log.personal.put(self.session, self.player, key, **body)

    def answer(self, drill: str, seed: int | str, right: bool, misconception: str | None) -> None:
        self.save(
            f"answer/{new_id()}", drill=drill, seed=seed, right=right, misconception=misconception
        )

    def mastery(self) -> Mastery:
        return mastery_of(self.notes("answer"))


class LearnerWatch:
    """Notices when a browser becomes another learner, or its learner's records change.

    All the boxes on a page share one, so the records are read once for each change to the log.
    """

    def __init__(self, log: Log, who: Callable[[], Learner]) -> None:
        self._log, self._who = log, who
        self._version: object = None
        self._records: list[Record] = []
        self._changes = 0

    def changes(self) -> int:
        if (version := self._log.database.version()) != self._version:
            learner = self._who()
            records = self._log.personal.find("*", learner.session, learner.player)
            self._changes += records != self._records
            self._version, self._records = version, records
        return self._changes


def mastery_of(answers: list[Record]) -> Mastery:
    return Mastery((each.body["drill"], each.body["right"]) for each in answers)
