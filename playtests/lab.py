"""The rules lab in code. The same seed gives the same result on any executor."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import pandas as pd

from engine import trinity
from engine.game import Bot
from engine.games import GameRules
from engine.trinity.bots import handicaps
from engine.trinity.bots.search import Searcher
from engine.trinity.bots.styles import STYLES
from playtests.frames.frames import Frames
from playtests.simulation import duels, tables
from playtests.simulation.endgames import decisive_actions
from playtests.simulation.exploiting.practice import exploit
from playtests.simulation.fitness import require_fit_judges
from playtests.simulation.plans import entrant, sweep
from playtests.simulation.questions import with_verdicts
from playtests.simulation.running import Runner
from playtests.simulation.searching.search import Search
from playtests.simulation.searching.space import Space
from sessions.store.log import Log
from sessions.versions import Version

__all__ = [
    "decisive_actions",
    "duel",
    "exploitability",
    "search",
    "searcher",
    "simulate",
    "study",
    "sweep",
    "without",
]


def simulate(
    deals: int = 1000,
    *,
    players: int | Iterable[int] = 4,
    rules: trinity.Rules | Iterable[trinity.Rules] | None = None,
    bots: Iterable[str | Bot] = tuple(STYLES),
    seed: int = 1,
    executor: Executor | None = None,
    save: bool = False,
    data: str | Path | None = None,
) -> Frames:
    """Frames of this many deals for each set of rules and table size. ``save`` logs them too."""
    all_rules = [rules or trinity.Rules()] if not isinstance(rules, Iterable) else rules
    versions = list(map(Version.of, all_rules))
    table_sizes = [players] if isinstance(players, int) else list(players)
    entrants = dict(map(entrant, bots))
    with Log(data) if save else Log.scratch() as log:
        return tables.simulate(log, Runner(executor), versions, table_sizes, entrants, deals, seed)


def duel(
    first: str | Bot,
    second: str | Bot,
    deals: int = 1000,
    *,
    rules: GameRules | None = None,
    seed: int = 1,
    executor: Executor | None = None,
) -> pd.DataFrame:
    """The first bot's ``wins`` and ``chips``, heads-up. Liar's rules make it games of that."""
    rules = rules or trinity.Rules()
    entrants = entrant(first, rules), entrant(second, rules)
    return duels.duel(Runner(executor), *entrants, rules, deals, seed)


def exploitability(
    bot: str | Bot,
    deals: int | None = None,
    *,
    rules: GameRules | None = None,
    practice: int | None = None,
    seed: int = 1,
    executor: Executor | None = None,
) -> pd.DataFrame:
    """What an opponent that has practised against the bot then wins from it, as in ``duel``.

    The best opponent would win at least as much. ``attrs["habits"]`` says what this one learnt.
    By default it is scored on 3,000 deals or 400 games of Liar's Poker, after twice as many.
    """
    rules = rules or trinity.Rules()
    return exploit(Runner(executor), entrant(bot, rules), rules, deals, practice, seed)


def study(
    question: str,
    deals: int = 1000,
    *,
    rules: trinity.Rules | None = None,
    seed: int = 1,
    executor: Executor | None = None,
) -> pd.DataFrame:
    """``seats``, ``skill``, ``styles`` or ``actions``, in heads-up matches of this many deals.

    Two unlike strong players each give a figure. The ``verdict`` is ``more`` or ``less`` than even
    if both are sure of it, ``level`` if neither is, and otherwise ``unsettled``. Rules that either
    player has no sound way to play are refused.
    """
    version, runner = Version.worded(rules or trinity.Rules()), Runner(executor)
    to_play = list(duels.matches(question, version))
    with runner.kept_open():
        if any(match.judge for match in to_play):
            require_fit_judges(runner, version)
        table = with_verdicts(duels.play_matches(runner, to_play, deals, seed))
    shown = ["estimate", "low", "high", "deals", "verdict"]
    return table.set_index(["measure", "match", "judge"])[shown].sort_index()


def search(
    goals: str | Iterable[str],
    vary: Iterable[str] | Mapping[str, Iterable[Any]] = (),
    *,
    actions: Iterable[trinity.Action | str] = (),
    rules: trinity.Rules | None = None,
    players: int = 2,
    shuffles: int = 300,
    seed: int = 1,
    executor: Executor | None = None,
) -> pd.DataFrame:
    """The three best changes to ``rules`` for some of: seats, actions, folds, skill and length.

    ``vary`` names options, or gives each its values. Each of ``actions`` may be in or out.
    """
    space = Space.of(rules or trinity.Rules(), players, vary, actions)
    goals = [goals] if isinstance(goals, str) else list(dict.fromkeys(goals))
    return Search(space, goals, shuffles, seed).run(Runner(executor))


def searcher(effort: int) -> Bot:
    """A Trinity bot that searches, imagining this many turns a decision. 6,000 is plenty."""
    return Searcher(effort)


def without(bot: str | Bot, use: str, *, rules: trinity.Rules | None = None) -> Bot:
    """A Trinity bot barred from swap, add, lock, or recover or remove with ``own`` or ``other``.

    With ``rules``, it can be barred from one of their own actions.
    """
    return handicaps.without(entrant(bot)[1], use, rules)
