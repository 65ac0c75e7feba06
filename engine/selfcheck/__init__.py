"""Exercises for a class that codes. ``check`` knows each function by its name."""

from collections.abc import Callable
from random import Random
from typing import Any

from engine.selfcheck import bots, odds, ranking
from engine.selfcheck.trial import MissError, NotWrittenError, Trial
from engine.words import counted

__all__ = ["check"]

_TASKS = ranking.TASKS | odds.TASKS | bots.TASKS


def check(function: Callable[..., Any]) -> None:
    """Try a function that a notebook asked for, and print how it did, with a hint if it failed."""
    name = getattr(function, "__name__", None)
    if name not in _TASKS:
        raise ValueError(f"Give check the function itself, named one of: {', '.join(_TASKS)}.")
    trial = Trial(function)
    try:
        _TASKS[name](trial, Random(name))
    except NotWrittenError:
        print(f"○ {name} returns nothing yet. Replace the ... with your code, and run this again.")
    except MissError as miss:
        print(f"✗ {miss}")
    else:
        print(f"✓ {name} was right in {counted(trial.calls, 'test')}.")
