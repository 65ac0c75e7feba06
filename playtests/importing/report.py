"""What an import says back: how it read each file, what it asks, and what it added."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from engine.words import counted, listed
from playtests.importing.planning.plan import Plan
from playtests.importing.reading.files import Reading
from sessions.sheets.kinds import LEFT_OUT
from sessions.sheets.table import Preview

_MOST_LISTED = 10


@dataclass
class Report:
    reading: Reading
    plan: Plan
    number: int | None = None
    """By which it can be taken back."""

    @property
    def refusal(self) -> str:
        return self.reading.refusal or self.plan.refusal

    @property
    def remarks(self) -> list[str]:
        remarks = self.reading.remarks + self.plan.remarks
        if strange := self.plan.strange_actions.most_common(_MOST_LISTED):
            named = listed(f"{name} ({counted(times, 'time')})" for name, times in strange)
            remarks.append(f"Not in these rules, and counted under its own name: {named}.")
        if self.plan.known["response"] or self.plan.updated["response"]:
            remarks += [
                f"“{column.heading}” is left out now. Anything that an earlier import stored of "
                "it stays, until you take that import back."
                for preview in self.reading.previews
                for column in preview.columns
                if column.is_chosen and column.role == LEFT_OUT
            ]
        return remarks

    @property
    def changes_anything(self) -> bool:
        return self.plan.changed > 0

    def obstacles(self) -> list[str]:
        """Why nothing can be imported yet, and what to do about it."""
        if self.refusal:
            return [self.refusal]
        lines, options = [], self.plan.options
        if (odd := self.reading.odd_cells) and not options.skip_odd_cells:
            lines += [f"Nothing was imported: {counted(len(odd), 'cell')} cannot be read."]
            lines += [*first_few(odd), "Or give --skip-odd-cells to import the rest."]
        if (conflicts := self.plan.conflicts) and not options.skip_conflicts:
            lines += [f"Nothing was imported: {counted(len(conflicts), 'conflict')}."]
            lines += first_few(conflicts)
            lines += ["Mend the file, or give --skip-conflicts to keep what is stored."]
        if questions := self.plan.unanswered:
            lines += [f"Nothing was imported: {counted(len(questions), 'question')} for you."]
            lines += first_few([str(question) for question in questions])
            lines += ["--yes all or --no all answers every one."]
        return lines

    def changes(self) -> str:
        """Such as "6 deals and 2 updated responses"."""
        changes = self.plan.added.copy()
        changes.update({f"updated {noun}": count for noun, count in self.plan.updated.items()})
        changes.update({f"removed {noun}": count for noun, count in self.plan.removed.items()})
        return _counts(changes) or "nothing"

    def outcome(self) -> str:
        plan, is_preview = self.plan, self.plan.options.preview
        parts = {
            "Would add" if is_preview else "Added": plan.added,
            "Would update" if is_preview else "Updated": plan.updated,
            "Would remove" if is_preview else "Removed": plan.removed,
            "Already here:": plan.known,
            "Left out, as erased here:": plan.erased,
        }
        sentences = [f"{start} {_counts(counts)}." for start, counts in parts.items() if +counts]
        nothing = "Would add nothing." if is_preview else "Added nothing."
        return " ".join(sentences if self.changes_anything else [nothing, *sentences])

    def tables(self) -> list[str]:
        return [line for preview in self.reading.previews for line in _table(preview)]

    def __str__(self) -> str:
        unasked = [
            f"{each.text} {each.evidence} If so, give --yes {each.key}."
            for each in self.plan.questions.values()
            if each.is_optional and each.key not in self.plan.options.answers
        ]
        return "\n".join(
            [
                *self.tables(),
                *self.remarks,
                *(f"Left out: {line}" for line in first_few(self.reading.odd_cells)),
                *(f"Kept what was stored: {line}" for line in first_few(self.plan.conflicts)),
                *first_few(unasked),
                self.outcome(),
                *([f"To undo this: blufflab take-back {self.number}"] if self.number else []),
            ]
        )


class RefusedError(ValueError):
    """Nothing was imported. The report says how far it got."""

    def __init__(self, report: Report) -> None:
        self.report = report
        super().__init__("\n".join(report.obstacles()))


def first_few(lines: Sequence[str]) -> list[str]:
    more = len(lines) - _MOST_LISTED
    return [*lines[:_MOST_LISTED], *([f"… and {more:,} more."] if more > 0 else [])]


def _counts(counts: Counter[str]) -> str:
    return listed(counted(number, noun) for noun, number in counts.items() if number)


def _table(preview: Preview) -> list[str]:
    rows = [("Column", "Read as", "For example")]
    for column in preview.columns:
        if column.kind and (column.heading or column.cells):
            kind = column.kind.in_words() + (" (your choice)" if column.is_chosen else "")
            note = f"  [{'Check this. ' if column.is_unsure else ''}{column.note}]"
            examples = " | ".join(column.cells)
            rows.append((column.heading, kind, examples + note if column.note else examples))
    first, second = (min(max(len(row[place]) for row in rows), 50) for place in (0, 1))
    size = counted(preview.rows, "row") + (f" of {preview.holds}" if preview.holds else "")
    title = f"{preview.name}: {size} ({preview.layout})."
    return [title, *(f"  {a:<{first}}  {b:<{second}}  {c}".rstrip() for a, b, c in rows)]
