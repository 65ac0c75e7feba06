"""A plan: what an import or a merge would change, and what must be asked first."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from playtests.importing.options import Options
from sessions.store.batches import Changes


class Question(NamedTuple):
    """One that only the designer can answer."""

    text: str
    evidence: str
    yes: str
    no: str
    """What each answer does."""
    is_optional: bool = False
    """If so, the answer is no until it is given by its own key."""
    answer: bool | None = None

    @property
    def key(self) -> str:
        text = ascii((self.text, self.evidence))
        return hashlib.blake2s(text.encode(), digest_size=3).hexdigest()

    def __str__(self) -> str:
        return (
            f"{self.text} {self.evidence}\n"
            f"  --yes {self.key}: {self.yes}\n  --no {self.key}: {self.no}"
        )


@dataclass
class Plan:
    options: Options
    changes: Changes = field(default_factory=Changes)
    questions: dict[str, Question] = field(default_factory=dict)
    conflicts: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    refusal: str = ""
    """Why the planning stopped, if it did."""
    added: Counter[str] = field(default_factory=Counter)
    updated: Counter[str] = field(default_factory=Counter)
    removed: Counter[str] = field(default_factory=Counter)
    known: Counter[str] = field(default_factory=Counter)
    erased: Counter[str] = field(default_factory=Counter)
    """How many of each thing, such as "deal"."""
    strange_actions: Counter[str] = field(default_factory=Counter)
    """Those that a sheet names, and its deals' rules lack."""

    @property
    def changed(self) -> int:
        """How many things it would add, update or remove."""
        return self.added.total() + self.updated.total() + self.removed.total()

    @property
    def unanswered(self) -> list[Question]:
        return [each for each in self.questions.values() if each.answer is None]

    def ask(self, question: Question) -> bool | None:
        """The answer that the options give. None stops the import until there is one."""
        usual = False if question.is_optional else self.options.answers.get("all")
        answer = self.options.answers.get(question.key, usual)
        self.questions[question.key] = question._replace(answer=answer)
        return answer

    def ask_to_replace(self, question: Question) -> bool | None:
        """About a conflict that the file may win. Skipping conflicts keeps what is stored."""
        if self.options.skip_conflicts and not {question.key, "all"} & self.options.answers.keys():
            self.conflicts.append(question.evidence)
            return None
        return self.ask(question)
