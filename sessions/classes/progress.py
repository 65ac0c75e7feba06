"""What a teacher sees of a class: each student's progress, and what the class gets wrong."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from engine.exercises import DRILLS, OWN, Asked
from engine.exercises.check import OCCASIONS
from engine.exercises.exercise import MISCONCEPTIONS, Exercise
from engine.exercises.mastery import Mastery
from sessions.classes import coding
from sessions.classes.answers import KINDS, Answered, question_id
from sessions.classes.checks import Sitting
from sessions.classes.course import levels_in
from sessions.classes.joining import students_in
from sessions.classes.learner import LIVE, mastery_of, together
from sessions.classes.rulings import Rulings
from sessions.rooms import presence
from sessions.rooms.room import Room
from sessions.store.personal import Record
from sessions.text import upright

STUCK_AMONG = 4
STUCK_MISSES = 3
"""A student is stuck with this many misses among their last few answers."""
_READ = (*KINDS, "level", coding.KIND, "profile", "host-note", "roster")


@dataclass
class Student:
    rows: list[str]
    """One, unless the teacher has joined some. The first names them."""
    records: dict[str, list[Record]]
    """By the first part of their keys."""
    notebook: str | None
    """The page that they have open, if any."""
    is_removed: bool
    rulings: Rulings

    @property
    def player(self) -> str:
        return self.rows[0]

    def _field(self, key: str, field: str) -> str:
        return next((str(r.body[field]) for r in self.records[key] if r.player == self.player), "")

    @property
    def name(self) -> str:
        """The one that classmates see."""
        return upright(self._field("profile", "name") or "Someone")

    @property
    def note(self) -> str:
        """Who this is, for the teacher alone. A class list fills it in."""
        return self._field("host-note", "text")

    @property
    def known_as(self) -> str:
        """The name that the teacher sees."""
        return self.note or self.name

    @property
    def school_id(self) -> str:
        return self._field("roster", "id")

    @property
    def real_name(self) -> str:
        return self._field("roster", "name") or self.note or self.name

    @cached_property
    def answers(self) -> list[Answered]:
        """Oldest first. Where the same thing was answered twice, the second is marked ``again``."""
        records = (each for kind in KINDS for each in self.records[kind])
        answers, asked = [], set()
        for record in sorted(records, key=lambda record: record.at):
            question = _what_was_asked(record)
            if question in asked or self._is_of_another_sitting(record):
                record = record._replace(body=record.body | {"again": True})
            else:
                asked.add(question)
            answers.append(self.rulings.read(record))
        return answers

    def _is_of_another_sitting(self, record: Record) -> bool:
        """Only the first sitting of a check that they finished counts."""
        for occasion in OCCASIONS:
            if record.key.startswith(f"check/{occasion}"):
                counting = self.sitting(occasion).answers
                return bool(counting) and record not in counting
        return False

    @cached_property
    def mastery(self) -> Mastery:
        return mastery_of(self.records["answer"])

    @property
    def levels(self) -> set[int]:
        return levels_in(self.records["level"])

    @cached_property
    def coding(self) -> dict[str, bool]:
        """Whether they have passed each coding exercise that they have tried."""
        return coding.results_in(each.key for each in self.records[coding.KIND])

    def sitting(self, occasion: str) -> Sitting:
        return self._sittings[occasion]

    @cached_property
    def _sittings(self) -> dict[str, Sitting]:
        return {each: Sitting.among(self.records["check"], each) for each in OCCASIONS}

    @cached_property
    def before(self) -> int | None:
        return self.sitting("before").score

    @cached_property
    def after(self) -> int | None:
        return self.sitting("after").score

    @property
    def gain(self) -> int | None:
        """Only between two checks of one edition."""
        if self.before is None or self.after is None:
            return None
        is_comparable = self.sitting("before").edition == self.sitting("after").edition
        return self.after - self.before if is_comparable else None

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


def _what_was_asked(record: Record) -> tuple[str | None, ...]:
    """The same when a teacher puts their question again, or it is answered under two rows."""
    body = record.body
    if body["drill"] != OWN:
        return (record.key,) if record.key.startswith(LIVE) else (record.key, record.player)
    if body.get("name"):  # it may be dealt afresh each time, so its number tells them apart
        return record.key, question_id(body["about"])
    return (Answered(record).own_question,)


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
        return self.answers[-1][1].exercise()

    def answers_given(self) -> list[tuple[str, bool | None, list[str]]]:
        """Each first answer, whether it is right, and who gave it. The commonest come first."""
        givers: dict[tuple[str, bool | None], list[str]] = {}
        is_dealt = len({each.exercise().prompt for _, each in self.answers}) > 1
        for student, each in self.answers:
            given, right, _ = each.marking
            words = each.exercise().in_words(given)
            if is_dealt and right is not None:
                words = "Right" if right else "Wrong"
            if not each.record.body.get("again"):
                givers.setdefault((words, right), []).append(student.known_as)
        groups = [(words, right, names) for (words, right), names in givers.items()]
        return sorted(groups, key=lambda group: -len(group[2]))


class CheckMeans(NamedTuple):
    length: int
    students: int
    before: float
    after: float


class Progress:
    def __init__(self, room: Room) -> None:
        log, session = room.log, room.session.id
        stored: defaultdict[tuple[str, str], list[Record]] = defaultdict(list)
        for kind in _READ:
            for record in log.personal.find(f"{kind}*", session):
                stored[record.player, record.key.partition("/")[0]].append(record)
        pages = {p: seen.notebook for p, seen in presence.sightings(room).items() if seen.here}
        self.rulings = Rulings(log, session)

        def student(rows: list[str]) -> Student:
            records = {kind: [r for row in rows for r in stored[row, kind]] for kind in _READ}
            records["answer"] = together(stored[row, "answer"] for row in rows)
            page = next((pages[row] for row in rows if row in pages), None)
            return Student(rows, records, page, set(rows) <= set(room.removed), self.rulings)

        everyone = map(student, students_in(room))
        self.everyone = sorted(everyone, key=lambda each: each.known_as.casefold())
        self.students = [student for student in self.everyone if not student.is_removed]

    def student(self, player: str | None) -> Student | None:
        return next((each for each in self.everyone if player in each.rows), None)

    def mastered(self, skill: str) -> int:
        return sum(not student.mastery.to_go(skill) for student in self.students)

    def finished(self, level: int) -> int:
        return sum(level in student.levels for student in self.students)

    def passed(self, exercise: str) -> int:
        return sum(student.coding.get(exercise, False) for student in self.students)

    def check_means(self) -> list[CheckMeans]:
        """Of those who finished both checks, for each edition, the latest first."""
        scores: defaultdict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
        for each in self.students:
            if each.before is not None and each.after is not None and each.gain is not None:
                sitting = each.sitting("after")
                scores[sitting.edition, sitting.length].append((each.before, each.after))
        means = []
        for (_, length), pairs in sorted(scores.items(), reverse=True):
            before, after = zip(*pairs, strict=True)
            means.append(CheckMeans(length, len(pairs), fmean(before), fmean(after)))
        return means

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
