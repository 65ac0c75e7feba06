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
        more = f" {len(differences) - 1:,} more rows differ." if len(differences) > 2 else ""
        shown = differences[:1] if more else differences
        what = f"import {earlier}" if earlier else "what is stored"
        only_lacks = not self.differences and self.plan.changed == self._changed_before
        question = Question(
            f"Is {self.file} a corrected copy of {what}?",
            " ".join(each.words for each in shown) + more,
            yes=f"replace {what}",
            no="keep what is stored, and add the rest",
            is_optional=only_lacks,
        )
        answer = self.plan.ask(question) if only_lacks else self.plan.ask_to_replace(question)
        if answer:
            steps = [each.if_it_corrects for each in differences]
        elif answer is None or only_lacks:
            steps = []
        else:
            steps = [each.otherwise for each in differences if each.otherwise] + self.coincidences
        for step in steps:
            step()
