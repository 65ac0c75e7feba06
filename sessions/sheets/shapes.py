"""What a value looks like. That is the same in any language."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from sessions.sheets import dates
from sessions.sheets.cells import EMAIL, IP, PHONE, cell_text, plain, without_addresses


class Shape(Enum):
    EMPTY = auto()
    ADDRESS = auto()
    """An e-mail, IP or web address, a phone number, or a place on the map."""
    MOMENT = auto()
    DAY = auto()
    CLOCK = auto()
    """Such as 7:30, which may be a time of day or a length of time."""
    NUMBER = auto()
    CODE = auto()
    """One word with a digit in it, such as 8B or R_0abc."""
    NAME = auto()
    """A few words that begin with capitals."""
    WORDS = auto()


TEXT = (Shape.NAME, Shape.WORDS)


@lru_cache(maxsize=4096)
def shape_of(cell: Any) -> Shape:
    if isinstance(cell, date):
        is_timed = isinstance(cell, datetime) and cell.time() != time()
        return Shape.MOMENT if is_timed else Shape.DAY
    if isinstance(cell, time | timedelta):
        return Shape.CLOCK
    text = cell_text(cell).lstrip("'")
    if not text:
        return Shape.EMPTY
    is_a_place = re.fullmatch(r"-?\d+\.\d{4,}, ?-?\d+\.\d{4,}|https?://\S+", text)
    if is_a_place or without_addresses(text) in (EMAIL, IP, PHONE):
        return Shape.ADDRESS
    if re.fullmatch(r"4\d{4}[.,]\d{3,}", text):  # an Excel time that lost its format
        return Shape.MOMENT
    if re.fullmatch(r"[+-]?\d+(?:[.,]\d+)? ?%?", plain(text)):
        return Shape.NUMBER
    if re.fullmatch(r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[ap]\.? ?m\.?)?", plain(text)):
        return Shape.CLOCK
    if _is_a_date(text):
        return Shape.MOMENT if dates.has_a_time(text) else Shape.DAY
    if re.fullmatch(r"[\w#./-]+", text) and re.search(r"\d", text):
        return Shape.CODE
    return Shape.NAME if _is_a_name(text) else Shape.WORDS


def _is_a_date(text: str) -> bool:
    if len(text) < 70 and re.search(r"(?:19|20)\d\d\D|\d\D.*(?:19|20)\d\d|\d[./-].+[./-]\d", text):
        for day_first in (True, False):
            with suppress(ValueError):
                return bool(dates.moment(text, day_first))
    return False


def _is_a_name(text: str) -> bool:
    words = text.replace(",", " ").split()
    has_only_letters = not re.search(r"[\d;:!?/()\[\]@_=，。、！？]", text) and len(text) > 1  # noqa: RUF001
    if not (has_only_letters and 0 < len(words) <= 5 and text[0].isalpha()):
        return False
    if text.lower() == text.upper():  # a script without capitals, where only its length can tell
        return len(words) <= 3 and len(text) <= (6 if ord(text[0]) >= 0x2E80 else 20)
    return words[0][0].isupper() and words[-1][0].isupper() and sum(map(str.islower, words)) < 3
