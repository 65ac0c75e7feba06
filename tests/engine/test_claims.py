from fractions import Fraction
from itertools import combinations, pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import UnreadableError, evaluate, parse_cards
from engine.cards import full_deck
from engine.liars import Claim, chance
from engine.liars.claims import all_claims, true_claims
from tests.engine.support import CASES, cases

DECK = full_deck(jokers=2)
five_cards = st.lists(st.sampled_from(DECK), min_size=5, max_size=5, unique=True)


@pytest.mark.parametrize("case", cases("claims.csv"), ids=lambda c: f"{c['claim']}: {c['cards']}")
def test_truth_and_proof(case):
    claim, cards = Claim.parse(case["claim"]), parse_cards(case["cards"])
    true = case["true"] == "true"
    assert claim.holds(cards) is true
    assert (claim.proof(cards) is not None) is true
    assert len(claim.proof(cards) or ()) == int(case["cards_shown"])


@pytest.mark.parametrize("case", cases("claim-spellings.csv"), ids=lambda case: case["typed"])
def test_spellings(case):
    if case["means"] == "refused":
        with pytest.raises(UnreadableError):
            Claim.parse(case["typed"])
    else:
        assert str(Claim.parse(case["typed"])) == case["means"]


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("pair of A's", "a pair of aces"),
        ("A high", "high card with an ace"),
        ("a pair of 9s with A", "a pair of 9s with an ace"),
        ("three threes", "three 3s"),
        ("quad 8s with a K", "four 8s with a king"),
        ("full house, kings over 2s", "a full house, kings full of 2s"),
        ("a pair of jacks with a 7 and a queen", "a pair of jacks with a queen and a 7"),
    ],
)
def test_more_spellings(typed, means):
    assert str(Claim.parse(typed)) == means


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("a heart flush", "Suits cannot be claimed"),
        ("a pair with an ace", "before any side card"),
        ("two pair, including kings with a 3", "before any side card"),
        ("a straight to the 4", "lowest straight"),
        ("four 9s with a king and a 2", "room for one side card"),
        ("a flush with a 6, a 5, a 4, a 3 and a 2", "are a straight"),
        ("two pair, kings and kings", "named twice"),
        ("a pair of kings with 3s", "single cards"),
        ("a pair of kings with", "not a claim"),
        ("", "not a claim"),
    ],
)
def test_refusals_say_why(typed, cause):
    with pytest.raises(UnreadableError, match=cause):
        Claim.parse(typed)


def test_the_listed_claims_rise_and_print_as_listed():
    lines = (CASES / "claims-low-to-high.txt").read_text(encoding="utf-8").splitlines()
    claims = [Claim.parse(line) for line in lines]
    assert [str(claim) for claim in claims] == lines
    assert all(low < high for low, high in pairwise(claims))


def test_all_claims_rise_strictly_and_parse_back():
    claims = all_claims(2)
    assert len(claims) == len(all_claims(1)) == 10_982
    assert all(low < high for low, high in pairwise(claims))
    assert tuple(Claim.parse(str(claim)) for claim in claims) == claims
    assert str(all_claims(0)[-1]) == "a straight flush to the ace"


@given(five_cards)
def test_proofs_are_minimal(hand):
    claims = true_claims(hand)
    assert claims[-1] == Claim(*evaluate(hand))
    for claim in claims:
        proof = claim.proof(hand)
        smallest = [some for some in combinations(hand, len(proof)) if claim.holds(some)]
        assert set(proof) in map(set, smallest)
        assert not proof or not any(map(claim.holds, combinations(hand, len(proof) - 1)))
        jokers = [sum(card.is_joker for card in some) for some in (proof, *smallest)]
        assert jokers[0] == min(jokers)


def test_true_claims_are_exactly_those_that_hold():
    hand = parse_cards("9h joker 8h 7h 5h")
    assert true_claims(hand) == [c for c in all_claims(2) if c.proof(hand) is not None]


def test_chances_match_counting_every_draw():
    rng = Random(4)
    plain = [claim for claim in all_claims(2) if len(claim.ranks) < 2]
    for _ in range(60):
        cards = rng.sample([card for card in DECK if card.suit != 0 and card.rank > 6], 5)
        kept, gone = cards[:3], cards[3:]
        claim = rng.choice(rng.choice([plain, all_claims(2)[::50]]))
        draws = list(combinations([card for card in DECK if card not in cards], 2))
        true = sum(claim.holds([*kept, *draw]) for draw in draws)
        assert chance(claim, kept, gone) == Fraction(true, len(draws))


def test_chances_of_a_fresh_hand():
    assert chance("a flush", jokers=0) == Fraction(5108 + 40, 2_598_960)
    assert chance("a straight", jokers=0) == Fraction(10_200 + 40, 2_598_960)
    assert chance("a straight flush") == Fraction(624, 3_162_510)
    assert chance("five of a kind") == Fraction(78, 3_162_510)
    assert chance("high card") == 1
