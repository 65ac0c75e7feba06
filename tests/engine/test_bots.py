from dataclasses import replace
from random import Random

import pytest

from engine import liars, trinity
from engine.cards import Cards
from engine.liars.claims import refinements
from engine.trinity.bots.handicaps import without
from engine.trinity.bots.heuristics import use_of, uses_of
from engine.trinity.bots.search import Searcher
from engine.trinity.bots.worlds import World
from engine.trinity.piles import Piles
from tests.engine.support import play, random_states

TRINITY_BOTS = trinity.BOTS | {"searcher": Searcher(effort=300)}
RULES = [
    trinity.Rules(),
    trinity.Rules(recover_other="steal", scoring="top_five", rotate_lead=True, stack=6),
    trinity.Rules(recover_other="give", open_discards=True, allow_lock=False, rounds=5),
    trinity.Rules(allow_pass=True, max_bet=None, ante=0, rounds=1, max_raises=0),
]


def trinity_states(rules, games):
    for seed in range(games):
        state = trinity.start((2, 10, 3, 5)[seed % 4], rules, seed=seed)
        yield from list(random_states(state, Random(seed)))[:-1]


def with_hidden_cards_exchanged(state, rng):
    me = state.to_move
    if isinstance(state, liars.State):
        hand = () if me == state.holder else state.hand
        cards = rng.sample([*hand, *state.stock], len(hand) + len(state.stock))
        return replace(
            state, hand=Cards(cards[: len(hand)] or state.hand), stock=Cards(cards[len(hand) :])
        )
    kinds = range(2 if state.rules.open_discards else 3)
    hidden = [
        card for k in kinds for s, pile in enumerate(state.piles[k]) if s != me for card in pile
    ]
    cards = [*hidden, *state.piles.deck]
    rng.shuffle(cards)
    piles = [
        tuple(
            pile if seat == me or kind not in kinds else tuple(cards.pop() for _ in pile)
            for seat, pile in enumerate(state.piles[kind])
        )
        for kind in range(3)
    ]
    return state._replace(piles=Piles(*piles, tuple(cards)))


def check(bot, state, number):
    move = bot(state.view(state.to_move), Random(number))
    state.apply(move)
    twin = with_hidden_cards_exchanged(state, Random(number))
    assert bot(twin.view(twin.to_move), Random(number)) == move


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("name", TRINITY_BOTS)
@pytest.mark.slow
def test_trinity_bots_move_legally_whatever_is_hidden(name, rules):
    for number, state in enumerate(trinity_states(rules, 4)):
        check(TRINITY_BOTS[name], state, number)


@pytest.mark.parametrize("jokers", [0, 1, 2])
@pytest.mark.parametrize("name", liars.BOTS)
@pytest.mark.slow
def test_liars_bots_move_legally_whatever_is_hidden(name, jokers):
    for players in (2, 5):
        first = liars.start(players, liars.Rules(points=2, jokers=jokers), seed=players)
        for number, state in enumerate(list(random_states(first, Random(jokers)))[:-1]):
            check(liars.BOTS[name], state, number)


@pytest.mark.parametrize("rules", RULES)
def test_a_guess_at_the_cards_fits_everything_seen(rules):
    for number, state in enumerate(trinity_states(rules, 12)):
        seat = state.to_move
        world = World.guess(state.view(seat), Random(number))
        *guessed, deck, _ = Piles.of(world.places)
        assert sorted([*deck, *(c for kind in guessed for pile in kind for c in pile)]) == list(
            range(52)
        )
        for ours, real in zip(guessed, state.piles, strict=False):
            assert list(map(len, ours)) == list(map(len, real))
            assert tuple(ours[seat]) == real[seat]


@pytest.mark.parametrize("use", uses_of(trinity.Rules()))
def test_a_barred_bot_keeps_off_that_use(use):
    for name in ("lock", "raid", "strong", "searcher"):
        bot = without(TRINITY_BOTS[name], use)
        for state in trinity_states(trinity.Rules(allow_pass=True), 1):
            assert (
                use_of(bot(state.view(state.to_move), Random(1)), state.to_move, state.rules) != use
            )


def test_the_strong_liar_remembers_what_it_passed_on():
    state = liars.start(2, deck="9s 9h Kd 5c 2d", opener=0)
    state = play(state, "claim a pair of 9s", "accept", "discard 2d", "claim a pair of queens")
    assert {liars.BOTS["strong"](state.view(0), Random(n)).kind for n in range(5)} == {"liar"}
    assert liars.BOTS["odds"](state.view(0), Random(1)).kind == "accept"


def test_the_strong_trinity_bot_lays_its_aces_down_in_time():
    state = trinity.start(2, trinity.Rules(rounds=1), deck="As Ah Ad 3c 2d  Ks Kh 7d 5c 4d  9s")
    state = play(state, "open 2d", "open Ks Kh 7d 5c 4d")
    move = trinity.BOTS["strong"](state.view(0), Random(1))
    assert (move.kind, len(move.cards)) == ("add", 4)


@pytest.mark.slow
def test_the_strong_liar_names_as_much_when_it_lies():
    vague = {True: [], False: []}
    for seed in range(60):
        state, rng = liars.start(2, liars.Rules(points=1), seed=seed), Random(seed)
        while (seat := state.to_move) is not None:
            state = state.apply(liars.BOTS["strong"](state.view(seat), rng))
            if state.phase == "respond":
                vague[state.claim.holds(state.hand)].append(bool(refinements(state.claim)))
    assert min(map(len, vague.values())) > 30
    assert not any(vague[True] + vague[False])


def test_the_strong_liar_mixes_its_answers_to_one_claim():
    state = liars.start(2, deck="9s 9h Kd 5c 2d", opener=0).apply("claim three 9s with a king")
    calls = [liars.BOTS["strong"](state.view(1), Random(n)).kind == "liar" for n in range(200)]
    assert 50 < sum(calls) < 150


def test_the_strong_trinity_bot_neither_folds_a_monster_nor_calls_a_shove_with_junk():
    def answers(hand, bet):
        rules = trinity.Rules(rounds=1, max_bet=None)
        state = trinity.start(2, rules, deck=f"Ks Qh 7d 5c 4d  {hand}")
        state = play(state, "open Ks Qh 7d 5c 4d", f"open {hand}", f"bet {bet}")
        return {trinity.BOTS["strong"](state.view(1), Random(n)).kind for n in range(40)}

    for bet in (2, 7, 99):
        assert "fold" not in answers("As Ah Ad Ac 2d", bet)
    assert answers("9s 9h 6d 3c 2d", 99) == {"fold"}
    assert "call" in answers("Js Jh 6d 3c 2d", 2)
