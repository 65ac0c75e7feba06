from random import Random

import pytest

from engine import IllegalMoveError, UnreadableError, parse_cards, trinity
from engine.trinity import Move, Rules
from engine.trinity.bots.styles import STYLES
from tests.engine.support import play, play_out

HANDS = ["As Ah Kd 7c 2s", "Ks Kh Qd 8c 3s", "Qs Qh Jd 9c 4s"]
LOCKS = [f"open {hand}" for hand in HANDS]


def deal(players=2, stacks=None, draws="Ad Ac 5h", **rules):
    deck = " ".join([*HANDS[:players], draws])
    return trinity.start(players, Rules(**rules), deck=deck, stacks=stacks)


def betting(stacks, **rules):
    return play(deal(len(stacks), stacks, **rules), *LOCKS[: len(stacks)])


def test_there_are_325_openings_and_all_parse_back():
    moves = deal().legal_moves()
    assert len(set(moves)) == len(moves) == 325
    assert [Move.parse(str(move)) for move in moves] == moves[:]


def test_the_four_actions():
    state = play(deal(), "open As Kd", "open Ks", "swap 2s", "add Qd Kh", "check", "check")
    assert state.view(0).hand == parse_cards("Ah 7c Ad")
    assert state.view(1).bet_pile == parse_cards("Ks Qd Kh")
    state = play(state, "remove 1", "recover 0")
    assert state.view(1).discard_pile == parse_cards("Kh")
    assert state.view(0).bet_pile == parse_cards("As Kd 2s")


@pytest.mark.parametrize(
    ("option", "piles"),
    [("own", ("As", "Ks 3s")), ("give", ("As", "Ks 2s")), ("steal", ("As 3s", "Ks"))],
)
def test_recovering_on_another_player(option, piles):
    state = deal(recover_other=option)
    state = play(state, "open As", "open Ks", "swap 2s", "swap 3s", "check", "check", "recover 1")
    assert state.piles.bets == tuple(map(parse_cards, piles))


def test_a_locked_player_takes_no_actions_but_bets():
    state = play(deal(), LOCKS[0], "open Ks")
    assert state.to_move == 1
    assert state.apply("swap 3s").to_move == 0
    assert play(deal(allow_lock=False), LOCKS[0], "open Ks").to_move == 0


def test_adding_up_to_five_later_is_no_lock():
    state = play(deal(), "open As", "open Ks", "add Ah Kd 7c 2s")
    assert "remove 0" in state.legal_moves()


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["check"], "First put one or more cards down"),
        (["open Ks"], "king of spades is not in your hand"),
        (["open As", "open Ks", "pass"], "do not allow passing"),
        (["open As", "open Ks", "fold"], "time for a card action"),
        (["open As", "open Ks", "swap 2s 7c"], "exactly one card"),
        (["open As", "open Ks", "recover 0"], "Your discard pile is empty"),
        (["open As", "open Ks", "remove 1", "remove 1"], "Your bet pile is empty"),
        (["open As", "open Ks", "remove 2"], "from 0 to 1"),
        (["open As", LOCKS[1], "remove 1"], "locked"),
        (["open As", "open Ks", "swap 2s", "swap 3s"], "deck is empty"),
        ([*LOCKS[:2], "call"], "nothing to call"),
        ([*LOCKS[:2], "raise to 4"], "nothing to raise"),
        ([*LOCKS[:2], "bet 1"], "bet 2 to 10"),
        ([*LOCKS[:2], "bet 11"], "bet 2 to 10"),
        ([*LOCKS[:2], "bet 4", "check"], "You owe 4"),
        ([*LOCKS[:2], "bet 4", "raise to 7"], "raise to 8 to 14"),
        ([*LOCKS[:2], "bet 2", *(f"raise to {n}" for n in (4, 6, 8, 10))], "No more raises"),
        ([*LOCKS[:2], "fold", "check"], "deal is over"),
    ],
)
def test_illegal_moves_say_why(moves, cause):
    state = play(deal(draws="Ad"), *moves[:-1])
    assert moves[-1] not in state.legal_moves()
    with pytest.raises(IllegalMoveError, match=cause):
        state.apply(moves[-1])


@pytest.mark.parametrize("text", ["", "dance", "bet", "bet -2", "raise 4", "remove x", "check 2"])
def test_unreadable_moves(text):
    with pytest.raises(UnreadableError):
        deal().apply(text)


def test_a_folded_player_cannot_be_acted_on():
    state = play(deal(3), "open As", "open Ks", "open Qs", "swap 2s", "swap 3s", "swap 4s")
    state = play(state, "check", "fold", "check")
    with pytest.raises(IllegalMoveError, match="folded"):
        state.apply("remove 1")
    assert state.apply("remove 2").to_move == 2


@pytest.mark.parametrize(("scoring", "winner"), [("best_five", 0), ("top_five", 1)])
def test_a_pile_of_six(scoring, winner):
    state = play(deal(scoring=scoring, draws="5h"), "open As", LOCKS[1])
    for move in ("swap 2s", "add Ah Kd 7c 5h", "recover 0"):
        state = play(state, move, "check", "check")
    assert state.outcome.winners == (winner,)


def test_an_empty_pile_stays_in_and_ranks_last():
    state = play(deal(rounds=1), "open As", "open 3s", "swap 2s", "remove 0", "check", "check")
    assert (state.outcome.winners, state.outcome.shown[0]) == ((1,), ())


def test_the_lead_can_rotate():
    state = play(deal(3, rotate_lead=True, allow_pass=True), "open As", "open Ks", "open Qs")
    seats = []
    while state.outcome is None:
        seats.append(state.to_move)
        state = state.apply("pass" if state.phase == "cards" else "check")
    assert seats == [0, 1, 2] * 2 + [1, 2, 0] * 2 + [2, 0, 1] * 2


def test_open_discards_are_seen_by_all():
    for option, seen in ((True, "2s"), (False, "")):
        state = play(deal(open_discards=option), "open As", "open Ks", "swap 2s")
        assert str(state.view(1).seats[0].open_discards) == seen


def test_the_last_player_in_wins_unseen():
    outcome = play(betting([100, 100]), "bet 4", "fold").outcome
    assert (outcome.winners, outcome.stacks, outcome.shown) == ((0,), (101, 99), (None, None))


def test_stakes_of_10_30_and_30_make_pots_of_30_and_40():
    outcome = play(betting([10, 30, 30], max_bet=None), "bet 9", "raise to 29", "call").outcome
    assert outcome.pots == ((30, (0, 1, 2), (0,)), (40, (1, 2), (1,)))
    assert outcome.stacks == (30, 40, 0)


def tied(stacks, **rules):
    hands = ["As Kh 9d 5c 2s", "Ah Kd 9c 5s 2h", "Ad Kc 9s 5h 2d", "3c 4c 6d 7d 8h"][: len(stacks)]
    state = trinity.start(
        len(stacks), Rules(rounds=1, **rules), deck=" ".join(hands), stacks=stacks
    )
    return play(state, *(f"open {hand}" for hand in hands))


def test_three_tied_winners_of_30_get_10_each():
    assert tied([10, 10, 10], ante=10).outcome.stacks == (10, 10, 10)


def test_odd_chips_go_one_each_from_the_earliest_seat():
    assert tied([2, 2, 2, 2], ante=2).outcome.stacks == (3, 3, 2, 0)


def test_a_short_all_in_does_not_reopen_raising():
    state = play(betting([100, 7, 100]), "bet 4", "raise to 6")
    assert state.legal_moves().amounts == range(10, 17)
    assert state.apply("call").legal_moves().kinds == ("call", "fold")
    assert "raise" in state.apply("raise to 10").legal_moves().kinds


def test_no_raise_that_nobody_could_call():
    assert betting([5, 100]).apply("bet 4").legal_moves().kinds == ("call", "fold")


def test_uncalled_chips_come_back():
    assert play(betting([4, 100]), "check", "bet 10", "call").outcome.stacks == (8, 96)


def test_all_in_players_go_on_taking_card_actions_and_nobody_is_asked_to_bet():
    state = play(deal(stacks=[1, 100]), "open As", "open Ks", "swap 2s", "swap 3s")
    assert (state.round, state.phase, state.to_move) == (2, "cards", 0)


def test_the_dealer_moves_on_and_the_broke_buy_in():
    evening = trinity.Evening.start(3, Rules(stack=5, ante=5))
    assert evening.order == (0, 1, 2)
    evening = evening.after(play(evening.deal(deck=" ".join(HANDS)), *LOCKS))
    assert (evening.stacks, evening.order, evening.buy_ins) == ((15, 0, 0), (1, 2, 0), (1, 2))
    evening = evening.after(play(evening.deal(deck=" ".join(HANDS)), *LOCKS))
    assert evening.stacks == (10, 15, 0)


@pytest.mark.parametrize(
    "options",
    [{"rounds": 0}, {"ante": -1}, {"max_bet": 1}, {"scoring": "all"}, {"allow_pass": "no"}],
)
def test_impossible_rules_name_the_option(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Rules(**options)


@pytest.mark.parametrize("name", STYLES)
def test_bots_win_chips_from_random_play(name):
    def careless(view, rng):
        return rng.choice(view.moves)

    rng = Random(1)
    deals = [
        play_out(trinity.start(2, seed=n), [trinity.BOTS[name], careless], rng) for n in range(300)
    ]
    assert sum(each.outcome.stacks[0] - 100 for each in deals) > 300
