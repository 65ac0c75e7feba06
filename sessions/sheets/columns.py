"""A column, and what its values look like. That is the same in any language."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import islice, pairwise
from typing import Any

from sessions.sheets import dates
from sessions.sheets.cells import EMAIL, IP, PHONE, UNCOMPUTED, cell_text, plain, without_addresses
from sessions.text import loosely

_ENOUGH = 500
"""Distinct values that are looked at, commonest first."""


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


@dataclass
class Column:
    heading: str
    cells: list[Any]
    """Tidied text, or Excel's dates and times, or None where they are blank."""
    code: str = ""
    import_id: str = ""
    """What a form service calls it, in rows that it never translates."""

    @cached_property
    def counts(self) -> Counter[Any]:
        counts = Counter(self.cells)
        del counts[None], counts[UNCOMPUTED]
        return counts

    @cached_property
    def texts(self) -> Counter[str]:
        """The commonest values."""
        return Counter({cell_text(cell): n for cell, n in self.counts.most_common(_ENOUGH)})

    def share(self, test: Callable[[str], object]) -> float:
        return sum(n for text, n in self.texts.items() if test(text)) / (self.texts.total() or 1)

    @cached_property
    def shape(self) -> Shape:
        """That of most of its values."""
        shapes: Counter[Shape] = Counter()
        for cell, count in self.counts.most_common(_ENOUGH // 10):
            shapes[shape_of(cell)] += count
        [(commonest, count)] = shapes.most_common(1) or [(Shape.EMPTY, 1)]
        if 2 * count > shapes.total():
            return commonest
        if 2 * (shapes[Shape.CODE] + shapes[Shape.NUMBER]) > shapes.total():
            return Shape.CODE
        return Shape.WORDS

    @property
    def variety(self) -> float:
        """1 if no two values are the same, and near 0 if they all are."""
        return len(self.counts) / (self.counts.total() or 1)

    @property
    def is_constant(self) -> bool:
        return len(self.counts) == 1 and self.counts.total() > 1

    @property
    def is_counting(self) -> bool:
        """Whether it goes 1, 2, 3, perhaps starting afresh now and then."""
        cells = (cell_text(cell).rstrip(".)") for cell in islice(filter(None, self.cells), _ENOUGH))
        numbers = [int(text) if text.isdecimal() and len(text) < 7 else -9 for text in cells]
        steps = all(after in (before + 1, 1) for before, after in pairwise(numbers))
        return numbers[:1] == [1] and steps and (2 in numbers or len(numbers) == 1)

    @property
    def is_sorted(self) -> bool:
        initials = [loosely(cell_text(cell)[:1]) for cell in self.cells if cell]
        return initials == sorted(initials)

    @property
    def samples(self) -> tuple[str, ...]:
        shown = (without_addresses(cell_text(cell)) for cell in islice(self.counts, 3))
        return tuple(dict.fromkeys(text if len(text) <= 60 else text[:59] + "…" for text in shown))
