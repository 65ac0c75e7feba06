"""What a designer may want of a version, and the play that measures it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from engine import trinity
from engine.game import Bot
from engine.trinity.bots.handicaps import NeverBets, without
from engine.trinity.bots.heuristics import uses_of
from playtests.simulation.batches import first_state, passed_round, play, winnings

Means = Mapping[str, Any]
"""Of each thing counted, over some shuffles: one number, or one for each resample."""


class Goal(NamedTuple):
    wish: str
    measure: str
    figure: Callable[[Means], Any]
    step: float
    """A change that players would notice, and in the wanted direction."""
    is_share: bool = True

    def show(self, value: float) -> str:
        return f"{value:.1%}".replace("-", "−") if self.is_share else f"{value:.1f}"


def _least_worth(means: Means) -> Any:
    return np.min([mean for name, mean in means.items() if name.startswith("worth ")], axis=0)


GOALS = {
    "seats": Goal(
        "No seat edge",
        "gap in wins, first seat to last",
        lambda means: abs(means["last less first"]),
        -0.04,
    ),
    "actions": Goal(
        "Every action worth using",
        "wins lost without the least useful action",
        _least_worth,
        0.01,
    ),
    "folds": Goal("Fewer folds", "deals that end in folds", lambda means: means["folded"], -0.1),
    "skill": Goal(
        "Skill over luck",
        "chips that go to the strong player, of all that change hands with a beginner (or deals)",
        lambda means: 0.5 + means["chips won"] / np.maximum(2 * means["chips moved"], 1e-9),
        0.04,
    ),
    "length": Goal("Shorter deals", "moves in a deal", lambda means: means["moves"], -3, False),
}


class GoalBatch(NamedTuple):
    """Some shuffles of one version, played by one judge: a row of counts for each."""

    rules: trinity.Rules
    players: int
    goals: Sequence[str]
    judge: Bot
    seed: str
    deals: range

    def __call__(self) -> list[dict[str, float]]:
        rows = []
        for shuffle in self.deals:
            first = first_state(self.rules, self.players, self.seed, shuffle)
            row: dict[str, float] = {}
            if set(self.goals) - {"actions", "skill"}:
                row |= self._table(first, shuffle)
            if "actions" in self.goals:
                row |= self._actions(first, shuffle)
            if "skill" in self.goals:
                row |= self._skill(shuffle)
            rows.append(row)
        return rows

    def _played(self, first: trinity.State, bots: Sequence[Bot], shuffle: int) -> trinity.State:
        *_, (_, _, last) = play(first, [("judge", bot) for bot in bots], f"{self.seed}-{shuffle}")
        return last  # type: ignore[no-any-return]

    def _table(self, first: trinity.State, shuffle: int) -> dict[str, float]:
        """For a seat's edge the hands are passed round, so that the luck of the deal cancels."""
        turns = self.players if "seats" in self.goals else 1
        totals: Counter[str] = Counter()
        for turn in range(turns):
            last = self._played(passed_round(first, turn), [self.judge] * self.players, shuffle)
            edge = last.share_won(self.players - 1) - last.share_won(0)
            counts = {"last less first": edge, "folded": len(last.chips.live) == 1}
            totals.update(counts | {"moves": len(last.history)})
        return {name: total / turns for name, total in totals.items()}

    def _actions(self, first: trinity.State, shuffle: int) -> dict[str, float]:
        """With nobody betting, a deal is played again with one seat barred from what it used."""
        seat, bots = shuffle % self.players, [NeverBets(self.judge)] * self.players
        free = self._played(first, bots, shuffle)
        used, worth = {step.kind for step in free.history if step.seat == seat}, {}
        for name in (action.name for action in self.rules.actions):
            bots[seat] = NeverBets(_barred(self.judge, name, self.rules))
            barred = self._played(first, bots, shuffle) if name in used else free
            worth[f"worth {name}"] = free.share_won(seat) - barred.share_won(seat)
        return worth or {"worth nothing": 0}

    def _skill(self, shuffle: int) -> dict[str, float]:
        first, bots = first_state(self.rules, 2, self.seed, shuffle), [trinity.BOTS["gentle"]] * 2
        bots[shuffle % 2] = self.judge
        chips = winnings(first, self._played(first, bots, shuffle), shuffle % 2)
        return {"chips won": chips, "chips moved": abs(chips)}


def _barred(bot: Bot, action: str, rules: trinity.Rules) -> Bot:
    """The bot, barred from every use of an action.

    It plans around only the first use that it is barred from, so the main one goes first.
    """
    uses = [use for use in uses_of(rules) if use.split()[0] == action]
    ordered = uses[::-1] if rules.named[action].attacks else uses
    return reduce(lambda each, use: without(each, use, rules), ordered, bot)
