"""What a learner has mastered, and what to ask next.

A skill takes two things. Each of its drills must be right, twice running once it has been missed.
And the learner must climb its steps, where a miss costs more than luck is likely to win back.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random

from engine.exercises import DRILLS, generate
from engine.exercises.exercise import SKILLS
from engine.exercises.naming import NAMING
from engine.hands.lookup import evaluate

RIGHT_AFTER_A_MISS = 2
STEPS = dict.fromkeys(SKILLS, 6) | {"jokers": 4, "order": 4, "build": 3, "proof": 3}
"""The easier a skill's questions are to guess, the more steps it has."""
STEPS_LOST, LOWEST_STEP = 3, -2


def drills_of(skills: Iterable[str], harder: bool) -> list[str]:
    """The harder track is the easier one and more."""
    return [
        drill.name
        for skill in skills
        for drill in DRILLS.values()
        if drill.skill == skill and drill.practised and (harder or not drill.harder)
    ]


@lru_cache(maxsize=4096)
def drill_credited(drill: str, seed: int | str | None) -> str:
    """Format 1 had one drill for naming any hand. Its seed tells which hand was named."""
    if drill != "name" or seed is None:
        return drill
    return NAMING[evaluate(generate(drill, seed).hands[0]).category]


class Mastery:
    def __init__(self, answers: Iterable[tuple[str, bool]]) -> None:
        """``answers`` are each a drill's name and whether it was right, oldest first."""
        self.owed = dict.fromkeys(DRILLS, 1)
        self.step = dict.fromkeys(SKILLS, 0)
        self.right: Counter[str] = Counter()
        self.tried: Counter[str] = Counter()
        self.last: str | None = None
        for drill, right in answers:
            if drill in DRILLS:
                self.record(drill, right)

    def record(self, drill: str, right: bool) -> None:
        skill = DRILLS[drill].skill
        self.owed[drill] = max(0, self.owed[drill] - 1) if right else RIGHT_AFTER_A_MISS
        step = self.step[skill] + (1 if right else -STEPS_LOST)
        self.step[skill] = max(LOWEST_STEP, min(step, STEPS[skill] + 1))
        self.right[skill] += right
        self.tried[skill] += 1
        self.last = drill

    def to_go(self, skill: str, harder: bool = False) -> int:
        """The fewest right answers that would master the skill."""
        owed = sum(self.owed[drill] for drill in drills_of([skill], harder))
        return max(owed, STEPS[skill] - self.step[skill])

    def progress(self, skills: Sequence[str], harder: bool = False) -> float:
        """From 0 to 1, which is mastery of all these skills."""
        whole = {skill: max(len(drills_of([skill], harder)), STEPS[skill]) for skill in skills}
        to_go = sum(min(self.to_go(skill, harder), whole[skill]) for skill in whole)
        return 1 - to_go / sum(whole.values())

    def wants(self, drill: str) -> bool:
        """Whether a right answer to this drill would bring mastery nearer."""
        skill = DRILLS[drill].skill
        return bool(self.owed[drill]) or self.step[skill] < STEPS[skill]

    def next_drill(self, skills: Sequence[str], harder: bool, rng: Random) -> str:
        everything = drills_of(skills, harder)
        owed = [drill for drill in everything if self.owed[drill]]
        short = drills_of([skill for skill in skills if self.to_go(skill, harder)], harder)
        if self.last is None or not any(self.tried[skill] for skill in skills):
            return everything[0]
        # Never the same kind twice running: remembering the last answer is not mastery.
        for pool in (owed, short, everything):
            if fresh := [drill for drill in pool if drill != self.last]:
                return rng.choice(fresh)
        return everything[0]
