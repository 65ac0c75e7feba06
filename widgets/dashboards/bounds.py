"""A prediction in words, and its bound as a designer types it."""

import re

from engine.words import capital
from playtests.journal import Prediction
from playtests.measures.units import duration
from playtests.recorder.lengths import seconds_in
from sessions.versions import Version

_NUMBER = re.compile(r"([+-]?\d+(?:[.,]\d+)?) ?(%|pts|points)?")
_IN_HUNDREDTHS = {"share": "%", "points": " pts"}


def in_words(prediction: Prediction, unit: str, parent: Version | None) -> str:
    start = f"{capital(prediction.measure)} will be {prediction.claim}"
    if prediction.bound is None:
        return f"{start} than under {parent.name if parent else 'its parent'}"
    return f"{start} {written(prediction.bound, unit)}"


def written(bound: float, unit: str) -> str:
    """So that ``bound_in`` reads it back as it is."""
    if unit == "time":
        return duration(bound) if bound >= 60 else f"{bound:g} s"
    return f"{100 * bound:g}{_IN_HUNDREDTHS[unit]}" if unit in _IN_HUNDREDTHS else f"{bound:g}"


def bound_in(typed: str, unit: str) -> float:
    """
    >>> bound_in("6:30", "time"), bound_in("25%", "share"), bound_in("3,5", "rating")
    (390, 0.25, 3.5)
    """
    if unit == "time":
        if not re.search("[1-9]", typed):
            raise ValueError("Type the bound as a length, such as 6:30.")
        return seconds_in(typed)
    found = _NUMBER.fullmatch(typed.strip().replace("−", "-"))
    if not found or (found[2] and unit not in _IN_HUNDREDTHS) or re.search(r",\d{3}\b", typed):
        example = {"share": "25%", "points": "5 pts"}.get(unit, "3.5")
        raise ValueError(f"Type the bound as a number, such as {example}.")
    number = float(found[1].replace(",", "."))
    if unit in _IN_HUNDREDTHS and 0 < abs(number) < 1 and not found[2]:
        raise ValueError(f"“{typed}” could be {number:g}% or {100 * number:g}%. Type the % sign.")
    least, most = {"share": (0, 100), "points": (-100, 100), "rating": (1, 5)}.get(unit, (None, 0))
    if least is not None and not least <= number <= most:
        raise ValueError(f"This measure runs from {least} to {most}.")
    return number / 100 if unit in _IN_HUNDREDTHS else number
