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
from engine.trinity.bots.handicaps import MustLock, without
from engine.trinity.bots.heuristics import uses_of
from engine.trinity.bots.styles import STYLES
from playtests.measures.intervals import CHIPS, COLUMNS, WINS, Sample
from playtests.simulation.batches import DuelBatch, Entrant
from playtests.simulation.judges import JUDGES
from playtests.simulation.running import Runner, split
from playtests.simulation.tables import MOST_DEALS
from sessions.versions import Version

STUDIES = {
    "seats": "Is the last seat favoured?",
    "skill": "How much does skill matter?",
    "styles": "Which style beats which?",
    "actions": "What is each action worth?",
}


class Match(NamedTuple):
    study: str
    label: str
    version: str
    rules: GameRules
    entrants: tuple[Entrant, Entrant]
    judge: str = ""


def matches(study: str, version: Version) -> Iterator[Match]:
    """Each question is put to every judge, except that the styles play one another."""
    if study not in STUDIES:
        raise ValueError(f"There is no study {study!r}. Choose from: {', '.join(STUDIES)}.")
    judges = [""] if study == "styles" else list(JUDGES)
    for judge in judges:
        for label, rules, first, second in _pairs(study, version.rules, judge):
            yield Match(study, label, version.name, rules, ((label, first), (label, second)), judge)


def _pairs(
    study: str, rules: trinity.Rules, judge: str
) -> list[tuple[str, trinity.Rules, Bot, Bot]]:
    if study == "styles":
        return [(f"{a} v {b}", rules, STYLES[a], STYLES[b]) for a, b in combinations(STYLES, 2)]
    strong, weak = JUDGES[judge], trinity.BOTS["gentle"]
    if study == "seats":
        return [("the last seat", rules, strong, strong)]
    if study == "skill":
        all_lock = replace(rules, allow_lock=True)
        return [
            ("strong v gentle", rules, strong, weak),
            ("the same, if all must lock", all_lock, MustLock(strong), MustLock(weak)),
        ]
    return [(use, rules, strong, without(strong, use, rules)) for use in uses_of(rules)]


def play_matches(runner: Runner, to_play: Sequence[Match], deals: int, seed: int) -> pd.DataFrame:
    """For each match, the first bot's share of the ``wins`` and any ``chips`` a deal."""
    for match in to_play:
        match.rules.require_playable(2)
    require_whole("The number of deals", deals, 2, MOST_DEALS)
    work = [
        (match, DuelBatch(match.rules, match.entrants, seed, some, match.study == "seats"))
        for match in to_play
        for some in split(deals + deals % 2, (bot for _, bot in match.entrants))
    ]
    results: defaultdict[tuple[str, ...], list[float]] = defaultdict(list)
    finished = runner.run([batch for _, batch in work])
    for (_, outcomes), (match, _) in zip(finished, work, strict=False):
        key = match.study, match.label, match.version, match.judge
        results[*key, "wins"] += [won for won, _ in outcomes]
        if isinstance(match.rules, trinity.Rules) and match.rules.has_betting:
            results[*key, "chips"] += [chips for _, chips in outcomes]
    rows = [
        [*key, *_by_shuffle(np.array(values, float), key[-1] == "wins").summary()]
        for key, values in results.items()
    ]
    return pd.DataFrame(rows, columns=["study", "match", "version", "judge", "measure", *COLUMNS])


def duel(
    runner: Runner, first: Entrant, second: Entrant, rules: GameRules, deals: int, seed: int
) -> pd.DataFrame:
    match = Match("", "", "", rules, (first, second))
    table = play_matches(runner, [match], deals, seed).set_index("measure")
    return table[["estimate", "low", "high", "deals"]]


def _by_shuffle(values: "np.typing.NDArray[np.float64]", is_share: bool) -> Sample:
    """The two deals of a shuffle are not independent, so they make one group."""
    totals = values.reshape(-1, 2).sum(axis=1)
    counts, squares = np.full(len(totals), 2), float((values**2).sum())
    scale = WINS if is_share else CHIPS
    return Sample(pd.RangeIndex(len(totals)), counts, totals, squares, len(values), scale)
