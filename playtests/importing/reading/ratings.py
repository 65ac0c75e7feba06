"""Ratings as forms and people write them: numbers, stars, and ladders of everyday words."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from playtests.feedback import USUAL_SCALE
from playtests.importing.reading.values import NUMBER_WORDS
from sessions.sheets.cells import decimal, plain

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
EITHER_WAY = _ladder(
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


class Score(NamedTuple):
    number: float | None = None
    out_of: int | None = None
    words: str | None = None
    """As a key of the ladders."""


@lru_cache(maxsize=4096)
def read(cell: object) -> Score | None:
    """None if it is no kind of rating."""
    text = plain(cell).strip(" .!'")
    if len(text) > 60:
        return None
    if text and set(text) <= set("★☆⭐\ufe0f*"):
        return Score(sum(map(text.count, "★⭐*")))
    if found := _NUMBERED.fullmatch(text):
        words = rung((found[3] or found[4] or "").strip(" )"))
        if found[4] and not words:  # as in "3 rounds"
            return None
        return Score(decimal(found[1]), int(found[2]) if found[2] else None, words)
    if text in NUMBER_WORDS:
        return Score(NUMBER_WORDS.index(text))
    return Score(words=words) if (words := rung(text)) else None


def rung(text: str) -> str | None:
    """Everyday words as a key of the ladders, if they are one.

    >>> rung("strongly disagree"), rung("i liked it a lot"), rung("purple")
    ('extremely -', 'very +', None)
    """
    text = re.sub(r"^(?:i |it was |it's |its |it is )|\b it\b", "", text.replace("’", "'"))
    text = re.sub(
        r"^(?:did not|didn't|do not|don't) ", "not ", re.sub("^neither .*", "neither", text)
    )
    text = re.sub(rf"\b(?:{_BAD})\b", "-", re.sub(rf"\b(?:{_GOOD})\b", "+", text))
    text = re.sub(r"^not \+ at all$", "not at all +", text)
    text = re.sub(r"^([+-]) (?:a lot|very much|a great deal)$", r"very \1", text)
    text = re.sub(r"^([+-]) (.+)$", r"\2 \1", text)
    if text in EITHER_WAY:
        return text
    for spellings, degree in _DEGREES.items():
        text = re.sub(rf"^(?:{spellings})\b", degree, text)
    return text if text in EITHER_WAY else None


def rungs_in(cells: Iterable[object]) -> set[str]:
    return {s.words for s in map(read, cells) if s and s.words and s.number is None}


def shows_seven_steps(rungs: Collection[str]) -> bool:
    """Both "Somewhat agree" and "Agree" are on offer."""
    sides = (
        f"slightly {way}" in rungs and (way in rungs or f"moderately {way}" in rungs)
        for way in "+-"
    )
    both_ways = any(each.endswith("-") or each in ("+", "neither") for each in rungs)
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
        or any(each.startswith("not at all") for each in rungs)
        or any(str(cell).lower().startswith(("slightly", "moderately")) for cell in cells)
    )
    if is_one_way and rungs <= _ONE_WAY.keys():
        has_somewhat = any(str(cell).lower().startswith("somewhat ") for cell in cells)
        return _SOMEWHAT_IN_THE_MIDDLE if has_somewhat else _ONE_WAY
    return EITHER_WAY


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
