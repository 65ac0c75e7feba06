"""Making rules versions."""

from dataclasses import fields
from typing import Any

from engine.trinity.rules import CHOICES, SWITCHES, Rules
from playtests.design import Design
from sessions.versions import Version, changes
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor

LABELS = {
    "rounds": "Rounds",
    "stack": "Starting chips",
    "ante": "Ante",
    "min_bet": "Smallest bet",
    "max_bet": "Largest bet",
    "max_raises": "Raises a round",
    "scoring": "A pile counts",
    "recover_other": "Action 3 on another player",
    "allow_lock": "Five cards lock the pile",
    "allow_pass": "Players may pass",
    "open_discards": "Discards lie face up",
    "rotate_lead": "The lead moves on each round",
}
WORDS: dict[object, str] = {
    "best_five": "its best five cards",
    "top_five": "its top five cards",
    "own": "their discard to their pile",
    "give": "your discard to their pile",
    "steal": "their discard to your pile",
    None: "no limit",
}


def setting(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else WORDS.get(value, str(value))


class Versions(Panel):
    template = "playtesting/versions.html"
    labels, choices, switches = LABELS, CHOICES, SWITCHES

    def __init__(self, visitor: Visitor) -> None:
        self.design = Design(visitor.log)
        self.draft: Version | None = None
        self.replacing: str | None = None

    def changes(self, version: Version) -> list[str]:
        return [
            f"{LABELS[name]}: {setting(value)}" for name, value in changes(version.rules).items()
        ]

    def options(self, name: str) -> dict[str, str]:
        return {value: setting(value) for value in CHOICES[name]}

    def edit(self, name: str) -> None:
        self.draft, self.replacing = self.design.version_called(name), name

    def copy(self, name: str) -> None:
        self.draft, self.replacing = Version("", self.design.version_called(name).rules), None

    def cancel(self) -> None:
        self.draft = None

    def save(self, form: Form) -> str:
        rules = Rules(**{each.name: _option(form, each.name) for each in fields(Rules)})
        self.design.save(Version(form.text("name"), rules, form.text("note")), self.replacing)
        self.draft = None
        return "Saved. Choose it when you start a playtest, or try it on bots."


def _option(form: Form, name: str) -> Any:
    if name in SWITCHES:
        return form.flag(name)
    if name in CHOICES:
        return form.choice(name, CHOICES[name])
    return None if name == "max_bet" and not form.text(name) else form.whole(name, LABELS[name])
