"""Comparing two responses, question by question."""

import re
from collections import defaultdict
from typing import Any

from playtests import feedback
from playtests.topics import letters
from sessions.text import folded

Body = dict[str, Any]
Answers = list[dict[str, Any]]
_MASKS = re.compile(r"\[(?:name|e-mail address|ip address|phone number)\]")


def by_question(body: Body) -> dict[str, Answers]:
    """A response's answers by question. Tick boxes give several to one."""
    found: defaultdict[str, Answers] = defaultdict(list)
    for answer in body["answers"]:
        found[letters(answer["wording"])].append(answer)
    return found


def minute(body: Body) -> float | None:
    """The minute in which it was sent, since a spreadsheet drops the seconds when it saves."""
    return float(body["sent"] // 60) if body["sent"] else None


def fingerprints(body: Body) -> set[str]:
    """The digests of these answers, and of any that they replaced."""
    return {feedback.digest(body), *body.get("formerly", ())}


def is_distinctive(body: Body) -> bool:
    """Whether two people are unlikely to have given just this."""
    has_words = any(a["kind"] == "text" and len(a["value"]) > 9 for a in body["answers"])
    return bool(body["sent"]) or has_words


def are_one_row(old: Body, new: Body) -> bool:
    """Whether they are identical, but for masked names and columns that one of them lacks."""
    was, now = by_question(old).keys(), by_question(new).keys()
    return (was <= now or now <= was) and not difference(old, new)


def difference(old: Body, new: Body) -> str | None:
    """The first question that both answer, but differently."""
    stored = by_question(old)
    for question, answers in by_question(new).items():
        if question in stored and not _agree(stored[question], answers):
            texts = answers[0]["wording"], _given(stored[question]), _given(answers)
            wording, was, now = (text if len(text) < 90 else text[:88] + "…" for text in texts)
            return f"“{wording}” is stored as “{was}”, and here is “{now}”."
    return None


def _given(answers: Answers) -> str:
    return ", ".join(map(feedback.given_in, answers))


def _agree(old: Answers, new: Answers) -> bool:
    was, now = (re.sub(" ?[;,] ?", ";", folded(_given(each))).rstrip(";") for each in (old, new))
    have_one_value = list(map(feedback.plain_value, old)) == list(map(feedback.plain_value, new))
    return was == now or have_one_value or _fits(was, now) or _fits(now, was)


def _fits(masked: str, whole: str) -> bool:
    """Whether ``whole`` could be ``masked`` with something in place of each mask."""
    first, *rest = _MASKS.split(masked)
    if not rest or not (whole.startswith(first) and whole.endswith(rest[-1])):
        return False
    place = len(first)
    for part in rest:
        place = whole.find(part, place)
        if place < 0:
            return False
    return True


def combined(old: Body, new: Body, rereads: tuple[str, ...] = ()) -> Body:
    """The old response, with its gaps filled from the new.

    A new answer also stands if its ``rereads`` parts differ, as they do once the designer has said
    that a column is of another kind or scale.
    """
    answers = by_question(old)
    for question, now in by_question(new).items():
        was = answers.setdefault(question, now)
        old_reading = [answer.get(part) for answer in was for part in rereads]
        new_reading = [answer.get(part) for answer in now for part in rereads]
        are_comments = was[0]["kind"] == now[0]["kind"] == "text"
        is_only_respelt = are_comments and was[0]["topic"] == now[0]["topic"]
        is_masked = _MASKS.search(folded(_given(now)))
        if old_reading != new_reading and not (is_only_respelt or is_masked):
            answers[question] = now
    every = [answer for each in answers.values() for answer in each]
    return old | {"sent": old["sent"] or new["sent"], "answers": every}
