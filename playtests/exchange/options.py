"""What an import can be told, and what it says back."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from engine.words import counted, listed

_MOST_LISTED = 10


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
    skip_conflicts: bool = False
    preview: bool = False


@dataclass
class Report:
    read: list[str] = field(default_factory=list)
    added: Counter[str] = field(default_factory=Counter)
    known: Counter[str] = field(default_factory=Counter)
    conflicts: list[str] = field(default_factory=list)
    preview: bool = False

    def conflict_lines(self) -> list[str]:
        more = len(self.conflicts) - _MOST_LISTED
        return self.conflicts[:_MOST_LISTED] + ([f"… and {more:,} more."] if more > 0 else [])

    def outcome(self) -> str:
        verb = "Would add" if self.preview else "Added"
        known = f" Already here: {_counts(self.known)}." if +self.known else ""
        return f"{verb} {_counts(self.added) or 'nothing'}.{known}"

    def __str__(self) -> str:
        skipped = [f"Kept what was stored: {line}" for line in self.conflict_lines()]
        return "\n".join([*self.read, *skipped, self.outcome()])


def _counts(counts: Counter[str]) -> str:
    return listed(counted(number, noun) for noun, number in counts.items() if number)
