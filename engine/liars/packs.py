"""The pack that a round is dealt from: shuffled, or stacked so that a featured hand comes up."""

from functools import partial
from random import Random

from engine.cards import JOKERS, Cards, full_deck, shuffled
from engine.hands.dealer import Dealer, dealt_to_order
from engine.hands.lookup import evaluate
from engine.hands.values import Category
from engine.liars.rules import Rules


def stacked(pack: Cards, rules: Rules, round_number: int | None, rng: Random) -> Cards:
    """A shuffled pack as the rules would have it. With no number, as for any later round."""
    if round_number and round_number <= len(rules.featured):
        wanted = rules.featured[round_number - 1]
    elif rules.featured_categories and rng.random() < 0.5:
        wanted = rng.choice(rules.featured_categories)
    else:
        return pack
    if isinstance(wanted, Category):
        hand = dealt_to_order(partial(_hand, category=wanted, jokers=rules.jokers), rng)
    else:
        hand = wanted
    return Cards((*hand, *(card for card in pack if card not in hand)))


def fresh_hand(rules: Rules, rng: Random) -> Cards:
    return Cards(stacked(shuffled(full_deck(rules.jokers), rng), rules, None, rng)[:5])


def _hand(dealer: Dealer, category: Category, jokers: int) -> Cards:
    """With a joker in it, if the pack has one and the hand is then still of this category."""
    if category is Category.FIVE_OF_A_KIND:
        return dealer.mixed(dealer.cards(dealer.ranks(1) * 4), JOKERS[:1])
    plain = dealer.hand(category)
    if not jokers:
        return plain
    for left_out in plain:
        wild = dealer.mixed([card for card in plain if card != left_out], JOKERS[:1])
        if evaluate(wild).category is category:
            return wild
    return plain
