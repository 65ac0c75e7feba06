"""Reading single cells as people type them. Each refusal says what is wrong with the value."""

import re
from datetime import time, timedelta

from engine.trinity.moves import KINDS
from playtests.exchange.files import cell_text
from playtests.exchange.spreadsheet import undefused

_BLANKS = {"", "-", "--", "–", "—", "?", "n/a", "n.a.", "na", "#n/a", "null", "nan", "unknown"}
_NUMBER_WORDS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
]
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_NUMBER = r"\d+(?:[.,]\d+)?|[.,]\d+"
_UNITS = {
    3600: ("h", "hr", "hrs", "hour", "hours", "std"),
    60: ("m", "mn", "min", "mins", "minute", "minutes", "minuten", "'", "′", "’"),
    1: ("s", "sec", "secs", "second", "seconds", "sek", "sekunden", '"', "''", "″", "”"),
}
_SECONDS_IN = {word: seconds for seconds, words in _UNITS.items() for word in words}
_LONGEST_SECONDS = 6 * 3600
_ACTIONS = {kind: kind for kind in KINDS} | {
    word: action
    for action, words in {
        "swap": "1 swapped swaps draw drew exchange",
        "add": "2 added adds",
        "recover": "3 recovered recovers retrieve",
        "remove": "4 removed removes attack",
        "open": "opened opening lock locked",
        "pass": "passed",
        "check": "checked",
        "call": "called",
        "raise": "raised",
        "fold": "folded",
    }.items()
    for word in words.split()
}
_RATING_WORDS = (
    "strongly disagree|completely disagree|totally disagree|not at all|very poor|very bad|terrible"
    "|very dissatisfied|very unlikely|definitely not|hated it",
    "disagree|somewhat disagree|slightly disagree|poor|bad|a little|slightly|dissatisfied|unlikely"
    "|probably not|not really",
    "neutral|neither|neither agree nor disagree|neither agree or disagree|undecided|not sure|ok"
    "|okay|average|fair|maybe|moderately|somewhat",
    "agree|somewhat agree|slightly agree|good|a lot|satisfied|likely|probably|liked it",
    "strongly agree|completely agree|totally agree|very good|excellent|great|very much|extremely"
    "|very satisfied|very likely|definitely|loved it",
)
_RATINGS = {word: n for n, words in enumerate(_RATING_WORDS, 1) for word in words.split("|")}


def is_blank(cell: object) -> bool:
    return cell_text(cell).lower() in _BLANKS


def words(cell: object) -> str:
    return undefused(cell_text(cell))


def _plain(cell: object) -> str:
    """In lower case, with wide letters and a spreadsheet's 4E+00 as they are usually typed."""
    text = cell_text(cell).lower()
    if re.fullmatch(r"\d(?:[.,]\d+)?e[+-]?\d\d?", text):
        return cell_text(_decimal(text))
    return text.translate(_NARROW)


def whole(cell: object, low: int, high: int) -> int:
    """A number, alone or with a word beside it: "4", "Seat 4", "#4", "4 players", "four"."""
    text = _plain(cell)
    spelt = [place for place, word in enumerate(_NUMBER_WORDS) if word in text.split()]
    found = re.fullmatch(r"'?(?:[^\W\d]+\.? ?)?#? ?\+?(\d{1,9})(?:[.,]0*)?(?: ?[^\W\d]+)?", text)
    if not found and len(spelt) != 1:
        raise ValueError("is not a whole number")
    number = int(found[1]) if found else spelt[0]
    if not low <= number <= high:
        raise ValueError(f"is not from {low} to {high:,}")
    return number


def chairs(cell: object) -> list[int]:
    text = re.sub(r"[()]|\b(?:tied?|split|shared)\b:?", "", _plain(cell)).strip()
    parts = re.split(r" ?(?:[,;&+/]|\band\b) ?|(?<=\d) (?=\d)", re.sub(r"[.,]0+$", "", text))
    try:
        return sorted({whole(part, 1, 10) for part in parts})
    except ValueError:
        raise ValueError("is not a chair from 1 to 10 (write a tie as 2 & 3)") from None


def action(cell: object) -> str:
    text = re.sub(r"^action ?|[.,]0+$", "", _plain(cell))
    named = {_ACTIONS[word] for word in re.findall(r"[a-z]+", text) if word in _ACTIONS}
    if len(named) == 1:
        return named.pop()
    if text in _ACTIONS:
        return _ACTIONS[text]
    raise ValueError(f"is not 1 to 4 or one of: {', '.join(KINDS)}")


def rating(cell: object) -> float | None:
    """None if it is no kind of rating. The caller checks the scale."""
    text = _plain(cell).strip(" .!'")
    if text and set(text) <= set("★☆⭐\ufe0f*"):
        return float(sum(map(text.count, "★⭐*")))
    found = re.fullmatch(rf"({_NUMBER})(?: ?(?:/|of|out of) ?(\d+)| stars?| ?[-–=:(] ?\D+)?", text)
    if found and found[2] not in (None, "5"):
        raise ValueError(f"is out of {found[2]}, and ratings run from 1 to 5")
    if found:
        return _decimal(found[1])
    known = _RATINGS.get(text) or (_NUMBER_WORDS.index(text) if text in _NUMBER_WORDS else None)
    return None if known is None else float(known)


def unit_in(header: str) -> int | None:
    """The seconds in the unit that a header such as "Duration (min)" names."""
    plain = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header).lower()
    if re.search(r"\bh+:m+\b(?!:)", plain):
        return 3600
    named = {_SECONDS_IN[word] for word in re.findall("[a-z]+", plain) if word in _SECONDS_IN}
    return named.pop() if len(named) == 1 else None


def duration(cell: object, unit: int | None = None, hours_are_minutes: bool = False) -> float:
    """In seconds. ``unit`` is the seconds that a bare 1 stands for."""
    text = _plain(_as_clock(cell)).replace("½", ".5").replace(" .5", ".5")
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
        seconds = _decimal(text) * unit
    else:
        seconds = _from_parts(text)
    if seconds > _LONGEST_SECONDS:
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
    first, second, fraction = int(found[1]), int(found[2]), _decimal(found[4] or "0")
    if second >= 60 or int(found[3] or 0) >= 60:
        raise ValueError("is not a time: minutes and seconds stop at 59")
    if found[5] in ("am", "pm"):
        first = first % 12 + 12 * (found[5] == "pm")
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


def _from_parts(text: str) -> float:
    part = rf"({_NUMBER}) ?([a-z]+|''|['\"′″’”])?\.?(?:,? (?:and )?)?"
    parts = re.findall(part, text) if not re.sub(part, "", text) else []
    total, unit = 0.0, 0
    for number, word in parts:
        smaller = _SECONDS_IN.get(word, 0) if word else unit // 60  # "7m30" ends in seconds
        if not smaller or (unit and smaller >= unit):
            parts = []
            break
        total, unit = total + _decimal(number) * smaller, smaller
    if not parts:
        raise ValueError("is not a length of time, such as 7:30, 7.5 min or 450 s")
    return total


def _decimal(text: str) -> float:
    return float(text.replace(",", "."))
