from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import IllegalMoveError, liars, parse_cards
from engine.cards import Cards, full_deck, shuffled
from engine.liars.claims import all_claims
from tests.engine.support import play, play_out, random_states

games = st.builds(
    liars.start,
    players=st.integers(2, 8),
    rules=st.builds(liars.Rules, points=st.integers(1, 3), jokers=st.integers(0, 2)),
    seed=st.integers(0, 10**6),
)


def jacks(players=3, **rules):
    return liars.start(players, liars.Rules(**rules), deck="Js Jh 7c 4d 2s As Ad", opener=0, seed=1)


def test_a_true_claim_shows_just_its_proof_and_costs_the_doubter():
    state = play(jacks(), "claim a pair of jacks", "liar")
    assert state.scores == (0, 1, 0)
    assert state.view(2).calls[-1].proof == parse_cards("Js Jh")
    assert state.to_move == 1


def test_a_false_claim_shows_nothing_and_costs_the_liar():
    state = play(jacks(), "claim three jacks", "liar")
    assert (state.scores, state.to_move, state.view(1).calls[-1].proof) == ((1, 0, 0), 0, None)


def test_accepting_passes_the_cards_on():
    state = play(jacks(), "claim a pair", "accept", "discard 4d 2s")
    assert state.view(1).hand == parse_cards("Js Jh 7c As Ad")
    assert (state.view(0).hand, state.view(0).drew) == ((), 2)
    assert state.view(0).memories[0].held == parse_cards("Js Jh 7c 4d 2s")
    assert state.view(2).memories == ()


def test_a_tie_for_the_lowest_score_is_a_shared_win():
    state = play(jacks(points=1), "claim five aces", "liar")
    assert (state.to_move, state.outcome.winners, state.outcome.scores) == (None, (1, 2), (1, 0, 0))
    assert len(state.legal_moves()) == 0


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["discard 7c"], "make a claim"),
        (["liar"], "make a claim"),
        (["claim a pair", "claim two pair"], "accept the claim or call"),
        (["claim a pair", "accept", "claim two pair"], "discard up to four"),
        (["claim a pair", "accept", "discard Js Jh 7c 4d 2s"], "at most four"),
        (["claim a pair", "accept", "discard As"], "ace of spades is not in your hand"),
        (["claim a pair", "accept", "discard", "claim a pair"], "not higher than a pair"),
        (["claim five aces", "accept"], "you must call"),
    ],
)
def test_illegal_moves_say_why(moves, cause):
    state = play(jacks(), *moves[:-1])
    assert moves[-1] not in state.legal_moves()
    with pytest.raises(IllegalMoveError, match=cause):
        state.apply(moves[-1])


def test_without_jokers_the_royal_flush_is_the_top():
    with pytest.raises(IllegalMoveError, match="Without jokers"):
        jacks(jokers=0).apply("claim five of a kind")
    assert jacks(jokers=0).apply("claim royal flush").legal_moves().kinds == ("liar",)


def test_either_joker_answers_to_its_name():
    state = liars.start(2, deck="joker2 2c 3c 4c 9d 9h", opener=0)
    state = play(state, "claim a pair", "accept")
    assert "discard joker" in state.legal_moves()
    assert state.apply("discard joker").hand == parse_cards("2c 3c 4c 9d 9h")


def test_the_very_next_claim_is_always_on_offer():
    state = jacks()
    for claim in all_claims(2)[:-1:37]:
        after = play(state, liars.Move("claim", claim), "accept", "discard").legal_moves()
        place = len(all_claims(2)) - len(after)
        assert (all_claims(2)[place - 1], after[0].claim) == (claim, all_claims(2)[place])


def test_a_short_stock_takes_earlier_discards_but_not_this_turns():
    state, shuffles = jacks(), 0
    for _ in range(40):
        state = play(state, state.legal_moves()[0], "accept")
        thrown, before = state.hand[:4], state
        state = state.apply(liars.Move("discard", cards=thrown))
        assert not set(thrown) & {*state.hand, *state.stock}
        assert sorted((*state.hand, *state.stock, *state.discards)) == list(range(54))
        if state.last_shuffle:
            shuffles += 1
            other_seed = replace(before, seed=99)
            move = liars.Move("discard", cards=thrown)
            assert other_seed.apply(move, shuffle=state.last_shuffle) == state
    assert shuffles == 3


def test_every_seat_can_win_the_high_card_draw():
    openers = Counter(liars.start(4, seed=seed).to_move for seed in range(400))
    assert len(openers) == 4
    assert min(openers.values()) > 70


@settings(max_examples=40)
@given(games, st.integers(0, 10**6))
def test_games_end_conserve_cards_and_replay(first, seed):
    states = list(random_states(first, Random(seed)))
    for state in states:
        assert sorted((*state.hand, *state.stock, *state.discards)) == list(
            full_deck(state.rules.jokers)
        )
    assert max(states[-1].outcome.scores) == first.rules.points
    assert list(random_states(first, Random(seed))) == states


@settings(max_examples=25)
@given(games, st.integers(0, 10**6))
def test_a_view_ignores_the_cards_hidden_from_it(first, seed):
    rng = Random(seed)
    for state in random_states(first, rng):
        seat = rng.randrange(state.players)
        own = state.view(seat).memories
        hidden = (*state.stock, *state.discards, *(() if seat == state.holder else state.hand))
        other = dict(zip(hidden, shuffled(hidden, rng), strict=True))

        def exchanged(cards, other=other):
            return Cards(other.get(card, card) for card in cards)

        twin = replace(
            state,
            hand=exchanged(state.hand),
            stock=exchanged(state.stock),
            discards=exchanged(state.discards),
            memories=tuple(
                m
                if m in own
                else m._replace(held=exchanged(m.held), discarded=exchanged(m.discarded))
                for m in state.memories
            ),
            seed=0,
            last_shuffle=None,
        )
        assert twin.view(seat) == state.view(seat)
        assert twin.view(seat)._repr_html_() == state.view(seat)._repr_html_()


@pytest.mark.parametrize("name", liars.BOTS)
@pytest.mark.slow
def test_bots_beat_random_play(name):
    def careless(view, rng):
        return rng.choice(view.moves[:300])

    rng = Random(1)
    games = [play_out(liars.start(2, seed=n), [liars.BOTS[name], careless], rng) for n in range(30)]
    assert sum(game.outcome.winners == (0,) for game in games) > 20


@pytest.mark.parametrize("name", liars.BOTS)
@pytest.mark.parametrize("jokers", [0, 2])
def test_bots_have_a_move_at_the_very_top(name, jokers):
    claim = all_claims(jokers)[-2]
    state = play(jacks(jokers=jokers, points=1), liars.Move("claim", claim), "accept")
    assert play_out(state, [liars.BOTS[name]] * 3, Random(1)).calls[0].claim > claim


@pytest.mark.parametrize("options", [{"players": 1}, {"players": 9}, {"players": 2, "opener": 2}])
def test_impossible_games_are_refused(options):
    with pytest.raises(ValueError, match="must be a whole number"):
        liars.start(**options)
