"""A rules version: a named set of Trinity's options. Every table carries its own copy."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any, NamedTuple

from engine.options import Option, Switch
from engine.trinity import Action, Rules
from engine.trinity.actions import how_often
from engine.trinity.rules import CHIP_OPTIONS
from engine.words import capital
from sessions.store.personal import to_json
from sessions.text import NOTE_LENGTH, tidy

_NAME_LENGTH = 1000  # room for a name that lists every option


class Version(NamedTuple):
    name: str
    rules: Rules
    note: str = ""
    """What it is meant to test."""

    @classmethod
    def of(cls, rules: Rules) -> "Version":
        """Named after what it changes."""
        changes = [_as_assignment(option, value) for option, value in rules.changes().items()]
        return cls(", ".join(changes) or "Standard", rules)

    @classmethod
    def worded(cls, rules: Rules) -> "Version":
        """The same, in the words of the Versions page."""
        return cls(changes_in_words(rules, Rules()) or "Standard", rules)

    @classmethod
    def from_body(cls, body: dict[str, Any]) -> "Version":
        return cls(body["name"], rules_in(json.dumps(body["rules"])), body["note"])

    def tidied(self) -> "Version":
        name = tidy(self.name, "The version's name", _NAME_LENGTH, required=True)
        return Version(name, self.rules, tidy(self.note, "The note", NOTE_LENGTH))

    def to_body(self) -> dict[str, Any]:
        return {"name": self.name, "rules": self.rules.to_data(), "note": self.note}


def _as_assignment(option: str, value: Any) -> str:
    if option in ("actions", "house_rules"):
        return Rules.options()[option].in_words(value)
    return f"{option}={'+'.join(value) if option == 'phases' else value}"


def _action_changed(action: Action, base: Rules) -> str:
    was = _action_called(action.name, base)
    if was and replace(was, uses=action.uses) == action:
        return capital(_uses_in_words(action))
    return f"{'Changed' if was else 'With'} {action.name}"


def _uses_in_words(action: Action) -> str:
    limit = f"{how_often(action.uses)} a deal" if action.uses else "without a limit"
    return f"{action.name} {limit}"


def _in_words(option: Option, value: Any) -> str:
    if isinstance(option, Switch) and option.short:
        return f"{'With' if value else 'Without'} {option.short}"
    return f"{option.label}: {option.in_words(value)}"


def _options_to_tell(rules: Rules) -> dict[str, Option]:
    """Actions are told one by one, and rules without betting have nothing to say of chips."""
    untold = ("actions",) if rules.has_betting else ("actions", *CHIP_OPTIONS)
    return {name: option for name, option in Rules.options().items() if name not in untold}


def changes_in_words(rules: Rules, base: Rules) -> str:
    return " · ".join(each_change(rules, base))


def each_change(rules: Rules, base: Rules) -> list[str]:
    changes = [
        _in_words(option, getattr(rules, name))
        for name, option in _options_to_tell(rules).items()
        if getattr(rules, name) != getattr(base, name)
    ]
    changes += [_action_changed(each, base) for each in rules.actions if each not in base.actions]
    changes += [
        f"Without {action.name}" for action in base.actions if action.name not in rules.named
    ]
    return changes


def names_of(versions: Iterable[Version]) -> dict[Rules, str]:
    """One name for each set of rules, since a version is its rules, whatever it is called.

    It is the first name that they were given. If other rules have it too, it says what differs.
    """
    first_names: dict[Rules, str] = {}
    for name, rules, _ in versions:
        if rules not in first_names or (name, rules) == (STANDARD.name, STANDARD.rules):
            first_names[rules] = name
    names: dict[Rules, str] = {}
    for rules, name in first_names.items():
        namesakes = [other for other, theirs in first_names.items() if theirs == name]
        if len(namesakes) > 1 and (name, rules) != (STANDARD.name, STANDARD.rules):
            name = f"{name} ({what_sets_apart(rules, namesakes)})"
        while name in names.values():
            name += "′"
        names[rules] = name
    return names


def what_sets_apart(rules: Rules, namesakes: Sequence[Rules]) -> str:
    """These rules' own side of whatever differs among some sets of rules."""
    differences = [
        _in_words(option, getattr(rules, name))
        for name, option in _options_to_tell(rules).items()
        if len({getattr(each, name) for each in namesakes}) > 1
    ]
    for name in dict.fromkeys(action.name for each in namesakes for action in each.actions):
        forms = [_action_called(name, each) for each in namesakes]
        if len(set(forms)) > 1:
            differences.append(_form_in_words(name, _action_called(name, rules), forms))
    return " · ".join(differences) or ", ".join(action.name for action in rules.actions)


def _action_called(name: str, rules: Rules) -> Action | None:
    return next((action for action in rules.actions if action.name == name), None)


def _form_in_words(name: str, own: Action | None, forms: Sequence[Action | None]) -> str:
    if own is None:
        return f"Without {name}"
    differing = [
        part.name
        for part in fields(Action)
        if len({getattr(form, part.name) for form in forms if form}) > 1
    ]
    if not differing:
        return f"With {name}"
    if differing == ["cost"]:
        return f"{name} costs {own.cost:,}" if own.cost else f"{name} is free"
    if differing == ["uses"]:
        return _uses_in_words(own)
    return f"{name}: {str(own).removesuffix('.')}"


@lru_cache(maxsize=256)  # thousands of playtests share a few
def rules_in(stored: str) -> Rules:
    return Rules.from_data(json.loads(stored))


@lru_cache(maxsize=256)
def as_json(rules: Rules) -> str:
    return to_json(rules.to_data())


STANDARD = Version.of(Rules())
