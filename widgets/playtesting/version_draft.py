"""A rules version while it is being typed: the text of each field, which may not yet be valid."""

from dataclasses import replace
from typing import Any

from engine.options import Option
from engine.trinity import ACTIONS, Action, Rules
from engine.trinity.actions import HIDDEN_PLACES, MOST_MOVES, PLACES, tell
from engine.trinity.rules import CHIP_OPTIONS, MOST_ACTIONS, MOST_PHASES, PHASE_WORDS
from engine.trinity.schedule import WITH_BETS
from sessions.text import NOTE_LENGTH
from sessions.versions import Version
from widgets.core.panel import Form
from widgets.games.narration import on_screen
from widgets.games.option_fields import typed_option

OPTIONS = {name: each for name, each in Rules.options().items() if each.control != "actions"}
MOST_OWN = MOST_ACTIONS - len(ACTIONS)
_PARTS = ("name", "cost", "uses", "looks", "many", "on_self", "rule", "told")
_PHASE_FIELDS = [f"phase {step}" for step in range(MOST_PHASES)]
_PLAIN = {name: each for name, each in OPTIONS.items() if each.control != "phases"}
"""The options that are one field each."""
_ENDS = [(f"from {step}", f"to {step}") for step in range(MOST_MOVES)]
_ACTION_FIELDS = (*_PARTS, *(end for ends in _ENDS for end in ends))


def _text(value: object) -> str:
    """A value as a form's field holds it."""
    if value is None or value is False:
        return ""
    return "on" if value is True else str(value)


def _place_label(place: str) -> str:
    return place.replace("bet", "pile").replace("deck", "the deck").replace("table", "the table")


class VersionDraft:
    places = {"": "—"} | {place: _place_label(place) for place in PLACES}
    hidden_places = {"": "nothing"} | {place: _place_label(place) for place in HIDDEN_PLACES}
    phase_words = {"": "—"} | PHASE_WORDS
    published = ACTIONS

    def __init__(self, version: Version) -> None:
        rules = version.rules
        self.typed = {"name": version.name, "note": version.note}
        self.typed |= {name: _text(getattr(rules, name)) for name in _PLAIN}
        self.typed |= dict(zip(_PHASE_FIELDS, rules.phases, strict=False))
        self.own: list[int] = []
        """A number for each of the version's own actions, which its fields are named by."""
        for action in rules.actions:
            if action.is_published:
                self.typed[f"use {action.name}"] = "on"
                self.typed[f"cost {action.name}"] = _text(action.cost or None)
                self.typed[f"uses {action.name}"] = _text(action.uses)
            else:
                self.add_action(action)
        self._published = {action.name: action for action in (*ACTIONS, *rules.actions)}

    def __getitem__(self, field: str) -> str:
        return self.typed.get(field, "")

    def options(self, control: str, of_chips: bool = False) -> dict[str, Option]:
        return {
            name: each
            for name, each in OPTIONS.items()
            if each.control == control and (name in CHIP_OPTIONS) == of_chips
        }

    @property
    def phases(self) -> list[str]:
        return [self[field] for field in _PHASE_FIELDS if self[field]]

    @property
    def phase_fields(self) -> list[str]:
        """Those in use, and a spare one."""
        used = [step for step, field in enumerate(_PHASE_FIELDS) if self[field]]
        return _PHASE_FIELDS[: max(used, default=-1) + 2]

    @property
    def has_betting(self) -> bool:
        """If not, stakes and costs are hidden. They keep their text, in case it comes back."""
        return any(phase in WITH_BETS for phase in self.phases)

    def add_action(self, action: Action | None = None) -> None:
        number = min(set(range(MOST_OWN + len(ACTIONS) + 1)) - set(self.own))
        self.own.append(number)
        parts = {part: _text(getattr(action, part) or None) for part in _PARTS} if action else {}
        for ends, move in zip(_ENDS, action.moves if action else (), strict=False):
            parts |= dict(zip(ends, move, strict=True))
        self.typed |= {f"{number} {field}": parts.get(field, "") for field in _ACTION_FIELDS}

    def take(self, form: Form) -> None:
        fields = ["name", "note", *_PLAIN, *_PHASE_FIELDS]
        fields += [
            f"{what} {action.name}" for action in ACTIONS for what in ("use", "cost", "uses")
        ]
        fields += [f"{number} {field}" for number in self.own for field in _ACTION_FIELDS]
        self.typed = {field: form.text(field)[:NOTE_LENGTH] for field in fields}

    def steps_shown(self, number: int) -> range:
        """Those in use, and a spare one."""
        used = [n for n, ends in enumerate(_ENDS) if any(self[f"{number} {end}"] for end in ends)]
        return range(min(max(used, default=-1) + 2, MOST_MOVES))

    def preview(self, number: int) -> tuple[str, bool]:
        """An action's rule as players will read it, or what is wrong; and whether it is right."""
        try:
            action = self._action(number, self[f"{number} name"] or "it")
        except ValueError as error:
            return str(error), False
        told = tell(action, "their own", "Bot Owl’s", "Bot Owl", max(1, action.chosen))
        feed = f" The table reads: “Bot Fox {told}.”" if action.told else ""
        return on_screen(f"{action}{feed}"), True

    def version(self) -> Version:
        form = Form(self.typed)
        if not self.phases:
            raise ValueError("Choose at least one thing that happens in each round.")
        shown = (name for name in _PLAIN if self.has_betting or name not in CHIP_OPTIONS)
        options: dict[str, Any] = {name: typed_option(form, name, _PLAIN[name]) for name in shown}
        if options.get("max_bet") is not None and options["max_bet"] < options["min_bet"]:
            raise ValueError("The largest bet cannot be less than the smallest.")
        actions = [
            replace(
                self._published[each.name],
                cost=self._cost(f"cost {each.name}"),
                uses=self._uses(f"uses {each.name}"),
            )
            for each in ACTIONS
            if form.flag(f"use {each.name}")
        ]
        actions += [self._action(number, self[f"{number} name"]) for number in self.own]
        rules = Rules(**options, phases=self.phases, actions=actions)
        return Version(self["name"], rules, self["note"])

    def _cost(self, field: str) -> int:
        return Form(self.typed).whole(field, "A cost") if self[field] and self.has_betting else 0

    def _uses(self, field: str) -> int | None:
        return Form(self.typed).whole(field, "The number of uses") if self[field] else None

    def _action(self, number: int, name: str) -> Action:
        def typed(field: str) -> str:
            return self[f"{number} {field}"]

        if not name:
            raise ValueError("Give each new action a name, such as peek.")
        moves = [(typed(source), typed(to)) for source, to in _ENDS if typed(source) or typed(to)]
        if not all(source and destination for source, destination in moves):
            raise ValueError("Say both where each card comes from and where it goes.")
        return Action(
            "-".join(name.split()),
            moves=moves,
            looks=typed("looks") or None,
            cost=self._cost(f"{number} cost"),
            uses=self._uses(f"{number} uses"),
            many=bool(typed("many")),
            on_self=bool(typed("on_self")),
            rule=typed("rule"),
            told=typed("told"),
        )
