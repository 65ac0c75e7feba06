"""A rules version: a named set of Trinity's options. Every table carries its own copy."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any, NamedTuple

from engine.trinity import Rules
from sessions.store.personal import to_json
from sessions.text import NOTE_LENGTH, tidy

_NAME_LENGTH = 300  # room for a name that lists every option


class Version(NamedTuple):
    name: str
    rules: Rules
    note: str = ""
    """What it is meant to test."""

    @classmethod
    def of(cls, rules: Rules) -> "Version":
        """Named after what it changes."""
        name = ", ".join(f"{option}={value}" for option, value in changes(rules).items())
        return cls(name or "Standard", rules)

    @classmethod
    def from_body(cls, body: dict[str, Any]) -> "Version":
        return cls(body["name"], _rules(**body["rules"]), body["note"])

    def tidied(self) -> "Version":
        name = tidy(self.name, "The version's name", _NAME_LENGTH, required=True)
        return Version(name, self.rules, tidy(self.note, "The note", NOTE_LENGTH))

    def to_body(self) -> dict[str, Any]:
        return {"name": self.name, "rules": asdict(self.rules), "note": self.note}


_rules = lru_cache(maxsize=256, typed=True)(Rules)  # thousands of playtests share a few


@lru_cache(maxsize=256)
def as_json(rules: Rules) -> str:
    return to_json(asdict(rules))


def changes(rules: Rules) -> dict[str, Any]:
    """The options that differ from the standard ones."""
    standard = asdict(Rules())
    return {option: value for option, value in asdict(rules).items() if value != standard[option]}


STANDARD = Version.of(Rules())
