"""Generated exercises, marked by the engine. A drill is one kind of question within a skill."""

from random import Random

from engine.exercises import claiming, naming, winning
from engine.exercises.dealer import Dealer, MisdealError
from engine.exercises.exercise import Drill, Exercise

DRILLS: dict[str, Drill] = {
    drill.name: drill for module in (naming, winning, claiming) for drill in module.DRILLS
}


def generate(drill: str, seed: int | str) -> Exercise:
    rng = Random(f"{drill} {seed}")
    while True:
        try:
            return DRILLS[drill].make(Dealer(rng))
        except MisdealError:
            continue
