"""A highest hand, no kickers, and stacked packs."""

import json
from collections import Counter
from random import Random

import pytest

from engine import Category, IllegalMoveError, evaluate, liars
from engine.cards import full_deck
from engine.games import LIARS
from engine.liars.packs import fresh_hand
from tests.engine.support import play_out


def test_no_claim_is_above_the_top_and_the_last_one_must_be_called():
    state = liars.start(2, liars.Rules(top=Category.PAIR), opener=0)
    assert {move.claim.category for move in state.legal_moves()} == {0, 1}
    assert "claim two pair" not in state.legal_moves()
    with pytest.raises(IllegalMoveError, match="no claim is above a pair"):
        state.apply("claim two pair")
    last = state.apply("claim a pair of aces with a king, a queen and a jack")
    assert last.legal_moves().kinds == ("liar",)


def test_without_kickers_a_claim_stops_at_the_ranks_that_name_it():
    state = liars.start(2, liars.Rules(top=Category.PAIR, kickers=False), opener=0)
    assert len(state.legal_moves()) == 2 * (1 + 13)
    assert "claim a pair of 9s with a 7" not in state.legal_moves()
    with pytest.raises(IllegalMoveError, match="no kickers"):
        state.apply("claim a pair of 9s with a 7")
    assert state.apply("claim a pair of aces").legal_moves().kinds == ("liar",)


@pytest.mark.parametrize("jokers", [0, 2])
def test_each_featured_hand_comes_up_in_turn_and_the_game_replays(jokers):
    featured = liars.Rules(jokers=jokers).categories
    rules = liars.Rules(points=len(featured), jokers=jokers, featured=featured)
    state = liars.start(2, rules, seed=1)
    again = LIARS.restore(2, liars.Rules.from_data(rules.to_data()), LIARS.dealt(state))
    for category in featured:
        assert evaluate(state.hand).category is category
        assert sorted(state.hand + state.stock) == list(full_deck(jokers))
        assert again.hand == state.hand
        state = state.apply("claim a pair").apply("liar")
        again = again.apply("claim a pair").apply("liar", shuffle=state.last_shuffle)


def test_later_rounds_deal_a_featured_hand_about_half_the_time():
    rules, rng = liars.Rules(jokers=0, featured=[Category.FLUSH]), Random(1)
    dealt = Counter(evaluate(fresh_hand(rules, rng)).category for _ in range(400))
    assert 170 < dealt[Category.FLUSH] < 230


def test_the_options_are_plain_data_and_stored_only_when_used():
    rules = liars.Rules(top=Category.FLUSH, kickers=False, featured=[Category.FLUSH])
    assert liars.Rules.from_data(json.loads(json.dumps(rules.to_data()))) == rules
    assert liars.Rules().to_data() == {"points": 5, "jokers": 2}
    with pytest.raises(ValueError, match="no flush"):
        liars.Rules(top=Category.PAIR, featured=[Category.FLUSH])


@pytest.mark.parametrize("kickers", [False, True])
@pytest.mark.parametrize("top", [0, 1, 3, 5, 9])
@pytest.mark.parametrize("bot", liars.BOTS)
@pytest.mark.slow
def test_every_bot_keeps_to_the_options(bot, top, kickers):
    rules = liars.Rules(points=2, top=top, kickers=kickers, featured=[top])
    end = play_out(liars.start(3, rules, seed=top), [liars.BOTS[bot]] * 3, Random(top))
    assert all(rules.allows(turn.claim) for call in end.calls for turn in call.turns)
