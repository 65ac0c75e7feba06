"""Checks for estimating the odds, and then counting them."""

from collections.abc import Callable, Sequence
from math import isclose, sqrt
from numbers import Real
from random import Random
from typing import Any

from engine import liars
from engine.cards import Card, parse_cards
from engine.hands.formulas import FORMULAS
from engine.hands.values import Category
from engine.selfcheck.ranking import hands
from engine.selfcheck.trial import Task, Trial

_DEALS = 3000


def _test_of(claim: str, name: str) -> Callable[[Sequence[Card]], bool]:
    parsed = liars.Claim.parse(claim)

    def test(hand: Sequence[Card]) -> bool:
        if len(set(hand)) != 5 or len(hand) != 5:
            raise ValueError("a hand is five different cards")
        return parsed.holds(hand)

    test.__name__ = name
    return test


def _is_near(given: Any, wanted: float, margin: float) -> bool:
    return isinstance(given, Real) and isclose(float(given), wanted, abs_tol=margin)


def _has_pair(trial: Trial, rng: Random) -> None:
    hint = "Three or four of a rank contain a pair too. How many different ranks are there?"
    for hand in hands(rng):
        trial.expect(liars.Claim(Category.PAIR).holds(hand), hint, hand)


def _estimate(trial: Trial, _: Random) -> None:
    for claim, name in (("a pair", "has_pair"), ("high card with an ace", "has_an_ace")):
        exact = float(liars.chance(claim, jokers=0))
        given = trial.call(_test_of(claim, name), _DEALS)
        if not _is_near(given, exact, 5 * sqrt(exact * (1 - exact) / _DEALS)):
            hint = "Deal afresh each time, use the test that you were given, and divide by deals."
            trial.miss(f"gave {given!r}, but should give about {exact:.2f}", hint)


def _count(category: Category, hint: str) -> Task:
    def task(trial: Trial, _: Random) -> None:
        formula, given = FORMULAS[category], trial.call()
        if given == formula.product != formula.total:
            trial.miss(f"gave {given:,}", "Nearly. Some of those hands are straight flushes.")
        if given != formula.total:
            trial.miss(f"gave {given!r}, which is not it", hint)

    return task


def _chance_after_draw(trial: Trial, _: Random) -> None:
    hint = "Draw from the cards that are neither kept nor thrown, until there are five."
    for kept, thrown in (("9s 9h Kd 5c", "2d"), ("9s 9h", "Kd 5c 2d"), ("9s 9h 2c", "9d 4c")):
        exact = float(liars.chance("three 9s", kept, thrown, jokers=0))
        test = _test_of("three 9s", "has_three_9s")
        if not _is_near(given := trial.call(test, *map(parse_cards, (kept, thrown))), exact, 1e-9):
            trial.miss(f"gave {given!r}, but should give {exact:.4f}", hint)


TASKS: dict[str, Task] = {
    "has_pair": _has_pair,
    "estimate": _estimate,
    "count_full_houses": _count(
        Category.FULL_HOUSE,
        "Choose a rank and three of its suits, then another rank and two of its suits.",
    ),
    "count_flushes": _count(Category.FLUSH, "Choose a suit, then five of its thirteen ranks."),
    "chance_after_draw": _chance_after_draw,
}
