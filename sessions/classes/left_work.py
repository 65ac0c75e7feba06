"""Work that was done in a browser outside any class, and whose it is.

A tablet may be shared, so the work goes to a student only when they say that it is theirs.
"""

from typing import NamedTuple

from sessions.classes.learner import Learner
from sessions.people import devices
from sessions.store.log import Log, StaleError, new_id
from sessions.store.personal import Record

_WORK = (
    "answer/",
    "level/",
    "playing/",
    "own/",
    "check/before",
    "predicted/",
    "dealt/",
    "trail/",
    "reached/",
    "counted",
    "track",
)
"""The records that can come along to a class. The check after is the teacher's to open."""
_NOT_MINE, _RECEIPT = "not-mine", "brought"


class LeftWork(NamedTuple):
    student: Learner
    device: str
    records: list[Record]

    @classmethod
    def to_ask_about(cls, student: Learner, device: str) -> "LeftWork | None":
        """What this browser holds, unless the student has said that it is not theirs."""
        log = student.log
        alone = devices.recall(log, device, "learner")
        stored = log.personal.find("*", alone.session, alone.player) if alone else []
        records = [each for each in stored if each.key.startswith(_WORK)]
        if all(each.key == "track" for each in records):
            return None
        work = cls(student, device, records)
        refusal = devices.recall(log, device, _NOT_MINE)
        was_refused = refusal and refusal.player == student.player and refusal.at >= work.last_at
        return None if was_refused else work

    @property
    def last_at(self) -> float:
        return max(each.at for each in self.records)

    def count(self, *kinds: str) -> int:
        return sum(each.key.startswith(kinds) for each in self.records)

    def leave(self) -> None:
        """It stays in the browser, for whoever did it."""
        log, session, player = self.student
        devices.remember(log, self.device, _NOT_MINE, session, player)

    def take(self) -> None:
        """It leaves the browser. Where the class has the same thing already, that stands."""
        student = self.student
        log, session, player = student
        with log.transaction():
            if LeftWork.to_ask_about(student, self.device) != self:
                raise StaleError
            has_a_check = student.notes("check/before*") or student.note("check-reset/before")
            taken, outdone = {}, []
            for record in self.records:
                log.personal.drop(*record.primary_key)
                if student.note(record.key) or (has_a_check and record.key.startswith("check/")):
                    outdone.append((record.key, record.at, record.body))
                else:
                    log.personal.restore(record._replace(session=session, player=player))
                    taken[record.key] = record.at
            origin = self.records[0].session, self.records[0].player
            student.save(f"{_RECEIPT}/{new_id()}", origin=origin, taken=taken, outdone=outdone)


def ask_again(log: Log, device: str) -> None:
    """Typing a code once more puts right a “No” that was tapped by mistake."""
    devices.forget(log, device, _NOT_MINE)


def has_brought_work(student: Learner) -> bool:
    return bool(student.notes(f"{_RECEIPT}/*"))


def give_back(student: Learner) -> None:
    """To the browsers that it came from. What has been done again in class since then stays."""
    personal = student.log.personal
    with student.log.transaction():
        for receipt in student.notes(f"{_RECEIPT}/*"):
            session, player = receipt.body["origin"]
            stored = personal.find("*", receipt.session, receipt.player)
            brought = [each for each in stored if receipt.body["taken"].get(each.key) == each.at]
            for record in (*brought, receipt):
                personal.drop(*record.primary_key)
            browser = Learner(student.log, session, player)
            returning = [(each.key, each.at, each.body) for each in brought]
            for key, at, body in (*returning, *receipt.body["outdone"]):
                if browser.note("profile") and not browser.note(key):
                    personal.restore(Record(session, player, key, at, body))
