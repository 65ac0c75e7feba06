"""Lengths of time, as people type them. Each refusal says what is wrong with the value."""

import re
from datetime import time, timedelta

from sessions.sheets.cells import cell_text, decimal, plain, words_of

_NUMBER = r"\d+(?:[.,]\d+)?|[.,]\d+"
_UNITS = {
    3600: ("h", "hr", "hrs", "hour", "hours", "std"),
    60: ("m", "mn", "min", "mins", "minute", "minutes", "minuten", "'", "′", "’"),
    1: ("s", "sec", "secs", "second", "seconds", "sek", "sekunden", '"', "''", "″", "”"),
}
_SECONDS_IN = {word: seconds for seconds, words in _UNITS.items() for word in words}
LONGEST_SECONDS = 6 * 3600


def unit_in(header: str) -> int | None:
    """The seconds in the unit that a header such as "Duration (min)" names."""
    if re.search(r"\bh+:m+\b(?!:)", header.lower()):
        return 3600
    named = {_SECONDS_IN[word] for word in words_of(header).split() if word in _SECONDS_IN}
    return named.pop() if len(named) == 1 else None


def duration(cell: object, unit: int | None = None, hours_are_minutes: bool = False) -> float:
    """In seconds. ``unit`` is the seconds that a bare 1 stands for."""
    text = plain(_as_clock(cell)).replace("½", ".5").replace(" .5", ".5")
    text = re.sub(r"^(?:'|~|about |approx\.? |ca?\. ?|pt(?=\d))|\.$", "", text).strip()
    if found := re.fullmatch(
        r"(\d+):(\d\d?)(?::(\d\d))?([.,]\d+)? ?(am|pm|m|mins?|minutes)?", text
    ):
        seconds = _from_clock(found, unit, hours_are_minutes)
    elif re.fullmatch(_NUMBER, text):
        if unit is None:
            raise ValueError("has no unit. Put one in the header, or give --minutes or --seconds")
        if unit == 1 and re.fullmatch(r"[1-9],\d{3}", text):
            raise ValueError("could have a decimal or a thousands comma. Write it without one")
        seconds = decimal(text) * unit
    else:
        seconds = _from_parts(text)
    if seconds > LONGEST_SECONDS:
        raise ValueError("is more than six hours. Check its unit")
    return round(seconds, 1)


def _as_clock(cell: object) -> str:
    """An Excel time as the text that Excel would save."""
    if isinstance(cell, time):
        cell = timedelta(0, cell.second, cell.microsecond, minutes=cell.minute, hours=cell.hour)
    if not isinstance(cell, timedelta):
        return cell_text(cell)
    minutes, seconds = divmod(round(cell.total_seconds(), 1), 60)
    return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:04.1f}".removesuffix(".0")


def _from_clock(found: re.Match[str], unit: int | None, hours_are_minutes: bool) -> float:
    first, second, fraction = int(found[1]), int(found[2]), decimal(found[4] or "0")
    if second >= 60 or int(found[3] or 0) >= 60:
        raise ValueError("is not a time: minutes and seconds stop at 59")
    if found[5] in ("am", "pm"):
        first = _on_24_hours(first, is_pm=found[5] == "pm")
    if found[3] is None and unit != 3600:
        return 60 * first + second + fraction
    last = int(found[3] or 0) + fraction
    if hours_are_minutes and not last:
        return 60 * first + second
    if first and not last and unit != 3600:
        raise ValueError(
            f"is {first} h {second} min, but Excel may have made that out of {first}:{second:02}. "
            f"If so, give --hours-are-minutes; if not, write {60 * first + second} min"
        )
    return 3600 * first + 60 * second + last


def _on_24_hours(hour: int, is_pm: bool) -> int:
    return hour % 12 + (12 if is_pm else 0)


def _from_parts(text: str) -> float:
    part = rf"({_NUMBER}) ?([a-z]+|''|['\"′″’”])?\.?(?:,? (?:and )?)?"
    parts = re.findall(part, text) if not re.sub(part, "", text) else []
    total, unit = 0.0, 0
    for number, word in parts:
        smaller = _SECONDS_IN.get(word, 0) if word else unit // 60  # "7m30" ends in seconds
        if not smaller or (unit and smaller >= unit):
            parts = []
            break
        total, unit = total + decimal(number) * smaller, smaller
    if not parts:
        raise ValueError("is not a length of time, such as 7:30, 7.5 min or 450 s")
    return total


def time_of_day(cell: object) -> float:
    """Seconds since midnight."""
    clock = r"(\d\d?)[:.h](\d\d)(?:[:.](\d\d))?(?:\.\d+)?(?: ?([ap])\.? ?m\.?)?"
    found = re.fullmatch(clock, plain(_as_clock(cell)).lstrip("'"))
    if not found or int(found[1]) > 24 or max(int(found[2]), int(found[3] or 0)) > 59:
        raise ValueError("is not a time of day, such as 19:05")
    hour = int(found[1])
    if found[4]:
        hour = _on_24_hours(hour, is_pm=found[4] == "p")
    return 3600 * hour + 60 * int(found[2]) + int(found[3] or 0)
