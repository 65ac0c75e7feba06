"""What to simulate: rules versions, sweeps and bots, as people name them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from engine import trinity
from engine.game import Bot
from engine.games import GameRules, game_of
from engine.options import Option, Whole
from engine.trinity.rules import CHIP_OPTIONS
from sessions.versions import Version

_OPTIONS = trinity.Rules.options()
_USES = ".uses"
"""After an action's name, it makes an option of how often the action may be taken."""


def _uses_of(action: str) -> Option:
    return Whole(f"Uses of {action}", low=1, tries=(1, 2, None), none_means="no limit")


SWEEPS = {name: option for name, option in _OPTIONS.items() if option.usual_values}
SWEEPS |= {action.name + _USES: _uses_of(action.name) for action in trinity.ACTIONS}
_WORDS = {"true": True, "yes": True, "false": False, "no": False, "none": None}


def with_option(rules: trinity.Rules, option: str, value: Any) -> trinity.Rules:
    if not option.endswith(_USES):
        return replace(rules, **{option: value})
    name = option.removesuffix(_USES)
    if all(action.name != name for action in rules.actions):
        raise ValueError(f"These rules have no action called {name}, so it has no uses to vary.")
    actions = [replace(each, uses=value) if each.name == name else each for each in rules.actions]
    return replace(rules, actions=actions)


def values_to_try(option: str, values: Iterable[Any], rules: trinity.Rules) -> list[Any]:
    """Those given or, by default, the usual ones that go with the rest of these rules."""
    is_uses = option.endswith(_USES)
    if not (is_uses or option in _OPTIONS):
        known = ", ".join([*_OPTIONS, f"remove{_USES}"])
        raise ValueError(f"There is no option {option!r}. Choose from: {known}.")
    if given := list(values):
        return given
    if not (usual := (_uses_of(option) if is_uses else _OPTIONS[option]).usual_values):
        example = "lists of actions" if option == "actions" else f"as in {option}=2,4"
        raise ValueError(f"Give the values to try: {example}.")
    fitting = []
    for value in usual:
        with suppress(ValueError):  # such as no betting, where an action costs chips
            with_option(rules, option, value)
            fitting.append(value)
    return fitting or list(usual)


def sweep(
    option: str, values: Iterable[Any] = (), rules: trinity.Rules | None = None
) -> list[trinity.Rules]:
    """The rules with one option set to each value; by default, to a usual range of them.

    >>> [rules.limits for rules in sweep("remove.uses")]
    [{'remove': 1}, {'remove': 2}, {}]
    """
    base = rules or trinity.Rules()
    if option in CHIP_OPTIONS and not base.has_betting:
        raise ValueError(f"These rules have no betting, so {option} makes no difference.")
    return [with_option(base, option, value) for value in values_to_try(option, values, base)]


def swept(versions: Iterable[Version], typed: str) -> list[Version]:
    """``typed`` is an option, alone or with values: ``phases=cards+betting,either``."""
    option, _, listed = typed.partition("=")
    words = [word.strip() for word in listed.split(",") if word.strip()]
    values = [int(word) if word.isdecimal() else _WORDS.get(word.lower(), word) for word in words]
    return [
        version if rules == version.rules else Version.worded(rules)
        for version in versions
        for rules in sweep(option.strip(), values, version.rules)
    ]


def entrant(bot: str | Bot, rules: GameRules | None = None) -> tuple[str, Bot]:
    known = game_of(rules or trinity.Rules()).bots
    if callable(bot):
        return str(getattr(bot, "__name__", type(bot).__name__)), bot
    if bot not in known:
        raise ValueError(f"There is no bot {bot!r}. Choose from: {', '.join(known)}.")
    return bot, known[bot]
