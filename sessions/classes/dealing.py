"""Hands that learners deal by the thousand, and a class's pooled tally of them."""

from collections import Counter
from random import Random

from engine import Category, evaluate
from engine.cards import full_deck
from sessions.classes.learner import Learner


def deal_and_tally(learner: Learner, hands: int, jokers: int, rng: Random) -> None:
    deck = full_deck(jokers)
    dealt = Counter(evaluate(rng.sample(deck, 5)).category for _ in range(hands))
    with learner.log.transaction():
        total = own_tally(learner, jokers) + dealt
        learner.save(_key(jokers), counts=[total[category] for category in Category])


def clear_tally(learner: Learner, jokers: int) -> None:
    learner.save(_key(jokers), counts=[])


def own_tally(learner: Learner, jokers: int) -> Counter[Category]:
    return _tally(learner.note(_key(jokers)).get("counts", []))


def pooled_tally(learner: Learner, jokers: int) -> Counter[Category]:
    records = learner.log.personal.find(_key(jokers), learner.session)
    return sum((_tally(record.body["counts"]) for record in records), Counter())


def _key(jokers: int) -> str:
    return f"dealt/{jokers}"


def _tally(counts: list[int]) -> Counter[Category]:
    return Counter(dict(zip(Category, counts, strict=False)))
