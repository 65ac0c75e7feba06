"""Checks for writing a hand ranker."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from random import Random

from engine.cards import Cards
from engine.exercises import generate
from engine.hands.comparison import compare
from engine.hands.dealer import NATURAL, Dealer, dealt_to_order
from engine.hands.lookup import evaluate
from engine.hands.values import RUNS, SUITED, Category
from engine.hands.wording import meaning
from engine.selfcheck.trial import Task, Trial

_DUELS = (
    *("win_category", "win_flush", "win_three", "win_rank", "win_second_pair", "win_kicker"),
    *("win_last_kicker", "win_full_house", "win_ace_low", "tie_ranks", "tie_flushes"),
)


def hands(rng: Random) -> Iterator[Cards]:
    """Of every category, with the two awkward aces last."""
    for category in NATURAL * 20:
        hand = dealt_to_order(partial(Dealer.hand, category=category), rng)
        if evaluate(hand).ranks != (5,):
            yield hand
    yield dealt_to_order(partial(Dealer.hand, category=Category.STRAIGHT, ranks=[5]), rng)
    yield dealt_to_order(Dealer.wrap_around, rng)


def _is_flush(trial: Trial, rng: Random) -> None:
    hint = "Put the five suits in a set. How big is it when they are all the same?"
    for hand in hands(rng):
        trial.expect(evaluate(hand).category in SUITED, hint, hand)


def _is_straight(trial: Trial, rng: Random) -> None:
    for hand in hands(rng):
        ranks = {card.rank for card in hand}
        if len(ranks) < 5:
            hint = "A straight has five different ranks."
        elif {14, 2} <= ranks:
            hint = "The ace is low in A-2-3-4-5, and in nothing else. Make that one a special case."
        else:
            hint = "In five ranks in a row, how far is the highest from the lowest?"
        trial.expect(evaluate(hand).category in RUNS, hint, hand)


def _group_sizes(trial: Trial, rng: Random) -> None:
    hint = "Counter(ranks(hand)) counts each rank. Sort its values, biggest first."
    for hand in hands(rng):
        trial.expect(sorted(Counter(c.rank for c in hand).values(), reverse=True), hint, hand)


def _category(trial: Trial, rng: Random) -> None:
    for hand in hands(rng):
        kind = evaluate(hand).category
        trial.expect(str(kind), f"That is {meaning(kind)}. Test for better hands first.", hand)


def _hand_rank(trial: Trial, _: Random) -> None:
    for drill in _DUELS:
        for seed in range(15):
            first, second = generate(drill, seed).hands
            theirs, ours = trial.call(second), trial.call(first)
            try:
                winner = None if ours == theirs else int(theirs > ours)
            except TypeError:
                trial.miss(f"gave {ours!r}", "Return things that can be compared, such as tuples.")
            if winner != (result := compare(first, second)).winner:
                trial.miss(f"gave {ours!r}, and {second} gave {theirs!r}", result.reason)


TASKS: dict[str, Task] = {
    "is_flush": _is_flush,
    "is_straight": _is_straight,
    "group_sizes": _group_sizes,
    "category": _category,
    "hand_rank": _hand_rank,
}
