"""A column: its values, what they look like, and what it is taken to be."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from typing import Any

from sessions.sheets.cells import UNCOMPUTED, cell_text, without_addresses, words_of
from sessions.sheets.kinds import LEFT_OUT, Kind
from sessions.sheets.shapes import Shape, shape_of
from sessions.text import loosely

_ENOUGH = 500
"""Distinct values that are looked at, commonest first."""
_ENOUGH_FOR_A_SHAPE = 50
_CONTACT = re.compile(
    r"\be ?mail|\bip\b|\bipaddress|\b(?:tele)?phone\b|latitude|longitude|^recipient"
)


@dataclass(eq=False)
class Column:
    heading: str
    cells: list[Any]
    """Tidied text, or Excel's dates and times, or None where they are blank."""
    code: str = ""
    import_id: str = ""
    """What a form service calls it, in rows that it never translates."""
    kind: Kind | None = None
    """None until it has been decided."""
    note: str = ""
    """Why it is read so, where that is not plain."""
    is_chosen: bool = False
    is_unsure: bool = False

    @property
    def role(self) -> str:
        return self.kind.role if self.kind else LEFT_OUT

    def decide(self, role: str, note: str = "") -> None:
        """The first decision stands, so the surest rules go first."""
        if self.kind is None:
            self.kind, self.note = Kind(role), note

    def guess(self, role: str, note: str = "This is a guess from its values.") -> None:
        """Decide, and ask the user to check it."""
        self.is_unsure |= self.kind is None
        self.decide(role, note)

    def refill(self, cells: list[Any]) -> None:
        self.cells = cells
        for counted in ("counts", "texts", "shape"):
            vars(self).pop(counted, None)

    @cached_property
    def counts(self) -> Counter[Any]:
        counts = Counter(self.cells)
        del counts[None], counts[UNCOMPUTED]
        return counts

    @cached_property
    def texts(self) -> Counter[str]:
        """The commonest values."""
        return Counter({cell_text(cell): n for cell, n in self.counts.most_common(_ENOUGH)})

    @cached_property
    def shape(self) -> Shape:
        """That of most of its values."""
        shapes: Counter[Shape] = Counter()
        for cell, count in self.counts.most_common(_ENOUGH_FOR_A_SHAPE):
            shapes[shape_of(cell)] += count
        [(commonest, count)] = shapes.most_common(1) or [(Shape.EMPTY, 1)]
        if 2 * count > shapes.total():
            return commonest
        if 2 * (shapes[Shape.CODE] + shapes[Shape.NUMBER]) > shapes.total():
            return Shape.CODE
        return Shape.WORDS

    def share(self, test: Callable[[str], object]) -> float:
        return sum(n for text, n in self.texts.items() if test(text)) / (self.texts.total() or 1)

    def mostly(self, test: Callable[[str], object]) -> bool:
        return self.share(test) > 0.5

    def always(self, test: Callable[[str], object]) -> bool:
        return bool(self.texts) and all(map(test, self.texts))

    @property
    def variety(self) -> float:
        """1 if no two values are the same, and near 0 if they all are."""
        return len(self.counts) / (self.counts.total() or 1)

    @property
    def is_counting(self) -> bool:
        """Whether it goes 1, 2, 3, perhaps starting afresh now and then."""
        texts = [cell_text(cell).rstrip(".)") for cell in self.cells[:_ENOUGH] if cell]
        if not all(text.isdecimal() and len(text) < 7 for text in texts):
            return False
        numbers = list(map(int, texts))
        steps_by_one = all(after in (before + 1, 1) for before, after in pairwise(numbers))
        return numbers == [1] or (numbers[:1] == [1] and 2 in numbers and steps_by_one)

    @property
    def is_sorted(self) -> bool:
        initials = [loosely(cell_text(cell)[:1]) for cell in self.cells if cell]
        return initials == sorted(initials)

    @property
    def holds_contact_details(self) -> bool:
        asks_for_them = any(_CONTACT.search(words_of(each)) for each in (self.heading, self.code))
        is_a_rating = len(self.heading.split()) > 3 and self.mostly(lambda text: len(text) < 3)
        return self.shape is Shape.ADDRESS or (asks_for_them and not is_a_rating)

    @property
    def samples(self) -> list[str]:
        shown = (without_addresses(cell_text(cell)) for cell in islice(self.counts, 3))
        return list(dict.fromkeys(text if len(text) <= 60 else text[:59] + "…" for text in shown))
