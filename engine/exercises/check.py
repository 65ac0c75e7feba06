"""The short check before and after the course: the same kinds of question, with other cards."""

from engine.exercises import generate
from engine.exercises.exercise import Exercise

CHECK = (
    "name",
    "win_flush",
    "win_rank",
    "name_wrap_around",
    "win_three",
    "win_kicker",
    "win_full_house",
    "tie_ranks",
    "name_ace_low",
    "win_category",
)
"""Stored answers are compared place by place, so this list must not change."""
OCCASIONS = ("before", "after")


def check_seed(learner: str, occasion: str) -> str:
    """Fixed for a learner, so that a reload gives no new question; neighbours get other cards."""
    return f"{learner} {occasion}"


def check_question(place: int, seed: str) -> Exercise:
    return generate(CHECK[place], seed)
