import pickle

import pytest

from engine import Card, UnreadableError, parse_cards
from engine.cards import full_deck


@pytest.mark.parametrize(
    "text", ["10h", "Th", "t♥", "TH", " 10H, ", "10♥\ufe0f", "10 of Hearts", "t♡"]
)
def test_the_ten_of_hearts_as_people_type_it(text):
    assert [card.name for card in parse_cards(text)] == ["10 of hearts"]


def test_separators_are_optional():
    assert parse_cards("As,Kd ; 2c") == parse_cards("AsKd2c") == parse_cards("as\nkd\t2c")


def test_every_card_has_its_own_number_and_text():
    deck = full_deck(jokers=2)
    assert [int(card) for card in deck] == list(range(54))
    assert [parse_cards(str(card)) for card in deck] == [(card,) for card in deck]
    assert eval(repr(deck)) == deck == pickle.loads(pickle.dumps(deck))
    assert all(deck)


def test_two_jokers_are_two_cards():
    assert [int(card) for card in parse_cards("joker JOKER")] == [52, 53]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("As 1h", "'1h' is not a card"),
        ("Kx", "'kx' is not a card"),
        ("K", "'k' is not a card"),
        ("110h", "'110h' is not a card"),
        ("10h Th", "10 of hearts is there twice"),
        ("joker joker joker", "only two jokers"),
        (None, "read from text"),
    ],
)
def test_bad_cards_name_their_cause(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse_cards(text)


@pytest.mark.parametrize("number", [-1, 54, 1.5])
def test_a_number_outside_the_deck_is_no_card(number):
    with pytest.raises(UnreadableError):
        Card(number)


def test_cards_draw_themselves_with_their_names():
    assert 'aria-label="queen of spades"' in Card("Qs")._repr_html_()
    assert parse_cards("As joker 2d")._repr_html_().count("<svg") == 3
