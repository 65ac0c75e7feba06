"""What a teacher sees of a class: each student's progress, and what the class gets wrong."""

from collections import defaultdict
from typing import NamedTuple

from engine.exercises import DRILLS, Asked
from engine.exercises.check import CHECK, OCCASIONS
from engine.exercises.exercise import MISCONCEPTIONS, SKILLS
from engine.exercises.mastery import Mastery
from sessions.classes.learner import mastery_of
from sessions.rooms import presence
from sessions.rooms.members import Member
from sessions.rooms.room import Room
from sessions.store.personal import Record

STUCK_MISSES, STUCK_AMONG = 3, 4
"""A student is stuck with this many misses among their last few answers."""


class Student(NamedTuple):
    player: str
    name: str
    note: str
    notebook: str | None
    """The page that they have open, if any."""
    mastery: Mastery
    stuck_on: str | None
    before: int | None
    after: int | None
    """Right answers in each check, once it is finished."""

    @property
    def gain(self) -> int | None:
        return None if self.before is None or self.after is None else self.after - self.before


class SeenMisconception(NamedTuple):
    misconception: str
    students: int
    times: int
    asked: Asked
    """The latest question on which it showed."""


class Progress:
    def __init__(self, room: Room) -> None:
        records = room.log.personal
        self._wrong: list[Record] = []
        answers: defaultdict[tuple[str, str], list[Record]] = defaultdict(list)
        for record in (
            *records.find("check/*", room.session.id),
            *records.find("answer/*", room.session.id),
        ):
            if record.player in room.members:
                answers[record.player, record.key.rpartition("/")[0]].append(record)
                self._wrong += [record] if record.body["misconception"] else []
        seen = presence.sightings(room)
        self.students = sorted(
            (
                Student(
                    player,
                    Member(room, player).name,
                    Member(room, player).note,
                    seen[player].notebook if player in seen and seen[player].here else None,
                    mastery_of(answers[player, "answer"]),
                    _stuck_on(answers[player, "answer"]),
                    _score(answers[player, "check/before"]),
                    _score(answers[player, "check/after"]),
                )
                for player in room.members
            ),
            key=lambda student: student.name.casefold(),
        )

    def mastered(self, skill: str) -> int:
        return sum(not student.mastery.to_go(skill) for student in self.students)

    def check_means(self) -> tuple[int, float, float] | None:
        """How many students finished both checks, and their mean scores before and after."""
        both = [(s.before or 0, s.after or 0) for s in self.students if s.gain is not None]
        if not both:
            return None
        before, after = (sum(scores) / len(both) for scores in zip(*both, strict=True))
        return len(both), before, after

    def seen_misconceptions(self) -> list[SeenMisconception]:
        """The misconceptions that have shown, those of the most students first."""
        found = []
        for name in MISCONCEPTIONS:
            if shown := [each for each in self._wrong if each.body["misconception"] == name]:
                latest = max(shown, key=lambda record: record.at).body
                students = len({record.player for record in shown})
                found.append(SeenMisconception(name, students, len(shown), Asked.of(latest)))
        return sorted(found, key=lambda seen: (-seen.students, -seen.times))

    def marks(self) -> tuple[list[str], list[list[object]]]:
        """A header, and a row for each student."""
        checks = [f"check {occasion} (of {len(CHECK)})" for occasion in OCCASIONS]
        header = ["student", "note", *checks, "gain", "answers", "right"]
        rows: list[list[object]] = [
            [
                *(s.name, s.note, s.before, s.after, s.gain),
                *(s.mastery.tried.total(), s.mastery.right.total()),
                *(round(100 * s.mastery.progress([skill])) for skill in SKILLS),
            ]
            for s in self.students
        ]
        return [*header, *(f"{title} (% mastered)" for title in SKILLS.values())], rows


def _score(answers: list[Record]) -> int | None:
    return sum(each.body["right"] for each in answers) if len(answers) == len(CHECK) else None


def _stuck_on(answers: list[Record]) -> str | None:
    missed = [each.body["drill"] for each in answers[-STUCK_AMONG:] if not each.body["right"]]
    return DRILLS[missed[-1]].skill if len(missed) >= STUCK_MISSES else None
