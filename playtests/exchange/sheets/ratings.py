"""Ratings as forms and people write them: numbers, stars, and ladders of everyday words."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from playtests.exchange import values
from playtests.feedback import USUAL_SCALE

Scale = tuple[int, int]
_GOOD = (
    "agree|satisfied|likely|good|easy|clear|fun|enjoyable|enjoy|enjoyed|liked?|happy|useful|"
    "positive|interesting|well|important|engaging"
)
_BAD = (
    "disagree|dissatisfied|unsatisfied|unlikely|bad|poor|difficult|hard|unclear|confusing|boring|"
    "dull|disliked?|unhappy|useless|negative"
)
_DEGREES = {
    "strongly|completely|totally|extremely": "extremely",
    "very|really": "very",
    "somewhat|slightly|a little|a bit|mildly|partly": "slightly",
    "moderately|fairly|quite|mostly": "moderately",
}


def _ladder(*rungs: str) -> dict[str, float]:
    """From 1 to 5 in even steps. + stands for any good word, and - for any bad one."""
    steps = enumerate(rungs)
    return {word: 1 + 4 * n / (len(rungs) - 1) for n, words in steps for word in words.split("|")}


_MIDDLE = "neutral|neither|undecided|not sure|unsure|no opinion|ok|okay|alright|average|so-so|meh"
_EITHER_WAY = _ladder(
    "extremely -|very -|not at all|not at all +|terrible|awful|worst|lowest|least|hate|hated|"
    "definitely not|never",
    "-|slightly -|moderately -|not +|not very +|not so +|not much|not really|probably not|slightly|"
    "rarely|seldom|below average",
    f"{_MIDDLE}|fair|maybe|moderately|somewhat|sometimes|might or might not",
    "+|slightly +|moderately +|a lot|probably|probably yes|often|usually|above average|very",
    "extremely +|very +|excellent|great|amazing|best|highest|most|love|loved|very much|extremely|"
    "a great deal|definitely|definitely yes|always",
)
_SEVEN = _ladder(
    "extremely -|very -",
    "-|moderately -",
    "slightly -",
    _MIDDLE,
    "slightly +",
    "+|moderately +",
    "extremely +|very +",
)
_ONE_WAY = _ladder(
    "not at all|not at all +|not +",
    "slightly|slightly +|not so +|not very +",
    "moderately|moderately +|somewhat|+",
    "very|very +",
    "extremely|extremely +",
)
_SOMEWHAT_IN_THE_MIDDLE = _ONE_WAY | {"slightly +": 3.0}
_QUALITY = _ladder("-", "fair", "+", "very +", "excellent")
_NUMBERED = re.compile(
    r"(\d+(?:[.,]\d+)?)(?: ?(?:/|of|out of) ?(\d+)| stars?| ?[-–=:(.] ?(\D+)| (\D+))?"
)
_STATED = re.compile(
    r"(?<![\d.-])([01]) ?(?:-|–|to|\.\.) ?(\d\d?|100)\b(?! ?(?:min|sec|play|card|round|deal))"
    r"|\b([01]) ?(?:=|is|being|:) ?\D+?\b(\d\d?) ?(?:=|is|being|:)|(?:out of |/ ?)(\d\d?|100)\b"
)
_ANCHOR = re.compile(
    r"\b(\d\d?) ?(?:=|is|being|:) ?(?:the )?([^\d,;.)]+?)(?= and\b| to\b|[\d,;.)]|$)"
)


class Score(NamedTuple):
    number: float | None = None
    out_of: int | None = None
    words: str | None = None
    """As a key of the ladders."""


@lru_cache(maxsize=4096)
def read(cell: object) -> Score | None:
    """None if it is no kind of rating."""
    text = values.plain(cell).strip(" .!'")
    if len(text) > 60:
        return None
    if text and set(text) <= set("★☆⭐\ufe0f*"):
        return Score(sum(map(text.count, "★⭐*")))
    if found := _NUMBERED.fullmatch(text):
        words = _rung((found[3] or found[4] or "").strip(" )"))
        if found[4] and not words:  # "3 rounds"
            return None
        return Score(values.decimal(found[1]), int(found[2]) if found[2] else None, words)
    if text in values.NUMBER_WORDS:
        return Score(values.NUMBER_WORDS.index(text))
    return Score(words=words) if (words := _rung(text)) else None


def _rung(text: str) -> str | None:
    text = re.sub(r"^(?:i |it was |it's |its |it is )|\b it\b", "", text.replace("’", "'"))
    text = re.sub(
        r"^(?:did not|didn't|do not|don't) ", "not ", re.sub("^neither .*", "neither", text)
    )
    text = re.sub(rf"\b(?:{_BAD})\b", "-", re.sub(rf"\b(?:{_GOOD})\b", "+", text))
    text = re.sub(r"^not \+ at all$", "not at all +", text)
    text = re.sub(r"^([+-]) (?:a lot|very much|a great deal)$", r"very \1", text)
    text = re.sub(r"^([+-]) (.+)$", r"\2 \1", text)
    if text in _EITHER_WAY:
        return text
    for spellings, degree in _DEGREES.items():
        text = re.sub(rf"^(?:{spellings})\b", degree, text)
    return text if text in _EITHER_WAY else None


def rungs_in(cells: Iterable[object]) -> set[str]:
    return {s.words for s in map(read, cells) if s and s.words and s.number is None}


def shows_seven_steps(rungs: Collection[str]) -> bool:
    """Both "Somewhat agree" and "Agree" are on offer."""
    sides = (
        f"slightly {way}" in rungs and (way in rungs or f"moderately {way}" in rungs)
        for way in "+-"
    )
    both_ways = any(rung.endswith("-") or rung in ("+", "neither") for rung in rungs)
    return any(sides) and both_ways and set(rungs) <= _SEVEN.keys()


def ladder_for(cells: Collection[object], scale: Scale) -> dict[str, float]:
    rungs = rungs_in(cells)
    if abs(scale[1] - scale[0]) == 6 and rungs <= _SEVEN.keys():
        return _SEVEN
    if {"very +", "excellent"} <= rungs <= _QUALITY.keys():
        return _QUALITY
    is_one_way = (
        {"very +", "extremely +"} <= rungs
        or {"very", "extremely"} <= rungs
        or any(rung.startswith("not at all") for rung in rungs)
        or any(str(cell).lower().startswith(("slightly", "moderately")) for cell in cells)
    )
    if is_one_way and rungs <= _ONE_WAY.keys():
        has_somewhat = any(str(cell).lower().startswith("somewhat ") for cell in cells)
        return _SOMEWHAT_IN_THE_MIDDLE if has_somewhat else _ONE_WAY
    return _EITHER_WAY


def stated_scale(heading: str, scores: Collection[Score]) -> Scale | None:
    """What the heading, or a value such as "7/10", says."""
    tops = {score.out_of for score in scores if score.out_of}
    lowest = 0 if any(score.number == 0 for score in scores) else 1
    if found := _STATED.search(heading.lower()):
        low, high = found[1] or found[3] or lowest, int(found[2] or found[4] or found[5])
        return (int(low), high) if high > 2 else None
    return (lowest, min(tops)) if tops and min(tops) > 2 else None


def runs_backwards(heading: str, scores: Iterable[Score], scale: Scale) -> bool:
    """As when the heading says "1 = best", or a value is "1 - Strongly agree"."""
    anchors = [Score(int(n), None, _rung(w.strip())) for n, w in _ANCHOR.findall(heading.lower())]
    middle = sum(scale) / 2
    leaning = sum(
        (each.number - middle) * (_EITHER_WAY[each.words] - 3)
        for each in (*anchors, *scores)
        if each.number is not None and each.words
    )
    return leaning < 0


def on_one_to_five(cell: object, scale: Scale, ladder: dict[str, float]) -> float:
    score, (worst, best) = read(cell), scale
    low, high = sorted(scale)
    if score and score.number is None and score.words:
        return ladder[score.words] if worst < best else 6 - ladder[score.words]
    if not score or score.number is None or score.out_of not in (None, high):
        raise ValueError(f"is not a rating from {low} to {high}, in figures or everyday words")
    if not low <= score.number <= high:
        raise ValueError(
            f"is not a rating from {low} to {high}. If the scale is another, give --column"
        )
    if scale == USUAL_SCALE:
        return float(score.number)
    return 1 + 4 * (score.number - worst) / (best - worst)
