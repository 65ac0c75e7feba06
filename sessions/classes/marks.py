"""A class's results as tables: marks for a gradebook, and the answers one to a row."""

from collections import Counter
from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from typing import NamedTuple

from engine.exercises.check import EDITION, LENGTHS, OCCASIONS
from engine.exercises.exercise import MISCONCEPTIONS, SKILLS
from engine.selfcheck import EXERCISES
from engine.words import capital
from sessions.classes.answers import Answered
from sessions.classes.progress import Progress, Student

Table = tuple[list[str], list[list[object]]]
OVERALL = "Overall"


class Mark(NamedTuple):
    """A column of the marks that a gradebook can take."""

    title: str
    heading: str
    out_of: int
    score: Callable[[Student], int | None]


def marks(progress: Progress) -> Table:
    """What a student has not tried is blank."""
    checks, others = _checks(progress), _skills_and_questions(progress)
    header = ["Student ID", "Name", "Date", "Overall (%)", "student", "note"]
    header += [mark.heading for mark in checks]
    header += ["gain", "answers", "right", "levels done"]
    header += [mark.heading for mark in others]
    return header, [_row(student, checks, others) for student in progress.everyone]


def _row(student: Student, checks: list[Mark], others: list[Mark]) -> list[object]:
    last_day = date.fromtimestamp(student.answers[-1].record.at) if student.answers else None
    counted = [each.record.body["right"] for each in student.answers if each.counts]
    right = sum(counted) if counted else None
    row: list[object] = [student.school_id, student.real_name, last_day]
    row += [per_cent(student.share_right()), student.name, student.note]
    row += [mark.score(student) for mark in checks]
    row += [student.gain, len(counted) or None, right, len(student.levels) or None]
    row += [mark.score(student) for mark in others]
    return row


def shares(progress: Progress) -> dict[str, list[float | None]]:
    """Each kind of mark that a gradebook can take, as everyone's share of full marks."""
    found = {OVERALL: [student.share_right() for student in progress.everyone]}
    for mark in (*_checks(progress), *_skills_and_questions(progress)):
        scores = map(mark.score, progress.everyone)
        found[capital(mark.title)] = [None if n is None else n / mark.out_of for n in scores]
    return found


def _checks(progress: Progress) -> list[Mark]:
    """The two checks, in each edition that anyone has sat."""
    sittings = (each.sitting(occasion) for each in progress.everyone for occasion in OCCASIONS)
    editions = {sitting.edition for sitting in sittings} or {EDITION}
    return [
        _points(f"check {occasion}", LENGTHS[edition], partial(_check_score, occasion, edition))
        for edition in sorted(editions)
        for occasion in OCCASIONS
    ]


def _skills_and_questions(progress: Progress) -> list[Mark]:
    """The kit's skills, the teacher's own questions, and coding if anyone has done some."""
    found = [
        _percentage(title, "mastered", partial(_mastered, skill)) for skill, title in SKILLS.items()
    ]
    for question, title in _question_titles(progress).items():
        found.append(_percentage(title, "right", partial(_right, question)))
    if any(student.coding for student in progress.everyone):
        found.append(_points("coding exercises", len(EXERCISES), _exercises_passed))
    return found


def _points(title: str, out_of: int, score: Callable[[Student], int | None]) -> Mark:
    heading = f"{title} (of {out_of})"
    return Mark(heading, heading, out_of, score)


def _percentage(title: str, of_what: str, score: Callable[[Student], int | None]) -> Mark:
    return Mark(f"{title} ({of_what})", f"{title} (% {of_what})", 100, score)


def _question_titles(progress: Progress) -> dict[str, str]:
    """By id, for the teacher's questions that count. Those that begin alike are numbered."""
    titles = {}
    seen: Counter[str] = Counter()
    for question in progress.own_questions():
        if any(each.counts for _, each in question.answers):
            title = question.title[:60]
            seen[title] += 1
            titles[question.id] = f"{title} ({seen[title]})" if seen[title] > 1 else title
    return titles


def _check_score(occasion: str, edition: int, student: Student) -> int | None:
    sitting = student.sitting(occasion)
    return sitting.score if sitting.edition == edition else None


def _mastered(skill: str, student: Student) -> int | None:
    return per_cent(student.mastery.progress([skill])) if student.mastery.tried[skill] else None


def _right(question: str, student: Student) -> int | None:
    return per_cent(student.share_right(question))


def _exercises_passed(student: Student) -> int | None:
    return sum(student.coding.values()) if student.coding else None


def answers(progress: Progress) -> Table:
    header = ["Student ID", "Name", "time", "where", "topic", "question", "cards", "answer"]
    header += ["right answer", "right", "counts", "misconception", "reason"]
    rows = [
        [student.school_id, student.real_name, *_answer(each)]
        for student in progress.everyone
        for each in student.answers
    ]
    return header, rows


def _answer(answered: Answered) -> list[object]:
    given, right, misconception = answered.marking
    words = [""] * 4
    if answered.asked.is_known:
        asked = answered.exercise()
        cards = " | ".join(map(str, asked.hands))
        words = [asked.prompt, cards, asked.in_words(given), asked.in_words(asked.solution)]
    time = datetime.fromtimestamp(answered.record.at).isoformat(" ", "seconds")
    known = MISCONCEPTIONS.get(misconception or "")
    row: list[object] = [time, answered.where, answered.topic, *words]
    row += [None if right is None else int(right), int(answered.counts)]
    row += [known and known.title, answered.record.body.get("reason")]
    return row


def per_cent(share: float | None) -> int | None:
    """Halves round up, as in school: 5 of 8 is 63."""
    return None if share is None else int(round(100 * share, 6) + 0.5)
