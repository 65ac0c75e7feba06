"""Hands that learners deal by the thousand, and a class's pooled tally of them."""

from collections import Counter
from random import Random

from engine import Category, evaluate
from engine.cards import full_deck
from sessions.classes import real_deals
from sessions.classes.learner import Learner
from sessions.store.log import Log

ENOUGH_TO_JUDGE = 100
"""Hands that must be dealt before a prediction is answered."""
RunningTally = list[Counter[Category]]
"""The tally as it stood now and then, oldest first."""
_GROWTH_BETWEEN_POINTS = 1.15


def deal_and_tally(learner: Learner, hands: int, jokers: int, rng: Random) -> None:
    deck = full_deck(jokers)
    dealt = [evaluate(rng.sample(deck, 5)).category for _ in range(hands)]
    with learner.log.transaction():
        tally, running_tally = own_tally(learner, jokers), _stored_running_tally(learner, jokers)
        noted = sum(running_tally[-1]) if running_tally else 0
        for number, category in enumerate(dealt, tally.total() + 1):
            tally[category] += 1
            if number >= noted * _GROWTH_BETWEEN_POINTS:
                noted = number
                running_tally.append(_counts(tally))
        learner.save(f"dealt/{jokers}", counts=_counts(tally))
        learner.save(f"trail/{jokers}", counts=running_tally)


def clear_tally(learner: Learner, jokers: int) -> None:
    with learner.log.transaction():
        if has_dealt_enough(learner, jokers):
            learner.save(f"reached/{jokers}")
        for kind in ("dealt", "trail"):
            learner.save(f"{kind}/{jokers}", counts=[])


def has_dealt_enough(learner: Learner, jokers: int) -> bool:
    """Now, or before they started their count again."""
    totals = (sum(each.body["counts"]) for each in learner.notes(f"dealt/{jokers}"))
    return bool(learner.notes(f"reached/{jokers}")) or sum(totals) >= ENOUGH_TO_JUDGE


def own_tally(learner: Learner, jokers: int) -> Counter[Category]:
    return _tally(learner.note(f"dealt/{jokers}").get("counts", []))


def own_running_tally(learner: Learner, jokers: int) -> RunningTally:
    now = own_tally(learner, jokers)
    return [*map(_tally, _stored_running_tally(learner, jokers)), now] if now else []


def pooled_tally(log: Log, session: str, jokers: int) -> Counter[Category]:
    """On screens, and with real cards."""
    records = log.personal.find(f"dealt/{jokers}", session)
    real = real_deals.total(log, session, jokers)
    return sum((_tally(record.body["counts"]) for record in records), real)


def pooled_running_tallies(log: Log, session: str, jokers: int, most: int) -> list[RunningTally]:
    """The longest ones, and that of the real cards."""
    stored = [record.body["counts"] for record in log.personal.find(f"trail/{jokers}", session)]
    longest = [list(map(_tally, counts)) for counts in sorted(stored, key=len)[-most:]]
    real = real_deals.running_totals(log, session, jokers)
    return [each for each in (*longest, real) if each]


def _stored_running_tally(learner: Learner, jokers: int) -> list[list[int]]:
    return list(learner.note(f"trail/{jokers}").get("counts", []))


def _counts(tally: Counter[Category]) -> list[int]:
    return [tally[category] for category in Category]


def _tally(counts: list[int]) -> Counter[Category]:
    return +Counter(dict(zip(Category, counts, strict=False)))
