"""Generated exercises, marked by the engine. A drill is one kind of question within a skill."""

from collections.abc import Mapping
from functools import partial
from random import Random
from typing import Any, NamedTuple

from engine.exercises import claiming, naming, own, voting, winning
from engine.exercises.exercise import Drill, Exercise
from engine.exercises.in_play import exercise_about
from engine.hands.dealer import dealt_to_order

DRILLS: dict[str, Drill] = {
    drill.name: drill for module in (naming, winning, claiming) for drill in module.DRILLS
}
OWN, VOTE = "own", "vote"
"""Stored in place of a drill: a teacher's question, and a class's vote on a claim."""


class Asked(NamedTuple):
    """All that is stored of a question, which is enough to ask it again."""

    drill: str
    seed: int | str
    about: Mapping[str, Any] | None = None
    """What the seed does not settle: a game's cards and claims, or a teacher's question."""

    @classmethod
    def of(cls, answer: Mapping[str, Any]) -> "Asked":
        return cls(answer["drill"], answer["seed"], answer.get("about"))

    @property
    def is_known(self) -> bool:
        """An answer may come from a drill that someone added to a notebook, or without a seed."""
        return self.drill in (OWN, VOTE) or (self.drill in DRILLS and self.seed is not None)

    def exercise(self) -> Exercise:
        drill, seed, about = self
        if drill == OWN:
            return own.exercise_from(about or {})
        if drill == VOTE:
            make = partial(voting.vote, about or {})
        else:
            make = partial(exercise_about, drill, about) if about else partial(DRILLS[drill].make)
        return dealt_to_order(make, Random(f"{drill} {seed}"))


def generate(drill: str, seed: int | str) -> Exercise:
    return Asked(drill, seed).exercise()
