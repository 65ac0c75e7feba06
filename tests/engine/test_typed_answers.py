"""Typed answers are marked by what they mean."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from engine.exercises.own import declared, exercise_from

BROUGHT = [
    json.loads(line)
    for path in sorted((Path(__file__).parent / "cases").glob("typed-*.jsonl"))
    for line in path.read_text("utf-8").splitlines()
]
FLUSH = 5108 / 2598960


def mark(typed, answer, prompt="Well?", **more):
    try:
        marking = exercise_from(declared(prompt, answer=answer, **more)).mark(typed)
    except ValueError:
        return "asked again"
    return "right" if marking.right else "wrong"


@pytest.mark.parametrize("case", BROUGHT, ids=lambda case: f"{case['typed']} for {case['answer']}")
def test_the_brought_cases(case):
    fair = ("right", "asked again") if case["mark"] == "not wrong" else (case["mark"],)
    assert mark(case["typed"], case["answer"], case["prompt"]) in fair


@pytest.mark.parametrize(
    ("answer", "right", "wrong", "asked_again"),
    [
        ("K♠", ["ks", "K ♠\ufe0f", "the king of spades", "king spades"], ["Kh", "Ks Kh"], ["K"]),
        ("A♦ 9♣", ["9c, Ad", "ace of diamonds and nine of clubs"], ["9♣", "A♦ 9♥"], ["A 9"]),
        ("ten of hearts", ["10h", "T♥"], ["10d"], ["hearts"]),
        ("joker", ["a joker", "Joker!"], ["As"], []),
        ("two pair", ["2 pair", "Two pairs"], ["pair", "3 pair"], []),
        ("a pair", ["one pair", "1 pair"], ["two pair"], []),
        ("Three of a kind", ["3 of a kind", "a three-of-a-kind"], ["4 of a kind"], []),
        ("a pair of 6s", ["pair of sixes", "pair of 6's"], ["pair of 9s"], []),
        ("three kings", ["3 Ks", "3 kings", "three K's"], ["3 Qs", "3 K"], []),
        ("ace high", ["A high", "ace-high"], ["K high", "high"], []),
        ("high card", ["a high card"], ["ace high"], []),
        ("K♠", [], [], ["kings"]),
        ("aces", ["As", "A's"], ["A♠", "nines", "ace"], []),
        ("♠", ["spades", "♠"], ["♥"], []),
        ("A-2-3-4-5", ["a 2 3 4 5", "A,2,3,4,5"], ["2-3-4-5"], []),
        ("x = -2", ["X=-2", "x = \u22122"], ["x = 2"], []),
        ("a > b", ["A>B"], ["a < b"], []),
        (["1/4", "a quarter"], ["0.25", "Quarter"], ["1.4", "half"], []),
        ([2, -2], ["2", "-2.0", "+2"], ["22"], ["two"]),
        ("0.5", ["50%", "½", "5e-1", "50 per cent"], ["-0.5", "5", "50"], ["half"]),
        ("50%", ["0.5", "50 %"], ["5%"], ["50"]),
        (50, ["50.0"], ["0.5", "5%"], ["50%"]),
        (5108, ["5,108", "5 108", "5108"], ["5.107", "5.1080"], ["5.108"]),
        (1.125, ["1.125", "1 1/8", "1⅛", "1,1250"], ["1125", "11/8"], ["1,125"]),
        (2598960, ["2.598.960", "2,598,960", "2 598 960"], [], ["2.598,960.1"]),
        (-1.5, ["-1½", "\u22121,5"], ["1½", "-½"], []),
        (23, ["23"], [], ["2³", "1/0", "2:3", "9" * 41, "1e999", "1/2/3"]),
        (Fraction(1, 32), ["0.0313", "3.1%", "1 in 32"], ["0.0312", "0.03", "1 in 30"], []),
        (FLUSH, ["1 in 509", "1 in 510", "1 in 508.8", "0.20%"], ["1 in 508", "1 in 500"], []),
        (2 / 47, ["1 in 23.5", "1 in 24", "2 out of 47"], ["1/24", "1 in 23"], []),
        (4 / 2598960, ["1 in 649,740", "1 in 650000", "4/2598960"], ["1 in 600000"], []),
        (Fraction(1, 4165), ["1 in 4,165"], ["1 in 4164"], ["1 in 4.165"]),
    ],
)
def test_each_kind_of_answer(answer, right, wrong, asked_again):
    wanted = {"right": right, "wrong": wrong, "asked again": asked_again}
    expected = {typed: verdict for verdict, texts in wanted.items() for typed in texts}
    assert {typed: mark(typed, answer) for typed in expected} == expected


@pytest.mark.parametrize("answer", [50, 0.5, "50%"])
def test_where_a_percentage_is_asked_for_its_sign_is_optional(answer):
    marks = [mark(typed, answer, "What percentage are red?") for typed in ("50", "50%", "25%")]
    assert marks == ["right", "right", "wrong"]


def test_a_margin_holds_for_a_number_in_quotes():
    assert [mark(typed, "1/3", within=0.04) for typed in ("0.3", "0.29")] == ["right", "wrong"]


def test_asking_again_names_two_spellings_that_each_stand():
    with pytest.raises(ValueError, match=r"Type 5\.1080 or 5108"):
        exercise_from(declared("Well?", answer=5108)).mark("5.108")
