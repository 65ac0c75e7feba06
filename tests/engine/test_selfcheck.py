"""The coding exercises' checks, on the mistakes that students make."""

import json
from itertools import combinations
from math import comb

import pytest

from blufflab import library
from engine import evaluate, full_deck
from engine.selfcheck import _TASKS, check


def ranks(hand):
    return sorted(card.rank for card in hand)


def from_the_whole_pack(test, kept, thrown):
    hands = [kept + drawn for drawn in combinations(set(full_deck()) - set(kept), 5 - len(kept))]
    return sum(map(test, hands)) / len(hands)


MISTAKES = [
    ("is_flush", lambda hand: hand[0].suit == hand[1].suit, "in a set"),
    ("is_flush", lambda hand: hand.suit, "raised AttributeError"),
    ("is_flush", lambda hand: False if evaluate(hand).category < 5 else None, "needs a return"),
    ("is_straight", lambda hand: ranks(hand)[4] - ranks(hand)[0] == 4, "five different ranks"),
    ("is_straight", lambda h: ranks(h) == list(range(ranks(h)[0], ranks(h)[0] + 5)), "ace is low"),
    ("group_sizes", lambda hand: [1] * 5, "Counter"),
    ("category", lambda h: str(evaluate(h).category).replace("straight f", "f"), "better hands"),
    ("hand_rank", lambda hand: (evaluate(hand).category, ranks(hand)[::-1]), "Hint: "),
    ("hand_rank", lambda hand: {evaluate(hand): 1}, "can be compared"),
    ("has_pair", lambda hand: len(set(ranks(hand))) == 4, "contain a pair too"),
    ("estimate", lambda test, deals: 0.49, "use the test"),
    ("count_flushes", lambda: 4 * comb(13, 5), "straight flushes"),
    ("count_full_houses", lambda: comb(13, 2) * 4 * 6, "another rank"),
    ("chance_after_draw", from_the_whole_pack, "neither kept nor thrown"),
    ("choose_discards", lambda hand: list(hand[:4]), "Keep jokers"),
    ("choose_claim", lambda view: view.moves[0].claim, "no need to lie"),
    ("my_bot", lambda view, rng: "accept", "only 'liar'"),
]


@pytest.mark.parametrize(("name", "function", "hint"), MISTAKES)
def test_a_mistake_gets_the_hint_that_fits_it(capsys, name, function, hint):
    function.__name__ = name
    check(function)
    printed = capsys.readouterr().out
    assert printed.startswith(f"✗ {name}(")
    assert hint in printed


def test_the_stored_solutions_pass_every_check_and_the_exercises_are_left_to_do():
    def printed(pattern):
        paths = library.shipped().glob(pattern)
        cells = [cell for path in paths for cell in json.loads(path.read_bytes())["cells"]]
        return "".join(t for c in cells for o in c.get("outputs", ()) for t in o.get("text", ()))

    assert all(f"✓ {name} " in printed("code/solutions/*.ipynb") for name in _TASKS)
    assert all(f"○ {name} " in printed("code/*.ipynb") for name in _TASKS)


def test_a_function_that_prints_its_answer_is_told_to_return_it(capsys):
    def is_flush(hand):
        print(len({card.suit for card in hand}) == 1)

    check(is_flush)
    assert "a return, not a print" in capsys.readouterr().out
