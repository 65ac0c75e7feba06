"""Reading single cells as people type them. Each refusal says what is wrong with the value."""

import ipaddress
import re
from datetime import time, timedelta
from functools import lru_cache

from engine.trinity import Rules
from engine.trinity.moves import KINDS
from playtests.exchange.cells import cell_text
from playtests.exchange.spreadsheet import undefused
from sessions.text import NAME_LENGTH, tidy

BLANKS = {"", "-", "--", "–", "—", "?", "n/a", "n.a.", "na", "#n/a", "null", "nan", "unknown"}
_NO_NAMES = {"anonymous", "anon", "anonym"}
_DRAWS = re.compile(r"(?:an? )?(?:draw|drawn|tied?|split(?: pot)?|shared|nobody|no[ -]?one|none)")
_EMAIL = re.compile(r"(?<![\w.+%-])[\w.+%-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_MAYBE_IP = re.compile(r"(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\w)|(?<![\w:])[\da-fA-F:]{6,39}")
EMAIL_LEFT_OUT, IP_LEFT_OUT = "[e-mail address]", "[IP address]"
NUMBER_WORDS = re.split(" ", "zero one two three four five six seven eight nine ten")
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_NUMBER = r"\d+(?:[.,]\d+)?|[.,]\d+"
_A_NUMBER = rf"(?:['#+ ]*\d+(?:[.,]\d*)?(?:st|nd|rd|th)?(?: seat| chair)?|{'|'.join(NUMBER_WORDS)})"
_UNITS = {
    3600: ("h", "hr", "hrs", "hour", "hours", "std"),
    60: ("m", "mn", "min", "mins", "minute", "minutes", "minuten", "'", "′", "’"),
    1: ("s", "sec", "secs", "second", "seconds", "sek", "sekunden", '"', "''", "″", "”"),
}
_SECONDS_IN = {word: seconds for seconds, words in _UNITS.items() for word in words}
_LONGEST_SECONDS = 6 * 3600
_SYNONYMS = {
    word: action
    for action, words in {
        "swap": "swapped swaps draw drew exchange",
        "add": "added adds",
        "recover": "recovered recovers retrieve",
        "remove": "removed removes attack",
        "lock": "locked locks",
        "open": "opened opening",
        "pass": "passed",
        "check": "checked",
        "call": "called",
        "raise": "raised",
        "fold": "folded",
    }.items()
    for word in (action, action.removesuffix("e") + "ing", *words.split())
} | {"swapping": "swap"}
_NEGATIONS = {"not", "no", "but", "except", "never"}


def words(cell: object, limit: int) -> str:
    """Text as it may be stored: word for word, but for e-mail and IP addresses."""
    text = without_addresses(undefused(cell if isinstance(cell, str) else cell_text(cell)))
    if len(text) <= limit and text.isprintable():
        return text
    return tidy(text, "is too long: it", limit)


def without_addresses(text: str) -> str:
    if "@" in text:
        text = _EMAIL.sub(EMAIL_LEFT_OUT, text)
    if text.count(".") > 2 or text.count(":") > 1:
        text = _MAYBE_IP.sub(_unless_an_ip, text)
    return text


def _unless_an_ip(found: re.Match[str]) -> str:
    try:
        ipaddress.ip_address(found[0])
    except ValueError:
        return found[0]
    return IP_LEFT_OUT


def name(cell: object) -> str | None:
    """None for what forms put in place of a name."""
    text = words(cell, 200)
    if text != cell:
        text = text.replace(EMAIL_LEFT_OUT, "").replace(IP_LEFT_OUT, "").strip(" <>(),")
    if len(text) > NAME_LENGTH:
        raise ValueError(f"is too long: a name can have {NAME_LENGTH} characters at most")
    return None if not text or text.lower() in _NO_NAMES else text


def plain(cell: object) -> str:
    """In lower case, with wide letters and a spreadsheet's 4E+00 as they are usually typed."""
    text = cell_text(cell).lower()
    if re.fullmatch(r"\d(?:[.,]\d+)?e[+-]?\d\d?", text):
        return cell_text(decimal(text))
    return text if text.isascii() else text.translate(_NARROW)


def whole(cell: object, low: int, high: int) -> int:
    """A number, alone or with a word beside it: "4", "Seat 4", "#4", "4 players", "four"."""
    if isinstance(cell, str) and cell.isdecimal() and len(cell) < 9 and low <= int(cell) <= high:
        return int(cell)
    text = plain(cell)
    spelt = [place for place, word in enumerate(NUMBER_WORDS) if word in text.split()]
    found = re.fullmatch(r"'?(?:[^\W\d]+\.? ?)?#? ?\+?(\d{1,9})(?:[.,]0*)?(?: ?[^\W\d]+)?", text)
    if not found and len(spelt) != 1:
        raise ValueError("is not a whole number")
    number = int(found[1]) if found else spelt[0]
    if not low <= number <= high:
        raise ValueError(f"is not from {low} to {high:,}")
    return number


def person(cell: object) -> int | str:
    """A chair, such as "2" or "Seat 2", or else a name."""
    text = plain(cell)
    chair = rf"(?:(?:seat|chair|player|position|platz|spieler|no|nr|[ps])\.? ?)?{_A_NUMBER}"
    if re.fullmatch(chair, text) or not re.search(r"[^\W\d_]", text):
        return whole(cell, 1, 10)
    if text.startswith(("#", "=")) or (known := name(cell)) is None:
        raise ValueError("is neither a chair from 1 to 10 nor a name")
    return known


def people(cell: object) -> list[int | str]:
    """Chairs or names, such as "2 & 3" or "Ansa and Borwin". A bare "Draw" is nobody."""
    if _DRAWS.fullmatch(plain(cell).strip(".!")):
        return []
    text = re.sub(r"(?i)[()]|\b(?:tied?|split|shared|draw)\b:?", "", cell_text(cell)).strip()
    text = re.sub(r"[.,]0+$", "", text)
    parts = re.split(r"(?i) ?(?:, and\b|[,;&/]|(?<!\de)\+|\band\b) ?|(?<=\d) (?=\d)", text)
    found = list(dict.fromkeys(person(part.strip()) for part in parts if part.strip()))
    if not 1 <= len(found) <= 10:
        raise ValueError("is not from 1 to 10 chairs or names (write a tie as 2 & 3)")
    return found


def table(cell: object) -> int | list[int | str]:
    """How many played, or who."""
    try:
        return whole(cell, 2, 10)
    except ValueError:
        if re.search("[^\\W\\d_]", plain(cell)) and len(named := people(cell)) > 1:
            return named
        raise


@lru_cache(maxsize=4096)
def action(text: str, rules: Rules) -> str:
    """Its name in these rules, or "lock". One that they do not have keeps its own name."""
    text = re.sub(r"^'?action ?|^'|[.,]0+$", "", plain(text))
    own, said = action_names(rules), re.findall(r"[^\W\d_][\w-]*", text)
    if text.isdecimal() and 1 <= int(text[:9]) <= len(own):
        return own[int(text) - 1]
    known = _SYNONYMS | {each: each for each in (*KINDS, *own)}
    named = {word for word in said if word in own} or {known[w] for w in said if w in known}
    named = {"lock"} if named == {"lock", "open"} else named
    if len(named) == 1 and not _NEGATIONS.intersection(said):
        return str(named.pop())
    slug = "-".join(said)
    if named or not 1 <= len(said) <= 3 or len(slug) > NAME_LENGTH or text.startswith(("#", "=")):
        raise ValueError(f"is not one action, such as {', '.join(own)}, or 1 to {len(own)}")
    return slug


def action_names(rules: Rules) -> list[str]:
    return [each.name for each in rules.actions]


def unit_in(header: str) -> int | None:
    """The seconds in the unit that a header such as "Duration (min)" names."""
    plain = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header).lower()
    if re.search(r"\bh+:m+\b(?!:)", plain):
        return 3600
    named = {_SECONDS_IN[word] for word in re.findall("[a-z]+", plain) if word in _SECONDS_IN}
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
    first, second, fraction = int(found[1]), int(found[2]), decimal(found[4] or "0")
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
        total, unit = total + decimal(number) * smaller, smaller
    if not parts:
        raise ValueError("is not a length of time, such as 7:30, 7.5 min or 450 s")
    return total


def decimal(text: str) -> float:
    return float(text.replace(",", "."))
