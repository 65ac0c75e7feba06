"""Each exercise is marked again here, from its prompt and cards, by the plain ranking."""

from collections import Counter
from random import Random

import pytest

from engine import Category, frequencies
from engine.exercises import DRILLS, generate
from engine.exercises.check import QUESTIONS
from engine.exercises.exercise import MISCONCEPTIONS, SKILLS
from engine.exercises.mastery import Mastery, drill_credited
from engine.hands.formulas import FORMULAS
from engine.hands.ranking import plain_value
from engine.liars import Claim, chance
from tests.benchmarks import learners
from tests.engine.plain_marking import quoted, right_answers

SEEDS = range(80)


def shows(name, ex):
    values = [plain_value(hand) for hand in ex.hands]
    kinds = {value.category for value in values}
    ranks = [{card.rank for card in hand} for hand in ex.hands]
    wraps = [{(first + step) % 13 + 2 for step in range(5)} for first in (9, 10, 11)]
    high, low = max(values, default=None), min(values, default=None)
    claims = sorted(map(Claim.parse, ex.options)) if not ex.hands else []
    return {
        "flush_vs_straight": lambda: {Category.FLUSH, Category.STRAIGHT} <= kinds,
        "two_pair_vs_three": lambda: {Category.TWO_PAIR, Category.THREE_OF_A_KIND} <= kinds,
        "ace_low": lambda: {14, 2, 3, 4, 5} in ranks,
        "wrap_around": lambda: any(wrap <= held for wrap in wraps for held in ranks),
        "kickers": lambda: high != low and high.headline == low.headline,
        "suits": lambda: high == low and set(ex.hands[0]) != set(ex.hands[1]),
        "full_house": lambda: kinds == {Category.FULL_HOUSE} and low.ranks[1] > high.ranks[0],
        "wasted_joker": lambda: any(card.is_joker for card in ex.hands[0]),
        "claim_is_exact": lambda: quoted(ex).holds(ex.hands[0]) and quoted(ex).category < high[0],
        "higher_covers": lambda: not quoted(ex).holds(ex.hands[0]) and Claim(*high) > quoted(ex),
        "longer_claim": lambda: len(claims[0].ranks) > len(claims[1].ranks),
        "higher_is_rarer": lambda: chance(claims[1]) > chance(claims[0]),
        "shows_too_much": lambda: all(len(trap) > len(min(ex.right)) for trap in ex.traps),
    }[name]()


@pytest.mark.parametrize("drill", DRILLS)
@pytest.mark.slow
def test_exactly_the_marked_answers_are_right_and_the_named_misconception_shows(drill):
    aim = DRILLS[drill].aim
    for seed in SEEDS[:20] if drill == "build_of_twelve" else SEEDS:
        exercise = generate(drill, seed)
        cards = [card for hand in exercise.hands for card in hand]
        assert len(cards) == len(set(cards))
        assert exercise.right == right_answers(exercise), seed
        assert len(set(exercise.options)) == len(exercise.options)
        assert not exercise.right & exercise.traps.keys()
        assert not aim or set(exercise.traps.values()) == {aim}, seed
        assert aim is None or shows(aim, exercise), seed
        assert all(set(lit) <= set(h) for lit, h in zip(exercise.lit, exercise.hands, strict=True))


def test_every_skill_and_misconception_has_a_drill():
    assert {drill.skill for drill in DRILLS.values() if not drill.harder} == SKILLS.keys()
    assert {drill.aim for drill in DRILLS.values()} - {None} == MISCONCEPTIONS.keys()


def test_the_right_option_is_not_always_in_one_place():
    places = Counter(min(generate("win_flush", seed).right) for seed in range(200))
    assert 70 < places[0,] < 130


def test_the_check_takes_one_tap_a_question():
    assert {generate(drill, 1).form for drill in QUESTIONS} == {"choose"}


def test_a_miss_comes_back_until_it_is_right_twice():
    mastery, rng, asked = Mastery([("name_ace_low", False)]), Random(1), []
    while mastery.to_go("name"):
        asked.append(mastery.next_drill(["name"], False, rng))
        mastery.record(asked[-1], True)
    assert asked.count("name_ace_low") == 2
    assert mastery.progress(["name"]) == 1 > mastery.progress(["name"], harder=True)


def test_naming_is_mastered_only_by_naming_every_hand():
    mastery, rng, named = Mastery([]), Random(1), set()
    while mastery.to_go("name"):
        drill = mastery.next_drill(["name"], False, rng)
        named.add(plain_value(generate(drill, rng.random()).hands[0]).category)
        mastery.record(drill, True)
    assert named == set(Category) - {Category.FIVE_OF_A_KIND}


def test_an_answer_from_format_1_counts_for_the_hand_that_it_named():
    category = plain_value(generate("name", 7).hands[0]).category
    assert plain_value(generate(drill_credited("name", 7), 1).hands[0]).category is category


@pytest.mark.parametrize("skill", SKILLS)
def test_simulated_guessers_are_seldom_starred_and_knowers_nearly_always(skill):
    assert len(learners.starred(learners.guesser, skill, 40)) <= 6
    assert len(learners.starred(learners.knower, skill, 40)) >= 39


@pytest.mark.parametrize("name", MISCONCEPTIONS)
def test_a_simulated_misconception_keeps_a_star_away(name):
    skills = learners.skills_testing(name)
    assert min(len(learners.starred(learners.holder_of(name), each, 40)) for each in skills) <= 6


def test_the_formulas_give_the_exact_frequencies():
    counts = {category: hands for category, hands in frequencies().items() if hands}
    assert {category: formula.total for category, formula in FORMULAS.items()} == counts
    assert FORMULAS[Category.FLUSH].product == 5148
