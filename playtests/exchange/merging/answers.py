"""Comparing two responses, question by question."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from typing import Any

from playtests import feedback
from playtests.topics import letters
from sessions.text import folded

Body = dict[str, Any]
Answers = list[dict[str, Any]]
_MASKS = re.compile(r"\[(?:name|e-mail address|ip address)\]")
_ALIKE = 0.6


def by_question(body: Body) -> dict[str, Answers]:
    """Tick boxes give several answers to one question."""
    found: defaultdict[str, Answers] = defaultdict(list)
    for answer in body["answers"]:
        found[letters(answer["wording"])].append(answer)
    return found


def minute(body: Body) -> float | None:
    """A spreadsheet drops the seconds when it saves."""
    return float(body["sent"] // 60) if body["sent"] else None


def is_distinctive(body: Body) -> bool:
    """Whether two people are unlikely to have given just this."""
    has_words = any(a["kind"] == "text" and len(a["value"]) > 9 for a in body["answers"])
    return bool(body["sent"]) or has_words


def _given(answers: Answers) -> str:
    return ", ".join(map(feedback.given_in, answers))


def _is_masked(answers: Answers) -> bool:
    return bool(_MASKS.search(folded(_given(answers))))


def has_masks(body: Body) -> bool:
    return any(a["kind"] == "text" and "[name]" in a["value"] for a in body["answers"])


def are_equal(old: Body, new: Body) -> bool:
    return by_question(old).keys() == by_question(new).keys() and not differences(old, new)


def _fits(masked: str, whole: str) -> bool:
    first, *rest = _MASKS.split(masked)
    place = len(first) if rest and whole.startswith(first) else -1
    for part in rest:
        place = whole.find(part, place) if place >= 0 else -1
    return place >= 0 and whole.endswith(rest[-1])


def _agree(old: Answers, new: Answers) -> bool:
    was, now = (re.sub(" ?[;,] ?", ";", folded(_given(each))).rstrip(";") for each in (old, new))
    values = [list(map(feedback.plain_value, each)) for each in (old, new)]
    return was == now or values[0] == values[1] or _fits(was, now) or _fits(now, was)


def differences(old: Body, new: Body) -> list[tuple[str, str, str]]:
    """For each question that both answer, but differently: its wording and the two answers."""
    was = by_question(old)
    return [
        (now[0]["wording"], _given(was[question]), _given(now))
        for question, now in by_question(new).items()
        if question in was and not _agree(was[question], now)
    ]


def in_words(found: list[tuple[str, str, str]]) -> str:
    wording, was, now = (text if len(text) < 90 else text[:88] + "…" for text in found[0])
    more = f", and {len(found) - 1} more differ" if found[1:] else ""
    return f"“{wording}” is stored as “{was}”, and here is “{now}”{more}."


def likeness(old: Body, new: Body) -> float:
    """From 0 to 1 if the new may be the old one mended or read more fully; otherwise 0."""
    was, now = by_question(old), by_question(new)
    shared, differing = was.keys() & now.keys(), differences(old, new)
    if not shared:
        return 0
    if old["sent"] and new["sent"]:
        is_exact = old["sent"] == new["sent"] and old["sent"] % 60
        if is_exact or (minute(old) == minute(new) and 2 * len(differing) <= len(shared)):
            return 1 - len(differing) / (len(shared) + 1)
    if len(differing) > 1:
        return 0
    texts = [(_given(was[q]), _given(now[q])) for q in shared if was[q][0]["kind"] == "text"]
    alike = [SequenceMatcher(None, a[:300], b[:300]).ratio() for a, b in texts if len(a) > 4]
    if (
        alike
        and min(alike) >= _ALIKE
        and (not old["sent"] or not new["sent"] or len(texts[0][0]) > 19)
    ):
        return min(alike) / 2
    return (
        0.1
        if not differing and not (old["sent"] and new["sent"]) and was.keys() != now.keys()
        else 0
    )


def combined(old: Body, new: Body, rereads: tuple[str, ...], adds: bool = True) -> Body:
    """For two that agree. The new one fills gaps, and stands where its ``rereads`` differ."""
    answers = by_question(old)
    for question, now in by_question(new).items():
        if question not in answers:
            answers |= {question: now} if adds else {}
            continue
        was = answers[question]
        readings = [[a.get(field) for a in each for field in rereads] for each in (was, now)]
        is_respelt = (
            was[0]["kind"] == now[0]["kind"] == "text" and was[0]["topic"] == now[0]["topic"]
        )
        if readings[0] != readings[1] and not (_is_masked(now) or is_respelt):
            answers[question] = now
    every = [answer for each in answers.values() for answer in each]
    return old | {"sent": old["sent"] or new["sent"], "answers": every}
