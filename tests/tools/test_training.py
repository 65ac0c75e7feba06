import numpy as np
import pytest

from engine import learnt
from engine.hands.values import Category
from engine.liars.rules import STANDARD_RULES
from tools.training import betting, cards, claims


@pytest.mark.slow
def test_the_highest_hands_of_liars_poker_are_learnt_again_as_stored():
    first = next(
        n for n, c in enumerate(STANDARD_RULES.claims) if c.category is Category.FULL_HOUSE
    )
    again, stored = claims.learn(Category.FULL_HOUSE), learnt.table("liars")
    assert {key: row[first:] for key, row in again.items()} == {
        key: row[first:] for key, row in stored.items()
    }
    assert len(set(stored["0 jokers"][first:])) > 3


@pytest.mark.parametrize("name", cards.SCHEDULES)
def test_card_play_is_learnt_the_same_way_twice_and_fits_the_stored_network(name):
    table = cards.learn(name, generations=2, deals=30)
    assert table == cards.learn(name, generations=2, deals=30)
    assert np.shape(table["hidden"]) == np.shape(learnt.table(name)["hidden"])


@pytest.mark.slow
def test_self_play_learns_to_fold_the_worst_hands_and_never_the_best():
    table, stored = betting.learn(deals=300, iterations=30), learnt.table("trinity-betting")
    assert table.keys() == stored.keys()
    for each in (table, stored):
        folds = [int(band[0], 36) / 35 for band in each["0 1 10 1 None"][0].split()]
        assert folds[0] > 0.8
        assert folds[-1] < 0.05
