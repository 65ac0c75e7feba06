"""Heads-up matches between bots, and the studies that are made of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from engine import trinity
from engine.errors import require_whole
from engine.game import Bot
from engine.games import GameRules
from engine.trinity.bots.limits import MustLock, without
from engine.trinity.bots.search import Searcher
from engine.trinity.bots.sizing import uses_of
from engine.trinity.bots.styles import STYLES
from playtests.analysis.intervals import CHIPS, COLUMNS, WINS, Sums
from playtests.simulation.batches import DuelBatch, Entrant
from playtests.simulation.running import Runner, split
from playtests.simulation.tables import MOST_DEALS
from sessions.versions import Version

STUDIES = {
    "skill": "How much does skill matter?",
    "styles": "Which style beats which?",
    "actions": "What is each action worth?",
}
QUICK_SEARCH = Searcher(effort=1500)
"""The strong bot thinking a quarter as long, which studies use so as to end in minutes."""


class Match(NamedTuple):
    study: str
    label: str
    version: str
    rules: GameRules
    entrants: tuple[Entrant, Entrant]


def matches(study: str, version: Version) -> Iterator[Match]:
    if study not in STUDIES:
        raise ValueError(f"There is no study {study!r}. Choose from: {', '.join(STUDIES)}.")
    rules, strong, weak = version.rules, QUICK_SEARCH, trinity.BOTS["gentle"]
    pairs: list[tuple[str, trinity.Rules, Bot, Bot]]
    if study == "skill":
        all_lock = replace(rules, allow_lock=True)
        pairs = [
            ("strong v gentle", rules, strong, weak),
            ("the same, if all must lock", all_lock, MustLock(strong), MustLock(weak)),
        ]
    elif study == "styles":
        pairs = [(f"{a} v {b}", rules, STYLES[a], STYLES[b]) for a, b in combinations(STYLES, 2)]
    else:
        pairs = [(use, rules, strong, without(strong, use, rules)) for use in uses_of(rules)]
    for label, played, first, second in pairs:
        yield Match(study, label, version.name, played, ((label, first), (label, second)))


def play_matches(runner: Runner, to_play: Sequence[Match], deals: int, seed: int) -> pd.DataFrame:
    """For each match, the first bot's share of the ``wins`` and its ``chips`` a deal."""
    require_whole("The number of deals", deals, 2, MOST_DEALS)
    work = [
        (match, DuelBatch(match.rules, match.entrants, seed, some))
        for match in to_play
        for some in split(deals + deals % 2, (bot for _, bot in match.entrants))
    ]
    results: defaultdict[tuple[str, ...], list[tuple[float, float]]] = defaultdict(list)
    finished = runner.run([batch for _, batch in work])
    for (_, outcomes), (match, _) in zip(finished, work, strict=False):
        results[match.study, match.label, match.version] += outcomes
    rows = [
        [*key, measure, *_by_shuffle(values, measure == "wins").summary()]
        for key, outcomes in results.items()
        for measure, values in zip(("wins", "chips"), np.array(outcomes, float).T, strict=True)
    ]
    return pd.DataFrame(rows, columns=["study", "match", "version", "measure", *COLUMNS])


def _by_shuffle(values: "np.typing.NDArray[np.float64]", is_share: bool) -> Sums:
    totals = values.reshape(-1, 2).sum(axis=1)
    counts, squares = np.full(len(totals), 2), float((values**2).sum())
    return Sums(
        pd.RangeIndex(len(totals)),
        counts,
        totals,
        squares,
        len(values),
        WINS if is_share else CHIPS,
    )
