"""Generated exercises, marked by the engine. A drill is one kind of question within a skill."""

from random import Random

from engine.exercises import claiming, naming, winning
from engine.exercises.exercise import Drill, Exercise
from engine.hands.dealer import dealt_to_order

DRILLS: dict[str, Drill] = {
    drill.name: drill for module in (naming, winning, claiming) for drill in module.DRILLS
}


def generate(drill: str, seed: int | str) -> Exercise:
    return dealt_to_order(DRILLS[drill].make, Random(f"{drill} {seed}"))
