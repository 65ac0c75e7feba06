"""What an import says back: how it read each file, what it asks, and what it added."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.words import counted, listed
from playtests.exchange.options import Options
from playtests.exchange.sheets.kinds import Reading

MOST_LISTED = 10
_CONFLICT_ADVICE = (
    "Mend the file, or give --skip-conflicts to keep what is stored and add the rest."
)


class Doubt(NamedTuple):
    """A question that only the designer can answer."""

    question: str
    evidence: str
    yes: str
    no: str
    """What each answer does."""
    answer: bool | None = None
    is_optional: bool = False

    @property
    def key(self) -> str:
        text = ascii((self.question, self.evidence))
        return hashlib.blake2s(text.encode(), digest_size=3).hexdigest()

    def __str__(self) -> str:
        return (
            f"{self.question} {self.evidence}\n"
            f"  --yes {self.key}: {self.yes}\n  --no {self.key}: {self.no}"
        )


@dataclass
class Report:
    options: Options
    readings: list[Reading] = field(default_factory=list)
    read: list[str] = field(default_factory=list)
    odd: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    doubts: dict[str, Doubt] = field(default_factory=dict)
    added: Counter[str] = field(default_factory=Counter)
    updated: Counter[str] = field(default_factory=Counter)
    known: Counter[str] = field(default_factory=Counter)
    erased: Counter[str] = field(default_factory=Counter)
    number: int | None = None
    """By which it can be taken back."""

    def ask(self, doubt: Doubt, usually: bool | None = None) -> bool | None:
        """None while it is unanswered, which stops the import."""
        answers = self.options.answers
        answer = answers.get(doubt.key, answers.get("all") if usually is None else usually)
        self.doubts[doubt.key] = doubt._replace(answer=answer, is_optional=usually is not None)
        return answer

    def ask_to_replace(self, doubt: Doubt) -> bool | None:
        """A conflict that the file may win. Skipping conflicts keeps what is stored."""
        if self.options.skip_conflicts and not {doubt.key, "all"} & self.options.answers.keys():
            self.conflicts.append(doubt.evidence)
            return None
        return self.ask(doubt)

    @property
    def unanswered(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts.values() if doubt.answer is None]

    @property
    def is_news(self) -> bool:
        return bool(self.added.total() or self.updated.total())

    def obstacles(self) -> list[str]:
        """Why nothing can be imported yet, and what to do about it."""
        lines = []
        if self.odd and not self.options.skip_odd_cells:
            lines += [f"Nothing was imported: {counted(len(self.odd), 'cell')} cannot be read."]
            lines += [*first_few(self.odd), "Or give --skip-odd-cells to import the rest."]
        if self.conflicts and not self.options.skip_conflicts:
            lines += [f"Nothing was imported: {counted(len(self.conflicts), 'conflict')}."]
            lines += first_few(self.conflicts)
            lines += [_CONFLICT_ADVICE]
        if doubts := self.unanswered:
            lines += [f"Nothing was imported: {counted(len(doubts), 'question')} for you."]
            lines += first_few([str(doubt) for doubt in doubts])
            lines += ["--yes all or --no all answers every one."]
        return lines

    def changes(self) -> str:
        """Such as "6 deals and 2 updated responses"."""
        updated = Counter({f"updated {noun}": count for noun, count in self.updated.items()})
        return _counts(self.added + updated) or "nothing"

    def outcome(self) -> str:
        add, update = (
            ("Would add", "Would update") if self.options.preview else ("Added", "Updated")
        )
        is_update = +self.updated and not +self.added
        done = f"{update} {_counts(self.updated)}" if is_update else f"{add} {self.changes()}"
        known = f" Already here: {_counts(self.known)}." if +self.known else ""
        erased = f" Left out, as erased here: {_counts(self.erased)}." if +self.erased else ""
        return f"{done}.{known}{erased}"

    def tables(self) -> list[str]:
        return [line for reading in self.readings for line in _table(reading)]

    def __str__(self) -> str:
        unasked = [
            f"{doubt.question} {doubt.evidence} If so, give --yes {doubt.key}."
            for doubt in self.doubts.values()
            if doubt.is_optional and doubt.key not in self.options.answers
        ]
        undo = [f"To undo this: blufflab take-back {self.number}"] if self.number else []
        return "\n".join(
            [
                *self.tables(),
                *self.read,
                *(f"Left out: {line}" for line in first_few(self.odd)),
                *(f"Kept what was stored: {line}" for line in first_few(self.conflicts)),
                *first_few(unasked),
                self.outcome(),
                *undo,
            ]
        )


class RefusedError(ValueError):
    """Nothing was imported. The report says how far the reading got."""

    def __init__(self, report: Report, cause: str = "") -> None:
        self.report, self.cause = report, cause
        super().__init__("\n".join([cause] if cause else report.obstacles()))


def first_few(lines: Sequence[str]) -> list[str]:
    more = len(lines) - MOST_LISTED
    return [*lines[:MOST_LISTED], *([f"… and {more:,} more."] if more > 0 else [])]


def _counts(counts: Counter[str]) -> str:
    return listed(counted(number, noun) for noun, number in counts.items() if number)


def _table(reading: Reading) -> list[str]:
    of = f" of {reading.holds}" if reading.holds else ""
    lines = [f"{reading.name}: {counted(reading.rows, 'row')}{of} ({reading.form})."]
    rows = [("Column", "Read as", "For example")] + [
        (
            column.heading,
            column.kind.in_words() + " (your choice)" * column.is_chosen,
            " | ".join(column.samples) + (f"  [{column.note}]" if column.note else ""),
        )
        for column in reading.columns
    ]
    first, second = (min(max(len(row[n]) for row in rows), 50) for n in (0, 1))
    return lines + [f"  {a:<{first}}  {b:<{second}}  {c}".rstrip() for a, b, c in rows]
