"""Generated exercises, marked by the engine. A drill is one kind of question within a skill."""

from collections.abc import Mapping
from functools import partial
from random import Random
from typing import Any, NamedTuple

from engine.exercises import claiming, naming, winning
from engine.exercises.exercise import Drill, Exercise
from engine.exercises.in_play import exercise_about
from engine.hands.dealer import dealt_to_order

DRILLS: dict[str, Drill] = {
    drill.name: drill for module in (naming, winning, claiming) for drill in module.DRILLS
}


class Asked(NamedTuple):
    """All that is stored of a question, which is enough to ask it again."""

    drill: str
    seed: int | str
    about: Mapping[str, Any] | None = None
    """The cards and claims, if they came from a game and not from the seed."""

    @classmethod
    def of(cls, answer: Mapping[str, Any]) -> "Asked":
        return cls(answer["drill"], answer["seed"], answer.get("about"))

    def exercise(self) -> Exercise:
        drill, seed, about = self
        make = partial(exercise_about, drill, about) if about else DRILLS[drill].make
        return dealt_to_order(make, Random(f"{drill} {seed}"))


def generate(drill: str, seed: int | str) -> Exercise:
    return Asked(drill, seed).exercise()
