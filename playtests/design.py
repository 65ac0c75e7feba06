"""What a designer has made: rules versions, and the questionnaire."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

from engine.trinity import Rules
from playtests.feedback import KINDS, USUAL_QUESTIONS, WORDING_LENGTH, Question
from playtests.journal import Journal
from sessions.session import playtests_in
from sessions.store.log import Event, Log
from sessions.store.stream import Stream
from sessions.text import folded, tidy
from sessions.versions import STANDARD, Version

MOST_QUESTIONS = 20
_STREAM = "design"


class Design(Stream):
    def __init__(self, log: Log) -> None:
        super().__init__(log, _STREAM)

    def _reset(self) -> None:
        self.saved: dict[str, Version] = {}
        self.questions: tuple[Question, ...] = USUAL_QUESTIONS

    def refresh(self) -> int:
        if self.head and not self.exists:  # all of it came with an import that was taken back
            self.head = 0
            self._reset()
        return super().refresh()

    def played(self) -> dict[str, Version]:
        """The versions that playtests use, imported ones too. They can no longer change.

        A version is its rules, so one whose name stands for other rules here gets a longer name.
        """
        found = {STANDARD.name: STANDARD}
        rules_called = {folded(each.name): each.rules for each in (STANDARD, *self.saved.values())}
        for version in dict.fromkeys(_versions_in_use(self.log)):
            for name in _names_for(version):
                if rules_called.setdefault(folded(name), version.rules) == version.rules:
                    found.setdefault(name, version._replace(name=name))
                    break
        return found

    def versions(self) -> dict[str, Version]:
        self.refresh()
        return self.played() | self.saved

    def version_with(self, rules: Rules) -> Version | None:
        return by_rules(self.versions().values()).get(rules)

    def version_called(self, name: str) -> Version:
        versions = self.versions()
        for version in versions.values():
            if folded(version.name) == folded(name):
                return version
        raise ValueError(f"There is no rules version “{name}”. There are: {', '.join(versions)}.")

    def save(self, version: Version, replacing: str | None = None, parent: str = "") -> None:
        """``replacing`` and ``parent`` are other versions' names."""
        version = version.tidied()
        name = version.name
        with self.log.transaction():
            before = self.versions()
            if replacing:
                self.drop(replacing)
            if folded(name) in map(folded, self.versions()):
                raise ValueError(f"There is already a version called {name}. Choose another name.")
            self._record("version_saved", **version.to_body())
            if all(each.rules != version.rules for each in before.values()):
                self._begin_entry(version, before.get(replacing or ""), before.get(parent))
            elif replacing in before:
                self._keep_entry(before[replacing], version)

    def adopt(self, version: Version, parent: str) -> Version:
        """The version with these rules. If there is none, this is saved under an unused name."""
        with self.log.transaction():
            if existing := self.version_with(version.rules):
                return existing
            taken, name = set(map(folded, self.versions())), version.name
            for number in count(2):
                if folded(name) not in taken:
                    break
                name = f"{version.name} ({number})"
            self.save(version._replace(name=name), parent=parent)
        return version._replace(name=name)

    def _begin_entry(self, new: Version, replaced: Version | None, parent: Version | None) -> None:
        """Move the journal's entry to the new rules, or else note which version they come from."""
        journal = Journal(self.log)
        if replaced and self.version_with(replaced.rules) is None:
            journal.follow_edit(replaced.rules, new.rules)
        elif parent and journal.could_come_from(new.rules, parent):
            journal.set_parent(new.rules, parent)

    def _keep_entry(self, replaced: Version, new: Version) -> None:
        """Refuse an edit into another version's rules, which would strand a journal entry."""
        is_stranded = self.version_with(replaced.rules) is None
        if is_stranded and Journal(self.log)[replaced.rules].is_written_in:
            other = next(v for v in self.versions().values() if v.rules == new.rules and v != new)
            raise ValueError(
                f"{other.name} has these very rules, so what your journal says of "
                f"{replaced.name} would be lost. Change a rule, or delete {replaced.name}."
            )

    def drop(self, name: str) -> None:
        with self.log.transaction():
            self.refresh()
            if name in self.played():
                raise ValueError(f"{name} is in use, so it stays as it is. Make a copy instead.")
            self._record("version_dropped", name=name)

    def ask(self, questions: Sequence[Question]) -> None:
        self._record("questions_set", questions=[q._asdict() for q in checked_questions(questions)])

    def _record(self, kind: str, /, **body: object) -> None:
        with self.log.transaction():
            if not self.exists:
                self.log.create(_STREAM, _STREAM, _STREAM, [])
            self._append(kind, **body)

    def _on_version_saved(self, event: Event) -> None:
        self.saved[event.body["name"]] = Version.from_body(event.body)

    def _on_version_dropped(self, event: Event) -> None:
        self.saved.pop(event.body["name"], None)

    def _on_questions_set(self, event: Event) -> None:
        self.questions = tuple(Question(**question) for question in event.body["questions"])


def by_rules(versions: Iterable[Version]) -> dict[Rules, Version]:
    """One for each set of rules, under the first name that they have."""
    first_with: dict[Rules, Version] = {}
    for version in versions:
        first_with.setdefault(version.rules, version)
    return first_with


def _versions_in_use(log: Log) -> Iterator[Version]:
    """Each playtest's own, and any other that its sheets name for some of their deals."""
    playtests = {each.id: each.versions for each in playtests_in(log)}
    yield from chain.from_iterable(playtests.values())
    for info in log.streams("sheet"):
        if info.session in playtests:
            sql = "SELECT body FROM events WHERE stream = ? AND number = 1"
            [(opened,)] = log.database.run(sql, info.id)
            yield Version.from_body(json.loads(opened)["version"])


def _names_for(version: Version) -> Iterator[str]:
    yield version.name
    changes = Version.of(version.rules).name
    yield f"{version.name} ({changes})"
    for number in count(2):  # they may differ only inside an action of their own
        yield f"{version.name} ({changes}, no. {number})"


def checked_questions(questions: Sequence[Question]) -> list[Question]:
    tidied = [
        q._replace(wording=tidy(q.wording, "A question", WORDING_LENGTH, required=True))
        for q in questions
    ]
    if not 1 <= len(tidied) <= MOST_QUESTIONS or any(q.kind not in KINDS for q in tidied):
        raise ValueError(f"Ask from 1 to {MOST_QUESTIONS} ratings, choices or open questions.")
    if len({folded(question.wording) for question in tidied}) < len(tidied):
        raise ValueError("Two questions have the same wording.")
    return tidied
