from dataclasses import asdict, replace
from itertools import permutations
from random import Random

import pytest

from engine import Category, IllegalMoveError, UnreadableError, parse_cards, trinity
from engine.trinity import ACTIONS, Action, Move, Rules
from engine.trinity.bots.worlds import World
from tests.engine.support import GIFT, NOVEL, PEEK, SNATCH, play

DECK = "As Ah Kd 7c 2s  Ks Kh Qd 8c 3s  Ad Ac 5h"


def opened(*actions, stacks=None, **options):
    rules = Rules(actions=(*ACTIONS, *actions), **options)
    return play(trinity.start(2, rules, deck=DECK, stacks=stacks), "open As", "open Ks Qd")


def test_a_peek_is_for_the_actors_eyes_only():
    state = opened(PEEK).apply("peek 1")
    assert [str(look.cards) for look in state.view(0).seen] == ["Qd"]
    assert state.view(1).seen == state.view(None).seen == ()
    assert state.piles == opened(PEEK).piles


def test_a_bot_remembers_where_what_it_saw_has_gone():
    view = play(opened(PEEK), "peek 1", "remove 1").view(0)
    assert {World.guess(view, Random(n)).places[5] for n in range(20)} == {parse_cards("Qd")}


def test_a_cost_goes_to_the_pot_and_is_not_given_back():
    state = play(opened(SNATCH, rounds=2), "remove 1", "swap 3s", "check", "check", "snatch 1")
    assert (str(state.view(0).hand), state.view(0).pot) == ("Ah Kd 7c 2s 3s", 4)
    assert play(state, "add Kh", "check", "check").outcome.stacks == (97, 103)


def test_nobody_takes_an_action_that_they_cannot_pay_for():
    state = play(opened(SNATCH, stacks=[2, 9]), "remove 1", "swap 3s", "check", "check")
    with pytest.raises(IllegalMoveError, match="need 2 chips to snatch"):
        state.apply("snatch 1")


def test_many_cards_repeat_every_move():
    redraw = Action("redraw", moves=[("my hand", "my discards"), ("deck", "my hand")], many=True)
    state = opened(redraw)
    assert str(state.apply("redraw 7c 2s").view(0).hand) == "Ah Kd Ad Ac"
    with pytest.raises(IllegalMoveError, match="deck has too few"):
        state.apply("redraw Ah Kd 7c 2s")


def test_six_cards_lock_and_jokers_are_wild():
    deck = "As Ah Ad Ac joker 2s  Ks Kh Qd 8c 3s 4s"
    state = trinity.start(2, Rules(hand_size=6, jokers=1, rounds=1), deck=deck)
    orders = [cards for n in range(1, 7) for cards in permutations(state.piles.hands[0], n)]
    assert [move.cards for move in state.legal_moves()] == orders
    state = play(state, "open As Ah Ad Ac joker 2s", "open Ks Kh Qd 8c 3s")
    assert state.locked == (0,)
    outcome = play(state, "add 4s", "check", "check").outcome
    assert outcome.values[0].category is Category.FIVE_OF_A_KIND


def test_the_top_card_can_lie_face_up():
    assert [str(seat.top_card) for seat in opened(face_up=True).view(None).seats] == ["As", "Qd"]
    assert opened().view(0).seats[1].top_card is None


def test_moves_of_ones_own_read_back():
    move = Move.parse("gift 1 7c 2s")
    assert (move.target, str(move.cards), repr(move)) == (1, "7c 2s", "Move.parse('gift 1 7c 2s')")
    assert Move.parse("add 7 of clubs") == Move("add", parse_cards("7c"))
    with pytest.raises(UnreadableError, match="gift 1 Ks Kh"):
        opened(GIFT).apply("gift 7c")
    with pytest.raises(IllegalMoveError, match="leave out remove"):
        play(
            trinity.start(2, replace(Rules(), actions=ACTIONS[:3]), deck=DECK),
            "open As",
            "open Ks",
            "remove 1",
        )


@pytest.mark.parametrize("name", trinity.BOTS)
def test_every_bot_takes_up_an_action_that_is_plainly_good(name):
    loot = Action("loot", moves=[("their bet", "my bet"), ("deck", "my bet")])
    state = opened(loot)
    assert "loot" in {trinity.BOTS[name](state.view(0), Random(n)).kind for n in range(12)}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Action("two words", looks="deck"), "one word"),
        (lambda: Action("fold", looks="deck"), "already means"),
        (lambda: Action("swap", moves=[("deck", "my bet")]), "already means"),
        (lambda: Action("idle"), "does nothing"),
        (lambda: Action("x", moves=[("their pile", "deck")]), "'their pile' is not a place"),
        (lambda: Action("x", moves=("deck", "my hand")), "pairs of places"),
        (lambda: Action("x", moves=[("deck", "deck")]), "same place"),
        (lambda: Action("x", looks="my hand"), "can look at"),
        (lambda: Action("x", looks="deck", cost=-1), "cost of x"),
        (lambda: Action("x", looks="deck", many=True), "exactly one move from my hand"),
        (lambda: Rules(actions=(PEEK, PEEK)), "Two actions are called peek"),
        (lambda: Rules(actions=(SNATCH,), stack=1), "a stack is only 1"),
        (lambda: Rules(actions=["dance"]), "neither an Action"),
        (lambda: Rules(rounds=1_000_000), "rounds must be a whole number from 1 to 100"),
        (lambda: trinity.start(10, NOVEL), "need 60 cards.*At most 9"),
        (lambda: Rules.from_data({"colour": 1}), "no rule option called 'colour'"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_reason(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_stored_rules_past_todays_limit_open_but_deal_no_more():
    rules = Rules.from_data({"rounds": 500})
    assert rules.to_data()["rounds"] == 500
    assert trinity.start(2, rules, deck=DECK).rules is rules
    with pytest.raises(ValueError, match="rounds"):
        trinity.start(2, rules)


def test_newer_options_are_stored_only_when_they_are_used():
    assert len(Rules().to_data()) == 12
    assert NOVEL.to_data()["actions"][2:4] == ["recover", {"name": "peek", "looks": "their bet"}]
    assert Rules(**asdict(NOVEL)) == NOVEL
