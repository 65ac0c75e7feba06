"""What a learner has mastered, and what to ask next. A miss comes back until it is put right."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from engine.exercises import DRILLS

RIGHT_AFTER_A_MISS = 2
"""Right answers in a row that clear a drill once it has been missed; otherwise one does."""
RIGHT_PER_SKILL = 3


def drills_of(skills: Iterable[str], harder: bool) -> list[str]:
    """The harder track is the easier one and more."""
    return [
        drill.name
        for skill in skills
        for drill in DRILLS.values()
        if drill.skill == skill and (harder or not drill.harder)
    ]


class Mastery:
    def __init__(self, answers: Iterable[tuple[str, bool]]) -> None:
        """``answers`` are each a drill's name and whether it was right, oldest first."""
        self.owed = dict.fromkeys(DRILLS, 1)
        self.right: Counter[str] = Counter()
        self.tried: Counter[str] = Counter()
        self.missed: set[str] = set()
        self.last: str | None = None
        for drill, right in answers:
            if drill in DRILLS:
                self.record(drill, right)

    def record(self, drill: str, right: bool) -> None:
        self.owed[drill] = max(0, self.owed[drill] - 1) if right else RIGHT_AFTER_A_MISS
        self.right[DRILLS[drill].skill] += right
        self.tried[DRILLS[drill].skill] += 1
        self.missed |= set() if right else {drill}
        self.last = drill

    def to_go(self, skill: str, harder: bool = False) -> int:
        """The fewest right answers that would master the skill."""
        owed = sum(self.owed[drill] for drill in drills_of([skill], harder))
        return max(owed, RIGHT_PER_SKILL - self.right[skill])

    def progress(self, skills: Sequence[str], harder: bool = False) -> float:
        """From 0 to 1, which is mastery of all these skills."""
        done = sum(self.right[skill] for skill in skills)
        return done / (done + sum(self.to_go(skill, harder) for skill in skills))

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
