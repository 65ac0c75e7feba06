"""Phases, limits on actions, shared cards, the lowest hand and house rules."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from engine import IllegalMoveError, parse_cards, trinity
from engine.games import TRINITY
from engine.trinity import ACTIONS, Action, Rules
from engine.trinity.bots.search import Searcher
from tests.engine.support import play, play_out

DECK = "As Ah 9d 4c 2s  Ks Kh 7d 5c 3s  Qs Qh 8d 6c 2h  Kd Kc Js Jh Jd 10s 10h"
ONE_REMOVE = (*ACTIONS[:3], Action("remove", uses=1))


def deal(players=2, deck=DECK, **options):
    return trinity.start(players, Rules(**options), deck=deck)


def opened(players=3, **options):
    return play(deal(players, **options), *["open As", "open Ks", "open Qs"][:players])


def turns_of(state):
    """With everyone passing or checking."""
    turns = []
    while not state.outcome:
        turns.append((state.round, state.phase, state.to_move))
        state = state.apply("pass" if state.phase == "cards" else "check")
    return turns


def test_phases_are_played_in_their_order_and_number():
    phases = ("betting", "cards", "cards")
    turns = turns_of(opened(2, phases=phases, rounds=2, allow_pass=True, rotate_lead=True))
    first = [(1, phase, seat) for phase in phases for seat in (0, 1)]
    assert turns == first + [(2, phase, seat) for phase in phases for seat in (1, 0)]


def test_each_betting_phase_starts_with_nothing_to_call():
    state = play(opened(2, phases=("betting", "betting")), "bet 4", "call")
    assert (state.round, state.legal_moves().kinds) == (1, ("check", "bet", "fold"))


def test_under_either_a_bet_costs_its_maker_an_action_and_nobody_else():
    state = opened(phases=("either",))
    assert state.legal_moves().kinds == ("swap", "add", "remove", "check", "bet", "fold")
    state = play(state, "swap 2s", "bet 4")
    assert (state.to_move, state.legal_moves().kinds) == (2, ("call", "raise", "fold"))
    with pytest.raises(IllegalMoveError, match="time to bet"):
        state.apply("add Qh")
    state = play(state, "raise to 8", "call", "call")
    assert (state.round, state.phase, state.to_move, state.chips.pot) == (1, "either", 2, 27)
    assert "bet 2" in state.legal_moves()
    state = state.apply("add Qh")
    assert (state.round, state.to_move) == (2, 0)


def test_under_either_the_locked_only_bet_and_the_all_in_only_act():
    state = trinity.start(2, Rules(phases=("either",)), deck=DECK, stacks=[50, 3])
    state = play(state, "open As Ah 9d 4c 2s", "open Ks")
    assert state.legal_moves().kinds == ("check", "bet", "fold")
    with pytest.raises(IllegalMoveError, match="You locked"):
        state.apply("remove 1")
    state = play(state, "bet 2", "call")
    assert (state.to_move, state.legal_moves().kinds) == (1, ("swap", "add", "remove"))
    with pytest.raises(IllegalMoveError, match="needs two players with chips"):
        state.apply("check")


def test_without_betting_an_evening_is_scored_by_deals_won():
    evening = trinity.Evening.start(2, Rules(phases=("cards",), rounds=1))
    for _ in range(3):  # the first seat gets the aces, and the deal moves on
        state = play(evening.deal(deck=DECK), "open As", "open Ks", "add Ah", "add Kh")
        evening = evening.after(state)
    assert (evening.scores, evening.stacks) == ((2, 1), (100, 100))
    assert "chips" not in state.view(0)._repr_html_()


def test_equal_rules_are_stored_alike():
    plain = Rules(phases=("cards",))
    for same in (Rules(phases="cards"), Rules(phases=["cards"], ante=4, max_bet=None)):
        assert (same, hash(same), same.to_data()) == (plain, hash(plain), plain.to_data())
    spelt_out = Rules(phases=["cards", "betting"], shared=0, wins="highest", house_rules=" \n")
    assert spelt_out.to_data() == Rules().to_data()
    assert (
        Rules(house_rules=" Teams  of two\r\n\r\nNo talk ").house_rules == "Teams of two\nNo talk"
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"phases": ()}, "phases must be 1 to 6 of"),
        ({"phases": ("cards", "bets")}, "phases must be"),
        ({"phases": ("cards",) * 7}, "phases must be"),
        ({"phases": ("cards",), "actions": [Action("swap", cost=1)]}, "swap must be free"),
        ({"shared": 6}, "shared must be"),
        ({"wins": "low"}, "wins must be"),
        ({"house_rules": "x" * 1001}, "can have 1,000 characters"),
        ({"house_rules": ["teams"]}, "must be text"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        Rules(**options)


def test_uses_are_counted_for_each_player():
    state = play(
        deal(phases=("cards",), actions=ONE_REMOVE), "open As Ah", "open Ks Kh", "remove 1"
    )
    assert "remove 0" in state.legal_moves()
    state = state.apply("swap 3s")
    assert "remove" not in state.legal_moves().kinds
    with pytest.raises(IllegalMoveError, match="only once a deal"):
        state.apply("remove 1")
    with pytest.raises(ValueError, match="uses of remove"):
        Action("remove", uses=0)


def test_shared_cards_are_public_count_in_every_pile_and_can_be_moved():
    take = Action("take", moves=[("table", "my hand")])
    deck = "As Ah 9d 4c 2s  Ks Kh 7d 5c 3s  Kd Jc  Qs"
    first = deal(deck=deck, shared=2, rounds=1, phases=("cards",), actions=(*ACTIONS, take))
    assert first.view(None).table == parse_cards("Kd Jc")
    assert TRINITY.restore(2, first.rules, TRINITY.dealt(first)) == first
    state = play(first, "open As Ah", "open Ks Kh", "take")
    assert (state.view(1).table, state.view(0).hand[-1]) == (parse_cards("Kd"), *parse_cards("Jc"))
    assert state.apply("swap 3s").outcome.winners == (1,)  # three kings
    assert state.apply("take").outcome.winners == (0,)
    with pytest.raises(ValueError, match="53 cards at 5 each and 3 shared"):
        trinity.start(10, Rules(shared=3))


@pytest.mark.parametrize(
    ("openings", "winner"),
    [
        (("As Ah 9d 4c 2s", "Ks Kh 7d 5c 3s"), 1),
        (("9d 4c 2s", "7d 5c 3s"), 1),
        (("4c 2s", "5c 3s"), 0),
        (("As Ah 9d 4c 2s", "3s"), 0),
    ],
)
def test_the_lowest_hand_wins_but_a_short_one_loses_to_a_longer(openings, winner):
    state = deal(wins="lowest", phases=("betting",), rounds=1)
    state = play(state, *(f"open {cards}" for cards in openings), "check", "check")
    assert state.outcome.winners == (winner,)


def test_the_engine_refuses_house_rules():
    rules = Rules(house_rules="Partners sit opposite.")
    for dealing in ({"seed": 1}, {"deck": DECK}):
        with pytest.raises(ValueError, match="screens and bots cannot follow"):
            trinity.start(2, rules, **dealing)


@pytest.mark.parametrize("name", [*trinity.BOTS, "searcher"])
def test_for_the_lowest_hand_no_bot_lays_a_pair_that_it_can_avoid(name):
    bot = trinity.BOTS.get(name) or Searcher(600)
    deck = "7s 7h 5d 4c 2s 3h 3d  Ks Kh Kd Qc Qs Qh Js"
    rules = Rules(wins="lowest", hand_size=7, rounds=1, phases=("cards",), actions=["add"])
    state = trinity.start(2, replace(rules, allow_lock=False), deck=deck).apply("open 2s")
    last = play_out(state, [bot, trinity.BOTS["gentle"]], Random(1))
    shown = sorted(card.rank for card in last.outcome.shown[0])
    assert shown == [2, 3, 4, 5, 7]


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [{"wins": "lowest"}, {"shared": 2}, {"wins": "lowest", "shared": 2}, {"actions": ONE_REMOVE}],
)
def test_the_strong_bot_clearly_outplays_the_gentle_one(options):
    rules, won = Rules(phases=("cards",), **options), 0
    for seed, seat in product(range(30), (0, 1)):
        bots = {seat: trinity.BOTS["strong"], 1 - seat: trinity.BOTS["gentle"]}
        last = play_out(trinity.start(2, rules, seed=seed), bots, Random(seed))
        won += last.outcome.winners == (seat,)
    assert won >= 42  # of 60, which an even match reaches once in 750 tries


@pytest.mark.parametrize("name", ["gentle", "four", "hold", "raid", "strong", "searcher"])
def test_under_either_no_bot_bets_away_its_last_chance_to_add(name):
    bot = trinity.BOTS.get(name) or Searcher(600)
    deck = "As Ah Ad Ac 2s  Ks Kh 7d 5c 3s"
    state = play(deal(deck=deck, phases=("either",), rounds=1), "open 2s", "open Ks Kh 7d")
    assert {bot(state.view(0), Random(seed)).kind for seed in range(10)} == {"add"}
