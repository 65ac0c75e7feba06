"""Hands that learners deal by the thousand, and a class's pooled tally of them."""

from collections import Counter
from random import Random

from engine import Category, evaluate
from engine.cards import full_deck
from sessions.classes import real_deals
from sessions.classes.learner import Learner
from sessions.store.log import Log

TELLING = 100
"""Hands that must be dealt before a prediction is answered."""
Trail = list[Counter[Category]]
"""The tally as it stood now and then, oldest first."""
_TRAIL_GROWTH = 1.15


def deal_and_tally(learner: Learner, hands: int, jokers: int, rng: Random) -> None:
    deck = full_deck(jokers)
    dealt = [evaluate(rng.sample(deck, 5)).category for _ in range(hands)]
    with learner.log.transaction():
        tally, trail = own_tally(learner, jokers), _stored_trail(learner, jokers)
        noted = sum(trail[-1]) if trail else 0
        for number, category in enumerate(dealt, tally.total() + 1):
            tally[category] += 1
            if number >= noted * _TRAIL_GROWTH:
                noted = number
                trail.append(_counts(tally))
        learner.save(f"dealt/{jokers}", counts=_counts(tally))
        learner.save(f"trail/{jokers}", counts=trail)


def clear_tally(learner: Learner, jokers: int) -> None:
    with learner.log.transaction():
        if has_dealt_enough(learner, jokers):
            learner.save(f"reached/{jokers}")
        for kind in ("dealt", "trail"):
            learner.save(f"{kind}/{jokers}", counts=[])


def has_dealt_enough(learner: Learner, jokers: int) -> bool:
    """Now, or before they started their count again."""
    totals = (sum(each.body["counts"]) for each in learner.notes(f"dealt/{jokers}"))
    return bool(learner.notes(f"reached/{jokers}")) or sum(totals) >= TELLING


def own_tally(learner: Learner, jokers: int) -> Counter[Category]:
    return _tally(learner.note(f"dealt/{jokers}").get("counts", []))


def own_trail(learner: Learner, jokers: int) -> Trail:
    now = own_tally(learner, jokers)
    return [*map(_tally, _stored_trail(learner, jokers)), now] if now else []


def pooled_tally(log: Log, session: str, jokers: int) -> Counter[Category]:
    """On screens, and with real cards."""
    records = log.personal.find(f"dealt/{jokers}", session)
    real = real_deals.total(log, session, jokers)
    return sum((_tally(record.body["counts"]) for record in records), real)


def pooled_trails(log: Log, session: str, jokers: int, most: int) -> list[Trail]:
    """The longest ones, and that of the real cards."""
    trails = (record.body["counts"] for record in log.personal.find(f"trail/{jokers}", session))
    longest = [[*map(_tally, trail)] for trail in sorted(trails, key=len)[-most:]]
    return [each for each in (*longest, real_deals.running_totals(log, session, jokers)) if each]


def _stored_trail(learner: Learner, jokers: int) -> list[list[int]]:
    return list(learner.note(f"trail/{jokers}").get("counts", []))


def _counts(tally: Counter[Category]) -> list[int]:
    return [tally[category] for category in Category]


def _tally(counts: list[int]) -> Counter[Category]:
    return +Counter(dict(zip(Category, counts, strict=False)))
