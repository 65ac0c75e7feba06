"""Where a file differs from what is stored, one question settles which of them stands."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from playtests.importing.planning.plan import Plan, Question

Step = Callable[[], None]


class Difference(NamedTuple):
    words: str
    if_it_corrects: Step
    otherwise: Step | None = None
    """Without one, what is stored simply stays."""


class Comparison:
    """How one file compares with the log."""

    def __init__(self, plan: Plan, file: str) -> None:
        self.plan, self.file, self._changed_before = plan, file, plan.changed
        self.differences: list[Difference] = []
        self.listed: defaultdict[str, set[int | str]] = defaultdict(set)
        """Its deals' numbers by their stream, or the players who answered by their playtest."""
        self.coincidences: list[Step] = []
        """Add the rows that match stored ones, but could as well be other people's."""

    def where(self, row: int | None) -> str:
        return f"{self.file}, row {row}" if row else self.file

    def settle(self, earlier: int | None = None, missing: Sequence[Difference] = ()) -> None:
        """``missing`` is what the import numbered ``earlier`` listed, and this file does not."""
        differences = [*self.differences, *missing]
        if not differences:
            return
        # A file that changes nothing and only lacks rows may just be an earlier part of a sheet.
        only_lacks = not self.differences and self.plan.changed == self._changed_before
        stored = f"import {earlier}" if earlier else "what is stored"
        question = Question(
            f"Is {self.file} a corrected copy of {stored}?",
            _in_brief(differences),
            yes=f"replace {stored}",
            no="keep what is stored, and add the rest",
            is_optional=only_lacks,
        )
        corrects = self.plan.ask(question) if only_lacks else self.plan.ask_to_replace(question)
        if corrects:
            for each in differences:
                each.if_it_corrects()
        elif corrects is not None and not only_lacks:
            self._keep_both(differences)

    def _keep_both(self, differences: Sequence[Difference]) -> None:
        for each in differences:
            if each.otherwise:
                each.otherwise()
        for add_row in self.coincidences:
            add_row()


def _in_brief(differences: Sequence[Difference]) -> str:
    first, *rest = differences
    if len(rest) > 1:
        return f"{first.words} {len(rest):,} more rows differ."
    return " ".join(each.words for each in differences)
