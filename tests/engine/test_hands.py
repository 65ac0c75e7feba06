from collections import Counter
from itertools import chain, combinations, product
from random import Random

import numpy as np
import pytest
import treys
from hypothesis import given
from hypothesis import strategies as st

from engine import (
    Category,
    UnreadableError,
    best_five,
    compare,
    evaluate,
    evaluate_many,
    frequencies,
    parse_cards,
)
from engine.cards import full_deck
from engine.hands.ranking import plain_value, value_of_ranks
from tests.engine.support import cases

DECK = full_deck(jokers=2)
TABLE = {  # from high card up
    0: [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40, 0],
    1: [1302540, 1268088, 123552, 137280, 20532, 7804, 6552, 3120, 204, 13],
    2: [1302540, 1437936, 123552, 232968, 34704, 11388, 9360, 9360, 624, 78],
}


def hands(smallest, largest):
    # Few ranks and suits, so that big hands are common.
    dense = [card for card in DECK if card.rank > 8 or card.suit == 0]
    return st.sampled_from([DECK, dense]).flatmap(
        lambda deck: st.lists(
            st.sampled_from(deck), min_size=smallest, max_size=largest, unique=True
        )
    )


@pytest.mark.parametrize("case", cases("hands.csv"), ids=lambda case: case["the_point"])
def test_cases(case):
    ranks = tuple("23456789TJQKA".index(rank) + 2 for rank in case["tie_break_ranks"].split())
    assert evaluate(parse_cards(case["cards"])) == (Category[case["category"]], ranks)


@pytest.mark.parametrize("jokers", TABLE)
def test_frequencies(jokers):
    assert frequencies(jokers=jokers) == dict(zip(Category, TABLE[jokers], strict=True))


@pytest.mark.slow
def test_every_hand_gives_the_table_and_the_same_order_in_bulk():
    array = np.fromiter(chain.from_iterable(combinations(range(54), 5)), np.int8).reshape(-1, 5)
    values = [evaluate(hand) for hand in combinations(DECK, 5)]
    assert len(values) == 3_162_510
    place_of = {value: place for place, value in enumerate(sorted(set(values)))}
    places = evaluate_many(array)
    assert len(place_of) == 7475
    assert places.tolist() == [place_of[value] for value in values]
    assert len(np.unique(places[array[:, 4] < 52])) == 7462
    category = np.array([value.category for value in place_of])[places]
    for jokers, counts in TABLE.items():
        assert np.bincount(category[array[:, 4] < 52 + jokers], minlength=10).tolist() == counts


def treys_rank(hand, evaluator=treys.Evaluator()):  # noqa: B008
    return evaluator.evaluate([treys.Card.new(str(card).replace("10", "T")) for card in hand], [])


@pytest.mark.slow
def test_all_7462_values_are_ordered_as_treys_orders_them():
    examples = {evaluate(hand): hand for hand in combinations(DECK[:52], 5)}
    assert [treys_rank(examples[value]) for value in sorted(examples)] == list(range(7462, 0, -1))


def test_the_best_five_of_seven_agree_with_treys():
    rng = Random(1)
    for _ in range(2000):
        hand = rng.sample(DECK[:52], 7)
        assert treys_rank(best_five(hand).cards) == treys_rank(hand)


@given(hands(0, 20))
def test_the_lookup_matches_the_definition(hand):
    assert evaluate(hand) == plain_value(hand)


@given(hands(6, 9))
def test_more_cards_are_worth_their_best_five(hand):
    assert evaluate(hand) == max(map(evaluate, combinations(hand, 5)))


@pytest.mark.parametrize("jokers", [1, 2])
@given(naturals=st.lists(st.sampled_from(DECK[:52]), max_size=2, unique=True))
def test_jokers_in_short_hands_take_their_best_rank(naturals, jokers):
    ranks = [card.rank for card in naturals]
    best = max(value_of_ranks([*ranks, *wild], 0) for wild in product(range(2, 15), repeat=jokers))
    assert evaluate([*naturals, *DECK[52 : 52 + jokers]]) == best


def test_short_hands():
    ladder = ["", "2c", "Ac", "joker", "Ac 2d", "2c 2d", "2c 2d 3h"]
    values = [evaluate(parse_cards(text)) for text in ladder]
    assert values == sorted(values)
    assert values[0].category is Category.HIGH_CARD
    assert values[2] == values[3]
    assert len(set(values)) == 6


@given(hands(0, 12))
def test_best_five_are_held_and_worth_the_whole_hand(hand):
    best = best_five(hand)
    assert set(best.cards) <= set(hand)
    assert len(set(best.cards)) == min(5, len(hand))
    assert evaluate(best.cards) == best.value == evaluate(hand)
    if max(Counter(best.stands_for).values(), default=1) == 1:
        assert evaluate(best.stands_for) == best.value


def test_a_joker_in_a_flush_is_not_a_second_ace():
    best = best_five("Ah joker 9h 5h 2h")
    assert best.stands_for[best.cards.index(52)].name == "king of hearts"


@pytest.mark.parametrize(
    ("winner", "loser", "reason", "deciding"),
    [
        ("2h 5h 7h 9h Jh", "9c 10d Jc Qs Kd", "A flush beats a straight.", "Jh 9h 7h 5h 2h"),
        ("9s 9h Ad 4c 2s", "9c 9d Kd Qc Js", "a kicker decides: the ace beats the king", "Ad"),
        ("4s 4h 4d 2c 2s", "3s 3h 3d Ac As", "not the pair: 4s beat 3s", "4s 4h 4d"),
        ("2c 3d 4s 5h 6h", "Ah 2d 3c 4d 5s", "the ace is low", "6h"),
        ("Ks Kh 5d 5c 2s", "Kc Kd 4d 4c As", "the lower decides: 5s beat 4s", "5d 5c"),
        ("As Kh 9d 5c 3s", "Ad Kc 9h 5s 2d", "the 3 beats the 2", "3s"),
        ("9s 9h 2c", "9c 9d", "The 2 decides", "2c"),
        ("2c", "", "The 2 decides", "2c"),
    ],
)
def test_compare_names_the_deciding_cards(winner, loser, reason, deciding):
    for place, result in enumerate([compare(winner, loser), compare(loser, winner)]):
        assert result.winner == place
        assert reason in result.reason
        assert str(result.deciding[place]) == deciding


def test_suits_never_break_a_tie():
    assert compare("As Ks Qs Js 9s", "Ac Kc Qc Jc 9c").winner is None


def test_values_read_as_english():
    assert str(evaluate("As 10h K♦ td joker")) == "three 10s with an ace and a king"


@pytest.mark.parametrize("cards", [[DECK[0], DECK[0]], [DECK[5]] * 9, [-1], [54], "As As", [[1]]])
def test_evaluate_refuses_impossible_hands(cards):
    with pytest.raises(UnreadableError):
        evaluate(cards)


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        ([[0, 1, 2, 3]], "shape"),
        ([[0.0, 1, 2, 3, 4]], "float"),
        ([[0, 1, 2, 3, 4], [0, 1, 2, 3, 54]], "Row 1: .* 54"),
        ([[0, 1, 2, 3, -1]], "Row 0: .* -1"),
        ([[0, 1, 2, 3, 0]], "Row 0: The 2 of clubs is there twice"),
    ],
)
def test_evaluate_many_refuses_impossible_hands(array, cause):
    with pytest.raises(UnreadableError, match=cause):
        evaluate_many(np.array(array))


def test_evaluate_many_of_no_hands():
    assert evaluate_many(np.empty((0, 5), int)).shape == (0,)
