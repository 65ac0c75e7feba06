"""Questions that a game of Liar's Poker asks about its own cards and claims."""

from collections.abc import Mapping
from random import Random
from typing import Any

from engine import liars
from engine.cards import Cards, parse_cards
from engine.exercises import claiming, naming
from engine.exercises.exercise import Exercise
from engine.hands.dealer import Dealer
from engine.hands.lookup import evaluate
from engine.hands.values import Category
from engine.liars import Claim

Facts = dict[str, Any]
"""What a question is about, as plain values."""
_AIMS = {"truth_contained": "claim_is_exact", "truth_better_hand": "higher_covers"}


def exercise_about(drill: str, facts: Mapping[str, Any], dealer: Dealer) -> Exercise:
    cards = parse_cards(facts.get("cards", ""))
    claims = [Claim(Category(kind), tuple(ranks)) for kind, ranks in facts.get("claims", ())]
    match drill.partition("_")[0]:
        case "truth":
            return claiming.judge(claims[0], cards, _AIMS.get(drill))
        case "higher":
            return claiming.higher_of(dealer, *claims)
        case "proof":
            return claiming.prove(claims[0], cards)
    return naming.name_held(dealer, cards, Category(facts["top"]))


def _facts(cards: Cards, *claims: Claim) -> Facts:
    return {"cards": str(cards), "claims": [[int(c.category), list(c.ranks)] for c in claims]}


def question_for(view: liars.View, rng: Random) -> tuple[str, Facts] | None:
    """The drill that this moment of a player's turn makes natural, and what to ask it about."""
    if view.phase == "respond":
        return _which_is_higher(view.turns[-1].claim, view.rules, rng)
    if evaluate(view.hand).category > view.rules.top:
        return None
    if view.phase == "draw":
        return _was_it_true(view.turns[-1].claim, view.hand)
    return _what_is_held(view.hand, view.rules)


def proof_question(claim: Claim, hand: Cards) -> tuple[str, Facts] | None:
    """For a claim that was called, if it is true and some cards must stay hidden."""
    proof = claim.proof(hand)
    if not claim.ranks or proof is None or len(proof) == len(hand):
        return None
    return "proof_side_card" if claim.names_kickers else "proof", _facts(hand, claim)


def _what_is_held(hand: Cards, rules: liars.Rules) -> tuple[str, Facts] | None:
    value = evaluate(hand)
    if not any(card.is_joker for card in hand):
        ace_low = value == (Category.STRAIGHT, (5,))
        drill = "name_ace_low" if ace_low else naming.NAMING[value.category]
    elif value.category in (Category.THREE_OF_A_KIND, Category.FULL_HOUSE):
        drill = "joker_groups"
    elif value.category >= Category.STRAIGHT:
        drill = "joker_five" if value.category <= Category.FLUSH else "joker_top"
    else:
        return None
    return drill, {"cards": str(hand), "top": int(rules.top)}


def _was_it_true(claim: Claim, hand: Cards) -> tuple[str, Facts]:
    value, true = evaluate(hand), claim.holds(hand)
    if true and Category.PAIR <= claim.category < value.category:
        return "truth_contained", _facts(hand, claim)
    if not true and claim.category >= Category.PAIR and value > (claim.category, claim.ranks):
        return "truth_better_hand", _facts(hand, claim)
    return "truth", _facts(hand, claim)


def _which_is_higher(claim: Claim, rules: liars.Rules, rng: Random) -> tuple[str, Facts] | None:
    """Beside a claim from the next rung up or down, whose rank points the other way."""
    neighbours = [each for each in rules.categories if abs(each - claim.category) == 1]
    if not neighbours:
        return None
    category = rng.choice(neighbours)
    rank = rng.randrange(12, 15) if category < claim.category else rng.randrange(5, 8)
    other = Claim(category, (rank,))
    low = min(category, claim.category) is Category.HIGH_CARD
    return "higher_rank" if low else "higher_category", _facts(Cards(), claim, other)
