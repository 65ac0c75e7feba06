"""Exercises for a class that codes. ``check`` knows each function by its name."""

from collections.abc import Callable
from random import Random
from typing import Any

from engine.selfcheck import bots, odds, ranking
from engine.selfcheck.trial import MissError, NotWrittenError, Trial
from engine.words import counted

__all__ = ["check"]

_TASKS = ranking.TASKS | odds.TASKS | bots.TASKS
EXERCISES = tuple(_TASKS)
results: dict[str, bool] = {}
"""Whether each function that ``check`` has tried was right, the last time. It can be handed in."""


def check(function: Callable[..., Any]) -> None:
    """Try a function that a notebook asked for, and print how it did, with a hint if it failed."""
    name = getattr(function, "__name__", None)
    if name not in _TASKS:
        raise ValueError(f"Give check the function itself, named one of: {', '.join(_TASKS)}.")
    trial = Trial(function)
    try:
        _TASKS[name](trial, Random(name))
    except NotWrittenError as advice:
        print(f"○ {name} {advice}")
    except MissError as miss:
        results[name] = False
        print(f"✗ {miss}")
    else:
        results[name] = True
        print(f"✓ {name} was right in {counted(trial.calls, 'test')}.")
