"""What holds under generated rule sets, with generated actions."""

import json
from collections import Counter
from dataclasses import replace
from itertools import chain
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import IllegalMoveError, trinity
from engine.cards import shuffled
from engine.trinity import Move, Rules
from engine.trinity.bots.handicaps import without
from engine.trinity.bots.heuristics import uses_of
from engine.trinity.bots.search import Searcher
from engine.trinity.bots.worlds import World
from engine.trinity.piles import Piles
from engine.trinity.schedule import WITH_CARDS
from playtests.recorder.follower import Follower
from tests.engine.support import any_rules, play_out, random_states


def first_state(stacks, rules, seed):
    stacks = stacks[: rules.most_players]
    return trinity.start(len(stacks), rules, seed=seed, stacks=stacks)


seeds = st.integers(0, 10**6)
deals = st.builds(
    first_state, st.lists(st.integers(1, 40), min_size=2, max_size=10), any_rules, seeds
)


def all_cards(state):
    return sorted(chain(*state.piles.places()))


@settings(max_examples=300)
@given(deals, seeds)
@pytest.mark.slow
def test_deals_end_conserve_cards_and_chips_and_replay(first, seed):
    states = list(random_states(first, Random(seed)))
    for state in states:
        view = state.view(None)
        assert all_cards(state) == list(range(52 + first.rules.jokers))
        assert view.pot + sum(view.stacks) == sum(first.chips.stacks + first.chips.staked)
        assert min(view.stacks) >= 0
    assert states[-1].outcome.winners
    taken = Counter((step.seat, step.kind) for step in states[-1].history)
    assert all(times <= first.rules.limits.get(kind, times) for (_, kind), times in taken.items())
    if not first.rules.has_betting:
        assert (states[-1].chips.pot, states[-1].outcome.stacks) == (0, first.chips.stacks)
    assert list(random_states(first, Random(seed))) == states


@settings(max_examples=60)
@given(deals, seeds)
@pytest.mark.slow
def test_exactly_the_legal_moves_are_accepted(first, seed):
    rng = Random(seed)
    for state in list(random_states(first, rng))[:-1]:
        hand, legal = state.view(state.to_move).hand, state.legal_moves()
        tries = [Move(kind) for kind in ("check", "call", "fold")]
        tries += [Move(kind, amount=n) for kind in ("bet", "raise") for n in range(42)]
        tries += [
            Move(kind, hand[:count], target)
            for kind in {*first.rules.named, "swap", "pass"}
            for count in range(4)
            for target in (None, *range(-1, first.players + 1))
        ]
        for move in tries:
            try:
                accepted = bool(state.apply(move))
            except IllegalMoveError:
                accepted = False
            assert accepted == (move in legal)
        for move in rng.choices(legal, k=5):
            assert str(move) in legal
            assert state.apply(str(move)) == state.apply(move)


@given(deals, seeds)
def test_a_view_ignores_the_cards_hidden_from_it(first, seed):
    rng = Random(seed)
    for state in random_states(first, rng):
        seat = rng.randrange(state.players)
        hands, bets, discards, _, table = state.piles
        seen = {*hands[seat], *bets[seat], *discards[seat], *table}
        seen.update(*(look.cards for look in state.seen if look.seat == seat))
        seen.update(*(discards if state.rules.open_discards else ()))
        seen.update(*(pile[-1:] for pile in bets if state.rules.face_up))
        if state.outcome and len(state.chips.live) > 1:
            seen.update(*(bets[live] for live in state.chips.live))
        hidden = [card for card in all_cards(state) if card not in seen]
        other = dict(zip(hidden, shuffled(hidden, rng), strict=True))

        def exchanged(cards, other=other):
            return tuple(other.get(card, card) for card in cards)

        twin = state._replace(
            piles=Piles.of(list(map(exchanged, state.piles.places()))),
            seen=tuple(look._replace(cards=exchanged(look.cards)) for look in state.seen),
        )
        assert twin.view(seat) == state.view(seat)
        assert twin.view(None).seen == ()


@given(deals, seeds)
@pytest.mark.slow
def test_no_bot_fails(first, seed):
    rng = Random(seed)
    bots = list((trinity.BOTS | {"searcher": Searcher(effort=200)}).values())
    bots += [without(bot, rng.choice(uses_of(first.rules)), first.rules) for bot in bots[-3:]]
    for thinker in (trinity.BOTS["strong"], bots[-4]):
        assert play_out(first, [thinker, *rng.choices(bots, k=first.players)], rng).outcome


@given(deals, seeds)
@pytest.mark.slow
def test_a_bots_guess_fits_everything_seen(first, seed):
    rng = Random(seed)
    for state in list(random_states(first, rng))[:-1:3]:
        me, guess = state.to_move, World.guess(state.view(state.to_move), rng)
        assert sorted(chain(*guess.places)) == all_cards(state)
        assert state._replace(piles=Piles.of(guess.places)).view(me) == state.view(me)


@given(any_rules, st.integers(2, 10), seeds)
@pytest.mark.slow
def test_the_recorder_agrees_with_the_engine_without_seeing_a_card(rules, players, seed):
    rules, players = replace(rules, stack=10**9, max_bet=10), min(players, rules.most_players)
    follower = Follower(rules, players)
    states = list(random_states(trinity.start(players, rules, seed=seed), Random(seed)))
    for state, step in zip(states, states[-1].history, strict=False):
        assert follower.turn == state.turn
        assert follower.legal(step.seat) == state.legal_moves().kinds
        assert follower.warning(step.seat, step.kind, step.target, step.cards) is None
        follower.apply(step.seat, step.kind, step.target, step.cards)
    assert (follower.phase, follower.round) == ("showdown", states[-1].round)
    assert follower.sizes == list(map(len, states[-1].piles.places()))


@given(deals, seeds)
def test_no_card_moves_while_a_bet_is_unanswered(first, seed):
    for state in random_states(first, Random(seed)):
        chips = state.chips
        if state.phase != "betting":
            assert len({chips.staked[seat] for seat in chips.live if chips.stacks[seat]}) <= 1


@given(any_rules, st.integers(2, 4), seeds)
def test_the_turns_that_bots_count_on_are_those_that_come(rules, players, seed):
    """With passing allowed and no lock, nobody is skipped until someone folds."""
    rules = replace(rules, allow_pass=True, allow_lock=False, stack=10**6, max_bet=10)
    states = list(random_states(trinity.start(players, rules, seed=seed), Random(seed)))
    for number, state in enumerate(states[:-1] if len(states[-1].chips.live) > 1 else ()):
        came = [each.to_move for each in states[number:] if each.phase in WITH_CARDS]
        for seat in states[-1].chips.live:
            assert state.turn.card_turns_left(seat) == came.count(seat)
            assert list(state.turn.card_turns()).count(seat) == came.count(seat)


@given(any_rules)
def test_rules_are_plain_data(rules):
    assert Rules.from_data(json.loads(json.dumps(rules.to_data()))) == rules
