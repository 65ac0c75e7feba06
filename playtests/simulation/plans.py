"""What to simulate: rules versions, sweeps and bots, as people name them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from engine import trinity
from engine.game import Bot
from engine.games import GameRules, game_of
from sessions.versions import Version

_OPTIONS = trinity.Rules.options()
SWEEPS = {name: option for name, option in _OPTIONS.items() if option.usual_values}
_WORDS = {"true": True, "yes": True, "false": False, "no": False, "none": None}


def sweep(
    option: str, values: Iterable[Any] = (), rules: trinity.Rules | None = None
) -> list[trinity.Rules]:
    """The rules with one option set to each value; by default, to a usual range of them."""
    if option not in _OPTIONS:
        raise ValueError(f"There is no option {option!r}. Choose from: {', '.join(_OPTIONS)}.")
    if not (values := tuple(values) or _OPTIONS[option].usual_values):
        example = "lists of actions" if option == "actions" else f"as in {option}=2,4"
        raise ValueError(f"Give the values to try: {example}.")
    return [replace(rules or trinity.Rules(), **{option: value}) for value in values]


def swept(versions: Iterable[Version], typed: str) -> list[Version]:
    """``typed`` is an option, alone or with values: ``rounds=2,3,4``."""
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
