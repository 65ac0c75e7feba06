"""The rules lab in code. The same seed gives the same result on any executor."""

from collections.abc import Iterable
from concurrent.futures import Executor
from pathlib import Path

import pandas as pd

from engine import trinity
from engine.game import Bot
from engine.games import GameRules, game_of
from engine.trinity.bots import limits
from engine.trinity.bots.search import Searcher
from engine.trinity.bots.styles import STYLES
from playtests.frames.frames import Frames
from playtests.simulation import tables
from playtests.simulation.duels import Match, play_matches
from playtests.simulation.endgames import decisive_actions
from playtests.simulation.plans import entrant, sweep
from playtests.simulation.running import Runner
from sessions.store.log import Log
from sessions.versions import Version

__all__ = ["decisive_actions", "duel", "searcher", "simulate", "sweep", "without"]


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
    versions, counts = (
        list(map(Version.of, all_rules)),
        [players] if isinstance(players, int) else list(players),
    )
    with Log(data) if save else Log.scratch() as log:
        return tables.simulate(
            log, Runner(executor), versions, counts, dict(map(entrant, bots)), deals, seed
        )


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
    match = Match("", "", "", rules, (entrant(first, rules), entrant(second, rules)))
    table = play_matches(Runner(executor), [match], deals, seed).set_index("measure")
    measures = ["wins", "chips"] if game_of(rules).has_chips else ["wins"]
    return table.loc[measures, ["estimate", "low", "high", "deals"]]


def searcher(effort: int) -> Bot:
    """The strong Trinity bot, imagining this many turns a decision in place of its usual 6,000."""
    return Searcher(effort)


def without(bot: str | Bot, use: str, *, rules: trinity.Rules | None = None) -> Bot:
    """A Trinity bot barred from swap, add, lock, or recover or remove with ``own`` or ``other``.

    With ``rules``, it can be barred from one of their own actions.
    """
    return limits.without(entrant(bot)[1], use, rules)
