"""How a student did in the coding notebooks' exercises.

A pass and a miss are records of their own, with nothing in them. So hand-ins add up in any order,
and an exercise that was once passed stays passed.
"""

from collections.abc import Iterable, Mapping

from engine.selfcheck import EXERCISES
from sessions.classes.learner import Learner

KIND = "coding"


def _key(exercise: str, passed: bool) -> str:
    return f"{KIND}/{exercise}/{'passed' if passed else 'missed'}"


def save(learner: Learner, results: Mapping[str, bool]) -> None:
    stored = {each.key for each in learner.notes(f"{KIND}/*")}
    for key in {_key(*result) for result in results.items()} - stored:
        learner.save(key)


def results_in(keys: Iterable[str]) -> dict[str, bool]:
    """Whether each exercise that was tried was passed, from the keys of a student's records."""
    found = set(keys)
    tried = (each for each in EXERCISES if found & {_key(each, True), _key(each, False)})
    return {each: _key(each, True) in found for each in tried}
