"""One learner's answers. They are personal records, so that they can be erased."""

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
        with log.transaction():
            if record := devices.recall(log, device, "learner"):
                return cls(log, record.session, record.player)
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


def mastery_of(answers: list[Record]) -> Mastery:
    return Mastery((each.body["drill"], each.body["right"]) for each in answers)
