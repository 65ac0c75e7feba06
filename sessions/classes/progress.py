"""What a teacher sees of a class: each student's progress, and what the class gets wrong."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.exercises import DRILLS, Asked
from engine.exercises.exercise import MISCONCEPTIONS, Exercise
from engine.exercises.mastery import Mastery
from sessions.classes.answers import KINDS, Answered
from sessions.classes.checks import Sitting
from sessions.classes.course import levels_in
from sessions.classes.learner import mastery_of
from sessions.rooms import presence
from sessions.rooms.room import Room
from sessions.store.personal import Record
from sessions.text import upright

STUCK_MISSES, STUCK_AMONG = 3, 4
"""A student is stuck with this many misses among their last few answers."""


@dataclass
class Student:
    player: str
    records: defaultdict[str, list[Record]]
    """By the first part of their keys."""
    notebook: str | None
    """The page that they have open, if any."""
    is_removed: bool

    def _field(self, key: str, field: str) -> str:
        return next((str(each.body[field]) for each in self.records[key]), "")

    @property
    def name(self) -> str:
        """The one that classmates see."""
        return upright(self._field("profile", "name") or "Someone")

    @property
    def note(self) -> str:
        """Who this is, for the teacher alone. A class list fills it in."""
        return self._field("host-note", "text")

    @property
    def school_id(self) -> str:
        return self._field("roster", "id")

    @property
    def real_name(self) -> str:
        return self._field("roster", "name") or self.note or self.name

    @cached_property
    def answers(self) -> list[Answered]:
        """Oldest first. If the teacher puts a question of their own again, the first stands."""
        records = (each for kind in KINDS for each in self.records[kind])
        answers, asked = [], set()
        for record in sorted(records, key=lambda record: record.at):
            question = None if record.body.get("name") else Answered(record).own_question
            again = {"again": True} if question and question in asked else {}
            answers.append(Answered(record._replace(body=record.body | again) if again else record))
            asked.add(question)
        return answers

    @cached_property
    def mastery(self) -> Mastery:
        return mastery_of(self.records["answer"])

    @property
    def levels(self) -> set[int]:
        return levels_in(self.records["level"])

    def sitting(self, occasion: str) -> Sitting:
        return Sitting.among(self.records["check"], occasion)

    @cached_property
    def before(self) -> int | None:
        return self.sitting("before").score

    @cached_property
    def after(self) -> int | None:
        return self.sitting("after").score

    @property
    def gain(self) -> int | None:
        return None if self.before is None or self.after is None else self.after - self.before

    @property
    def stuck_on(self) -> str | None:
        latest = [each.body for each in self.records["answer"][-STUCK_AMONG:]]
        missed = [each["drill"] for each in latest if not each["right"] and each["drill"] in DRILLS]
        return DRILLS[missed[-1]].skill if len(missed) >= STUCK_MISSES else None

    def share_right(self, own_question: str | None = None) -> float | None:
        """Of the answers that count: all, or those to one of the teacher's questions."""
        marks = [
            each.record.body["right"]
            for each in self.answers
            if each.counts and (own_question is None or each.own_question == own_question)
        ]
        return sum(marks) / len(marks) if marks else None


class SeenMisconception(NamedTuple):
    misconception: str
    students: list[Student]
    times: int
    asked: Asked | None
    """The latest question on which it showed."""


class OwnQuestion(NamedTuple):
    id: str
    title: str
    answers: list[tuple[Student, Answered]]

    @property
    def exercise(self) -> Exercise:
        """As it was last answered."""
        return self.answers[-1][1].asked.exercise()


class CheckMeans(NamedTuple):
    length: int
    students: int
    before: float
    after: float


class Progress:
    def __init__(self, room: Room) -> None:
        records: dict[str, defaultdict[str, list[Record]]] = {
            player: defaultdict(list) for player in (*room.members, *room.removed)
        }
        for kind in (*KINDS, "level", "profile", "host-note", "roster"):
            for record in room.log.personal.find(f"{kind}*", room.session.id):
                if record.player in records:
                    records[record.player][record.key.partition("/")[0]].append(record)
        pages = {p: seen.notebook for p, seen in presence.sightings(room).items() if seen.here}
        everyone = (Student(p, own, pages.get(p), p in room.removed) for p, own in records.items())
        self.everyone = sorted(everyone, key=lambda each: (each.note or each.name).casefold())
        self.students = [student for student in self.everyone if not student.is_removed]

    def student(self, player: str | None) -> Student | None:
        return next((each for each in self.everyone if each.player == player), None)

    def mastered(self, skill: str) -> int:
        return sum(not student.mastery.to_go(skill) for student in self.students)

    def check_means(self) -> list[CheckMeans]:
        """Of those who finished both checks, for each edition, the latest first."""
        scores: defaultdict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
        for each in self.students:
            if each.before is not None and each.after is not None:
                sitting = each.sitting("after")
                scores[sitting.edition, sitting.length].append((each.before, each.after))
        return [
            CheckMeans(length, len(both), *(sum(s) / len(both) for s in zip(*both, strict=True)))
            for (_, length), both in sorted(scores.items(), reverse=True)
        ]

    def misconceptions(self) -> list[SeenMisconception]:
        """All of them, those of the most students first."""
        shown: defaultdict[str | None, list[tuple[Student, Answered]]] = defaultdict(list)
        for student in self.students:
            for each in student.answers:
                shown[each.record.body.get("misconception")].append((student, each))
        found = []
        for name in MISCONCEPTIONS:
            students = list({student.player: student for student, _ in shown[name]}.values())
            known = (each for _, each in shown[name] if each.asked.is_known)
            latest = max(known, key=lambda each: each.record.at, default=None)
            found.append(
                SeenMisconception(name, students, len(shown[name]), latest and latest.asked)
            )
        return sorted(found, key=lambda seen: (-len(seen.students), -seen.times))

    def own_questions(self) -> list[OwnQuestion]:
        """In the order in which they were first answered."""
        answers = [(s, each) for s in self.everyone for each in s.answers if each.own_question]
        found: dict[str, OwnQuestion] = {}
        for student, each in sorted(answers, key=lambda pair: pair[1].record.at):
            key = each.own_question or ""
            found.setdefault(key, OwnQuestion(key, each.topic, [])).answers.append((student, each))
        return list(found.values())
