"""A class's results as tables: marks for a gradebook, and the answers one to a row."""

import re
from collections import Counter
from datetime import date, datetime

from engine.exercises.check import EDITION, LENGTHS, OCCASIONS
from engine.exercises.exercise import MISCONCEPTIONS, SKILLS
from engine.selfcheck import EXERCISES
from engine.words import capital
from sessions.classes.answers import Answered
from sessions.classes.progress import Progress, Student

Table = tuple[list[str], list[list[object]]]
OVERALL = "Overall"


def marks(progress: Progress) -> Table:
    """What a student has not tried is blank."""
    sat = (student.sitting(occasion) for student in progress.everyone for occasion in OCCASIONS)
    taken = {each.edition for each in sat} or {EDITION}
    own, seen = {}, Counter[str]()
    for question in progress.own_questions():
        if any(each.counts for _, each in question.answers):
            title = question.title[:60]
            seen[title] += 1
            own[question.id] = f"{title} ({seen[title]})" if seen[title] > 1 else title
    checks = {
        f"check {occasion} (of {LENGTHS[edition]})": (occasion, edition)
        for edition in sorted(taken)
        for occasion in OCCASIONS
    }
    has_coding = any(student.coding for student in progress.everyone)

    def row(student: Student) -> list[object]:
        mastery, counted = student.mastery, [each for each in student.answers if each.counts]
        last = date.fromtimestamp(student.answers[-1].record.at) if student.answers else None
        sittings = [(student.sitting(occasion), edition) for occasion, edition in checks.values()]
        return [
            *(student.school_id, student.real_name, last),
            per_cent(student.share_right()),
            *(student.name, student.note),
            *(sitting.score if sitting.edition == n else None for sitting, n in sittings),
            student.gain,
            len(counted) or None,
            sum(each.record.body["right"] for each in counted) if counted else None,
            len(student.levels) or None,
            *(per_cent(mastery.progress([s])) if mastery.tried[s] else None for s in SKILLS),
            *(per_cent(student.share_right(question)) for question in own),
            *([sum(student.coding.values()) if student.coding else None] if has_coding else []),
        ]

    header = ["Student ID", "Name", "Date", "Overall (%)", "student", "note", *checks, "gain"]
    header += ["answers", "right", "levels done"]
    header += [f"{title} (% mastered)" for title in SKILLS.values()]
    header += [f"{title} (% right)" for title in own.values()]
    header += [f"coding exercises (of {len(EXERCISES)})"] if has_coding else []
    return header, [row(student) for student in progress.everyone]


def shares(progress: Progress) -> dict[str, list[float | None]]:
    """Each kind of mark that a gradebook can take, as everyone's share of full marks."""
    header, rows = marks(progress)
    found = {OVERALL: [student.share_right() for student in progress.everyone]}
    for place, heading in enumerate(header):
        if scale := re.search(r" \((?:of (\d+)|% (\w+))\)$", heading):
            most = int(scale[1] or 100)
            title = heading if scale[1] else f"{heading[: scale.start()]} ({scale[2]})"
            cells = (row[place] for row in rows)
            found[capital(title)] = [c / most if isinstance(c, int) else None for c in cells]
    return found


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
    known = MISCONCEPTIONS.get(misconception or "")
    return [
        datetime.fromtimestamp(answered.record.at).isoformat(" ", "seconds"),
        *(answered.where, answered.topic, *words),
        *(None if right is None else int(right), int(answered.counts)),
        *(known and known.title, answered.record.body.get("reason")),
    ]


def per_cent(share: float | None) -> int | None:
    """Halves round up, as in school: 5 of 8 is 63."""
    return None if share is None else int(round(100 * share, 6) + 0.5)
