"""A designer's journal: where each version came from, what it should do, and what was noted.

A version is its rules, so entries are kept by rules, and follow a version through any renaming.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import isfinite
from typing import Any, NamedTuple

from engine.trinity import Rules
from sessions.store.log import Event, Log, new_id
from sessions.store.stream import Stream
from sessions.text import NOTE_LENGTH, TITLE_LENGTH, tidy
from sessions.versions import Version

STREAM = "journal"
DIRECTIONS, BOUNDS = ("lower", "higher"), ("under", "over")
Body = dict[str, Any]


class Prediction(NamedTuple):
    measure: str
    claim: str
    """``lower`` or ``higher`` than under the parent; or ``under`` or ``over`` the bound."""
    bound: float | None = None
    at: float = 0
    deals_by_then: int = 0
    """How many deals of the version people had finished when it was written."""

    @property
    def content(self) -> tuple[str, str, float | None]:
        """What it says, whenever that was."""
        return self.measure, self.claim, self.bound

    def checked(self) -> "Prediction":
        if self.claim not in (*DIRECTIONS, *BOUNDS):
            raise ValueError(f"A prediction is one of: {', '.join((*DIRECTIONS, *BOUNDS))}.")
        if self.claim in BOUNDS and not (self.bound is not None and isfinite(self.bound)):
            raise ValueError(f"Say what it will be {self.claim}.")
        measure = tidy(self.measure, "A measure", TITLE_LENGTH, required=True)
        bound = self.bound if self.claim in BOUNDS else None
        return Prediction(measure, self.claim, bound, _moment(self.at), int(self.deals_by_then))


class Note(NamedTuple):
    id: str
    at: float
    note: str


@dataclass
class Entry:
    parent: Version | None = None
    preface: str = ""
    """The designer's own opening words, for the rulebook."""
    prediction: Prediction | None = None
    notes: dict[str, Note] = field(default_factory=dict)
    struck: set[str] = field(default_factory=set)
    """Notes that were deleted, which an archive does not bring back."""

    @property
    def is_written_in(self) -> bool:
        return bool(self.preface or self.prediction or self.notes)


class Journal(Stream):
    def __init__(self, log: Log) -> None:
        super().__init__(log, STREAM)

    def _reset(self) -> None:
        self._entries: dict[Rules, Entry] = {}

    def refresh(self) -> int:
        if (self.log.head(STREAM) or 0) < self.head:  # an import was taken back
            self.head = 0
            self._reset()
        return super().refresh()

    def __getitem__(self, rules: Rules) -> Entry:
        return self._entries.get(rules, Entry())

    def ancestors(self, rules: Rules) -> list[Rules]:
        """The rules that these come from, their parent's first."""
        line = [rules]
        while (parent := self[line[-1]].parent) and parent.rules not in line:
            line.append(parent.rules)
        return line[1:]

    def could_come_from(self, rules: Rules, parent: Version) -> bool:
        """No version may be its own ancestor."""
        return rules not in (parent.rules, *self.ancestors(parent.rules))

    def set_parent(self, rules: Rules, parent: Version | None) -> None:
        self.refresh()
        if parent and not self.could_come_from(rules, parent):
            raise ValueError(f"{parent.name} has these very rules, or comes from them.")
        if parent != self[rules].parent:
            self._record("derived", rules, parent=parent and parent._replace(note="").to_body())

    def set_preface(self, rules: Rules, preface: str) -> None:
        self.refresh()
        if (preface := tidy(preface, "The opening", NOTE_LENGTH)) != self[rules].preface:
            self._record("prefaced", rules, preface=preface)

    def predict(self, rules: Rules, prediction: Prediction | None) -> None:
        """Saving the same prediction again does not make it a later one."""
        self.refresh()
        new, old = prediction and prediction.checked(), self[rules].prediction
        if (new and new.content) != (old and old.content):
            body = new and new._replace(at=self.log.now())._asdict()
            self._record("predicted", rules, prediction=body)

    def add_note(self, rules: Rules, text: str) -> None:
        note = tidy(text, "A note", NOTE_LENGTH, required=True)
        self._record("noted", rules, id=new_id(), at=self.log.now(), note=note)

    def strike_note(self, rules: Rules, note: str) -> None:
        self._record("struck", rules, id=note)

    def follow_edit(self, old: Rules, new: Rules) -> None:
        """A version that nobody has played may be changed, and its entry goes with it."""
        self.refresh()
        if old in self._entries:
            self._record("moved", old, to=new.to_data())

    def rulebooks(self, versions: Iterable[Version]) -> list[Body]:
        """All that a site is told of the journal: each version's opening words and its parent."""
        entries = ((version.rules, self[version.rules]) for version in versions)
        return [
            {
                "rules": rules.to_data(),
                "preface": entry.preface,
                "parent": entry.parent and entry.parent.to_body(),
            }
            for rules, entry in entries
        ]

    def take_rulebooks(self, rulebooks: Iterable[Body]) -> None:
        for each in rulebooks:
            rules = Rules.from_data(each["rules"])
            self.set_parent(rules, each["parent"] and Version.from_body(each["parent"]))
            self.set_preface(rules, each["preface"])

    def lacking_from(self, events: Iterable[Any]) -> list[tuple[str, Body]]:
        """The events that would add what another journal has, and change nothing that this has."""
        theirs = Journal.of_events(STREAM, (Event(kind, 0, body) for kind, body in events))
        return self._lacking_from(theirs)

    def as_it_stands(self) -> list[tuple[str, Body]]:
        """The events that would make it afresh, with nothing that was deleted or replaced."""
        return Journal.of_events(STREAM, [])._lacking_from(self)

    def _lacking_from(self, theirs: "Journal") -> list[tuple[str, Body]]:
        lacking: list[tuple[str, Body]] = []
        for rules, entry in theirs._entries.items():
            ours, about = self[rules], {"rules": rules.to_data()}
            parent = ours.parent
            if entry.parent and not parent and self.could_come_from(rules, entry.parent):
                parent = entry.parent
                lacking.append(("derived", about | {"parent": parent.to_body()}))
            if entry.preface and not ours.preface:
                lacking.append(("prefaced", about | {"preface": entry.preface}))
            # Against another parent, a direction would say what nobody predicted.
            is_same_parent = (parent and parent.rules) == (entry.parent and entry.parent.rules)
            guess = entry.prediction
            if guess and not ours.prediction and (is_same_parent or guess.claim in BOUNDS):
                lacking.append(("predicted", about | {"prediction": guess._asdict()}))
            new = [n for n in entry.notes.values() if n.id not in {*ours.notes, *ours.struck}]
            lacking += [("noted", about | note._asdict()) for note in new]
        return lacking

    def _record(self, kind: str, rules: Rules, /, **body: object) -> None:
        with self.log.transaction():
            if not self.exists:
                self.log.create(STREAM, STREAM, "design", [])
            self._append(kind, rules=rules.to_data(), **body)

    def _entry(self, event: Event) -> Entry:
        return self._entries.setdefault(Rules.from_data(event.body["rules"]), Entry())

    def _on_derived(self, event: Event) -> None:
        parent = event.body["parent"] and Version.from_body(event.body["parent"]).tidied()
        if not parent or self.could_come_from(Rules.from_data(event.body["rules"]), parent):
            self._entry(event).parent = parent

    def _on_prefaced(self, event: Event) -> None:
        self._entry(event).preface = tidy(event.body["preface"], "The opening", NOTE_LENGTH)

    def _on_predicted(self, event: Event) -> None:
        body = event.body["prediction"]
        self._entry(event).prediction = body and Prediction(**body).checked()

    def _on_noted(self, event: Event) -> None:
        body = event.body
        note = Note(str(body["id"]), _moment(body["at"]), str(body["note"]))
        self._entry(event).notes[note.id] = note

    def _on_struck(self, event: Event) -> None:
        self._entry(event).notes.pop(event.body["id"], None)
        self._entry(event).struck.add(event.body["id"])

    def _on_moved(self, event: Event) -> None:
        old, new = (Rules.from_data(event.body[each]) for each in ("rules", "to"))
        moved, deleted = self._entries.pop(old, Entry()), self._entries.pop(new, Entry())
        moved.notes |= deleted.notes  # of a deleted version that had the new rules
        for entry in self._entries.values():
            if entry.parent and entry.parent.rules == old:
                entry.parent = entry.parent._replace(rules=new)
        if moved.parent and not self.could_come_from(new, moved.parent):
            moved.parent = None
        self._entries[new] = moved


def _moment(at: float) -> float:
    """Refuse a time that is not a real one, which an archive may hold."""
    if not 0 <= at < 7e9:
        raise ValueError("a time in the journal is not a real one")
    return at
