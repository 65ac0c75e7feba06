"""What an import can be told."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date


@dataclass(frozen=True)
class Options:
    day_first: bool | None = None
    unit: str | None = None
    """``minutes`` or ``seconds``, for bare numbers in a column that names no unit."""
    hours_are_minutes: bool = False
    day: date | None = None
    playtest: str | None = None
    """These two stand in where a row has no date, or names no playtest."""
    encoding: str | None = None
    header: range | None = None
    """The rows of the headings, from 0."""
    skip_conflicts: bool = False
    preview: bool = False
    columns: Mapping[str, str] = field(default_factory=dict)
    """A kind for some headings. ``auto`` forgets an earlier choice."""
    skip_odd_cells: bool = False
    answers: Mapping[str, bool] = field(default_factory=dict)
    """To the import's questions, by their keys; ``all`` stands for any other."""


def heading_and_kind(text: str) -> tuple[str, str]:
    """A heading may itself hold an equals sign, as in "Fun (1 = none)"."""
    heading, _, kind = text.rpartition("=")
    if not heading.strip():
        raise ValueError(f'--column is written "HEADING=KIND", as in "Age=left out", not "{text}".')
    return heading.strip(), kind.strip()
