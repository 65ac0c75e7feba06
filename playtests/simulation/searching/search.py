"""Successive halving on shared shuffles, and then a test of the best on fresh ones."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, islice, pairwise
from math import ceil
from random import Random
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from engine import trinity
from engine.errors import require_whole
from playtests.simulation.fitness import objection, require_fit_judges
from playtests.simulation.judges import JUDGES, verdict
from playtests.simulation.running import Runner
from playtests.simulation.searching.goals import GOALS, GoalBatch, Means
from playtests.simulation.searching.space import Changes, Space
from sessions.versions import Version, changes_in_words

FINALISTS, MOST_SHUFFLES = 3, 10_000
COLUMNS = ["version", "goal", "verdict", "judge", "before", "after", "low", "high", "rules"]
NO_VERDICT = "no verdict"
"""For a version that a judge has no sound way to play."""
_FIELD = 30
"""How many versions start. Each stage keeps the best third of them."""
_STAGES = 3
_CHILDREN = 5
"""Mixtures of the first stage's best, which join the field after it."""
_RESAMPLES = 2000
_PRICE_OF_A_CHANGE = 0.1
"""In noticeable steps, so that the simpler of two like versions wins."""
_BATCH = {"strong": 25, "searcher": 4}
_VERDICTS = {"more": "better", "less": "worse", "level": "no clear change"}
Rows = list[dict[str, float]]


class Search(NamedTuple):
    space: Space
    goals: Sequence[str]
    shuffles: int = 300
    """For each judge in the final test. The stages use a quarter, three quarters and twice that."""
    seed: int = 1

    def check(self) -> "Search":
        if unknown := [goal for goal in self.goals if goal not in GOALS]:
            raise ValueError(f"There is no goal {unknown[0]!r}. Choose from: {', '.join(GOALS)}.")
        if not self.goals:
            raise ValueError("Choose at least one goal.")
        require_whole("The number of shuffles", self.shuffles, 8, MOST_SHUFFLES)
        return self

    def run(self, runner: Runner) -> pd.DataFrame:
        """A row for each finalist, goal and judge, best first. ``attrs["tried"]`` counts versions.

        ``low`` and ``high`` bound ``after`` less ``before``. A cancelled search gives the versions
        that were leading, as ``unconfirmed``, with figures that flatter them.
        """
        self.check()
        with runner.kept_open():
            require_fit_judges(runner, Version.worded(self.space.base))
            best, played = self._halve(runner)
            unfit = [self._rules(c) for c in best if objection(runner, Version.of(self._rules(c)))]
            fresh: dict[str, dict[Changes, Rows]] = {judge: defaultdict(list) for judge in JUDGES}
            for judge, rows in fresh.items():
                is_last = judge == list(JUDGES)[-1]
                runner.later = 0 if is_last else (1 + len(best)) * self.shuffles
                self._play(runner, best, rows, judge, self.shuffles, "test")
        confirmed = not runner.cancelled.is_set()
        results = fresh if confirmed else {"strong": played}
        ranked = sorted(best, key=lambda c: -sum(self._score(c, each) for each in results.values()))
        lines = [line for changes in ranked for line in self._lines(changes, results, confirmed)]
        table = pd.DataFrame(lines, columns=COLUMNS)
        table.loc[[rules in unfit for rules in table["rules"]], "verdict"] = NO_VERDICT
        table.attrs["tried"] = sum(bool(changes and rows) for changes, rows in played.items())
        return table

    def _halve(self, runner: Runner) -> tuple[list[Changes], dict[Changes, Rows]]:
        """After the first stage, mixtures of its best join the field."""
        field = self.space.first_field(_FIELD, Random(self.seed))
        played: dict[Changes, Rows] = defaultdict(list)
        totals = [self.shuffles // 4, 3 * self.shuffles // 4, 2 * self.shuffles]
        for stage, total in enumerate(totals):
            runner.later = self._still_to_come(len(field), totals[stage:])
            self._play(runner, field, played, "strong", total, "search")
            field = [changes for changes in field if _shared(changes, played) > 1]
            field.sort(key=lambda changes: -self._score(changes, played))
            if runner.cancelled.is_set():
                break
            field = field[: max(ceil(len(field) / 3), FINALISTS)]
            if stage == 0:
                children = self.space.playable(a | b for a, b in combinations(field[:5], 2))
                field += islice((each for each in children if each not in played), _CHILDREN)
        return field[:FINALISTS], played

    def _still_to_come(self, field: int, totals: Sequence[int]) -> int:
        """Roughly how many shuffles follow this stage, for the progress bar."""
        count = (1 + min(field, FINALISTS)) * self.shuffles * len(JUDGES)
        for before, total in pairwise(totals):
            field = max(ceil(field / 3), min(field, FINALISTS))
            follows_first_stage = len(totals) == _STAGES and before == totals[0]
            children = _CHILDREN if follows_first_stage and field > FINALISTS else 0
            count += (field + 1) * (total - before) + children * total
            field += children
        return count

    def _play(
        self,
        runner: Runner,
        field: Iterable[Changes],
        played: dict[Changes, Rows],
        judge: str,
        total: int,
        purpose: str,
    ) -> None:
        """Bring the base and each version up to this many shuffles, all of them in step."""
        seed, size = f"{purpose} {self.seed}", _BATCH[judge]
        work = [
            (changes, range(first, min(first + size, total)))
            for changes in (frozenset(), *field)
            for first in range(len(played[changes]), total, size)
        ]
        work.sort(key=lambda each: each[1].start)
        players, bot = self.space.players, JUDGES[judge]
        batches = [
            GoalBatch(self._rules(c), players, self.goals, bot, seed, some) for c, some in work
        ]
        for (_, rows), (changes, _) in zip(runner.run(batches), work, strict=False):
            played[changes] += rows

    def _rules(self, changes: Changes) -> trinity.Rules:
        return self.space.rules_with(changes) or self.space.base

    def _means(self, changes: Changes, played: dict[Changes, Rows], picks: Any) -> list[Means]:
        """The base's and the version's, over the same shuffles."""
        tables = (pd.DataFrame(played[each]) for each in (frozenset(), changes))
        return [{str(n): t[n].to_numpy(float)[picks].mean(axis=-1) for n in t} for t in tables]

    def _score(self, changes: Changes, played: dict[Changes, Rows]) -> float:
        """Gains in one goal tail off and losses do not, so a version has to serve them all."""
        before, after = self._means(changes, played, np.arange(_shared(changes, played)))
        goals = [GOALS[name] for name in self.goals]
        steps = [(goal.figure(after) - goal.figure(before)) / goal.step for goal in goals]
        worth = sum(np.log1p(step) if step > 0 else step for step in steps)
        return float(worth - _PRICE_OF_A_CHANGE * len(changes))

    def _lines(
        self, changes: Changes, results: dict[str, dict[Changes, Rows]], confirmed: bool
    ) -> list[list[Any]]:
        """Intervals come from resampling whole shuffles, the same ones for both versions."""
        rules, lines = self._rules(changes), []
        name = changes_in_words(rules, self.space.base)
        figures: defaultdict[str, list[list[Any]]] = defaultdict(list)
        for judge, played in results.items():
            count = _shared(changes, played)
            picks = np.random.default_rng(0).integers(count, size=(_RESAMPLES, count), dtype="i4")
            picks[0] = np.arange(count)
            means = self._means(changes, played, picks)
            for goal in self.goals:
                before, after = (GOALS[goal].figure(each) for each in means)
                low, high = np.quantile(after - before, [0.025, 0.975])
                figures[goal].append([judge, before[0], after[0], low, high])
        for goal, rows in figures.items():
            rising = GOALS[goal].step > 0
            way = verdict((low, high) if rising else (-high, -low) for *_, low, high in rows)
            said = _VERDICTS.get(way, way) if confirmed else "unconfirmed"
            lines += [[name, goal, said, *row, rules] for row in rows]
        return lines


def _shared(changes: Changes, played: dict[Changes, Rows]) -> int:
    """How many shuffles both this version and the base have played."""
    return min(len(played[frozenset()]), len(played[changes]))
