"""Reading single cells as people type them. Each refusal says what is wrong with the value."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import islice

from engine.trinity import Rules
from engine.trinity.moves import KINDS
from playtests.exporting.spreadsheet import unescaped
from playtests.feedback import actions_of
from sessions.sheets import dates, durations
from sessions.sheets.cells import EMAIL, IP, PHONE, cell_text, plain, without_addresses
from sessions.sheets.columns import Column
from sessions.sheets.shapes import Shape, shape_of
from sessions.text import NAME_LENGTH, NOTE_LENGTH, TITLE_LENGTH, tidy

OWN_PILE = 0
_NO_NAMES = {"anonymous", "anon", "anonym"}
_DRAWS = re.compile(r"(?:an? )?(?:draw|drawn|tied?|split(?: pot)?|shared|nobody|no[ -]?one|none)")
NUMBER_WORDS = re.split(" ", "zero one two three four five six seven eight nine ten")
_A_NUMBER = rf"(?:['#+ ]*\d+(?:[.,]\d*)?(?:st|nd|rd|th)?(?: seat| chair)?|{'|'.join(NUMBER_WORDS)})"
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
    """Text as it may be stored: word for word, but for addresses and phone numbers."""
    text = without_addresses(unescaped(cell if isinstance(cell, str) else cell_text(cell)))
    if len(text) <= limit and text.isprintable():
        return text
    return tidy(text, "is too long: it", limit)


def title(cell: object) -> str:
    return words(cell, TITLE_LENGTH)


def note(cell: object) -> str:
    return words(cell, NOTE_LENGTH)


def is_anonymous(text: str) -> bool:
    return text.lower() in _NO_NAMES


def name(cell: object) -> str | None:
    """None for what forms put in place of a name."""
    text = words(cell, 200)
    if text != cell:
        text = text.replace(EMAIL, "").replace(IP, "").replace(PHONE, "").strip(" <>(),")
    if text.endswith(".") and text[-4:-1].isalpha():  # a full stop, and not an initial's
        text = text[:-1]
    if len(text) > NAME_LENGTH:
        raise ValueError(f"is too long: a name can have {NAME_LENGTH} characters at most")
    return None if not text or is_anonymous(text) else text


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


def target(cell: object) -> int | str:
    return OWN_PILE if plain(cell) in ("self", "own", "themselves", "me") else person(cell)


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
    own = [each.name for each in rules.actions]
    if text.isdecimal() and 1 <= int(text[:9]) <= len(own):
        return own[int(text) - 1]
    said = re.findall(r"[^\W\d_][\w-]*", text)
    named = _actions_among(said, own)
    if len(named) == 1 and not _NEGATIONS.intersection(said):
        return named.pop()
    new_name = "-".join(said)
    could_be_a_name = 1 <= len(said) <= 3 and len(new_name) <= NAME_LENGTH
    if named or not could_be_a_name or text.startswith(("#", "=")):
        raise ValueError(f"is not one action, such as {', '.join(own)}, or 1 to {len(own)}")
    return new_name


def _actions_among(said: list[str], own: list[str]) -> set[str]:
    """The rules' own names outrank other words for actions. "Opened and locked" is a lock."""
    known = _SYNONYMS | {kind: kind for kind in KINDS}
    named = set(said).intersection(own) or {known[word] for word in said if word in known}
    return {"lock"} if named == {"lock", "open"} else named


def typed_action(cell: object) -> str:
    """Left as text, since only the playtest's rules say what "5" or "draw" is."""
    text = plain(title(cell))
    if not (text.isdecimal() and 1 <= int(text) <= 10):
        action(text, Rules())
    return text


def could_be_an_action(text: str) -> bool:
    with suppress(ValueError):
        return len(text.split()) <= 3 and bool(action(text, Rules()))
    return False


def is_an_action(text: str) -> bool:
    """One of the published ones."""
    return could_be_an_action(text) and action(text, Rules()) in (*actions_of(Rules()), "pass")


def tick_separator(texts: Iterable[str]) -> str:
    return ";" if any(";" in text for text in texts) else ","


def ticks_in(text: str, separator: str) -> list[str]:
    return [part.strip() for part in text.split(separator) if part.strip()]


def time_of_day(cell: object) -> float:
    """Seconds since midnight, of a time with or without its date."""
    if shape_of(cell) is not Shape.MOMENT:
        return durations.time_of_day(cell)
    at = dates.moment(cell, dates.order_shown([cell]) is not False)
    return durations.time_of_day(at.time())


def seconds_between(began: float, ended: float) -> float:
    """Between two times of day, of which the second may be after midnight."""
    return (ended - began) % 86_400


def typical_moment(column: Column) -> datetime:
    """The first that can be read, by which columns of times can be put in order."""
    day_first = dates.order_shown(column.texts) is not False
    for cell in islice(column.counts, 20):
        with suppress(ValueError):
            return dates.moment(cell, day_first)
    return datetime.min
