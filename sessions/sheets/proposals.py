"""What each column is taken to be, for the user to check and change."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from sessions.sheets.cells import words_of
from sessions.sheets.columns import Column, Shape
from sessions.sheets.table import Table

LEFT_OUT = "left out"
_CONTACT = re.compile(
    r"\be ?mail|\bip\b|\bipaddress|\b(?:tele)?phone\b|latitude|longitude|^recipient"
)


class Kind(NamedTuple):
    role: str
    scale: tuple[int, int] | None = None
    """A rating's worst and best. Without it, the values decide."""
    topic: str | None = None
    """The kit's topic that a question counts as; "" for none, or None if its wording decides."""

    def __str__(self) -> str:
        """As ``--column`` takes it."""
        word = self.topic or ("own " if self.topic == "" else "") + self.role
        return f"{word} {self.scale[0]}-{self.scale[1]}" if self.scale else word

    def in_words(self) -> str:
        scale = ""
        if self.scale:
            scale = f" {min(self.scale)} to {max(self.scale)}, {self.scale[1]} is most"
        return self.role + scale + (f"; counts as {self.topic}" if self.topic else "")


@dataclass
class Proposal:
    heading: str
    samples: tuple[str, ...]
    kind: Kind | None = None
    """None until it has been decided."""
    note: str = ""
    """Why it is read so, where that is not plain."""
    is_chosen: bool = False
    is_unsure: bool = False

    @property
    def role(self) -> str:
        return self.kind.role if self.kind else LEFT_OUT

    def decide(self, role: str, note: str = "", *, is_unsure: bool = False) -> None:
        """The first decision stands, so the surest rules go first."""
        if self.kind is None:
            self.kind, self.note, self.is_unsure = Kind(role), note, is_unsure


class Preview(NamedTuple):
    """How one table was understood."""

    name: str
    holds: str
    """Such as ``deals`` or ``students``; empty if that cannot be told."""
    rows: int
    saved_as: str
    header: range
    columns: list[Proposal]

    @classmethod
    def of(cls, table: Table, holds: str, columns: list[Proposal]) -> "Preview":
        for proposal, column in zip(columns, table.columns, strict=True):
            proposal.samples = column.samples
        return cls(
            table.name, holds, len(table.numbers), table.grid.saved_as, table.header, columns
        )

    @property
    def header_in_words(self) -> str:
        if len(self.header) > 1:
            return f"headings in rows {self.header.start + 1} to {self.header.stop}"
        return f"headings in row {self.header.stop}" if self.header else "no headings"


def first_proposals(table: Table, chosen: dict[int, Kind]) -> list[Proposal]:
    """The user's choices stand, and contact details are left out. The rest is still open."""
    proposals = [
        Proposal(column.heading, (), chosen.get(place), is_chosen=place in chosen)
        for place, column in enumerate(table.columns)
    ]
    for proposal, column in zip(proposals, table.columns, strict=True):
        if _holds_contact_details(column):
            proposal.decide(LEFT_OUT, "Addresses and contact details are not stored.")
    return proposals


def _holds_contact_details(column: Column) -> bool:
    asks_for_them = any(_CONTACT.search(words_of(each)) for each in (column.heading, column.code))
    only_mentions_them = len(column.heading.split()) > 3 and column.share(lambda t: len(t) < 3)
    return column.shape is Shape.ADDRESS or (asks_for_them and not only_mentions_them)


def header_range(text: str) -> range:
    """
    >>> header_range("3"), header_range("1-2"), header_range("0")
    (range(2, 3), range(0, 2), range(0, 0))
    """
    found = re.fullmatch(r"(\d{1,4})(?: ?(?:-|–|to) ?(\d{1,4}))?", text.strip())
    if not found or not 0 <= int(found[2] or found[1]) - int(found[1]) <= 2:
        raise ValueError(f"Give the headings’ row, such as 3, or rows, such as 1-2; not “{text}”.")
    return range(max(int(found[1]) - 1, 0), int(found[2] or found[1]))
