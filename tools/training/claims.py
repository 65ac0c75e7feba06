"""Liar's Poker: what each hand is worth to whoever takes it, under a claim that names it all.

Claims only rise, so the hands are solved from the highest down, each against the bot's own play
of those above it.
"""

from collections import defaultdict
from random import Random
from statistics import fmean
from typing import Any

import numpy as np

from engine.cards import JOKERS, Card, full_deck
from engine.hands.counting import Pattern, patterns
from engine.hands.lookup import evaluate
from engine.hands.values import Category
from engine.liars.bots.turn import STEPS, Hand, Turn, places_of
from engine.liars.rules import STANDARD_RULES


def learn(lowest: Category = Category.HIGH_CARD) -> dict[str, Any]:
    rules, rng = STANDARD_RULES, Random(1)
    places, claims = places_of(rules), rules.claims
    alike: defaultdict[tuple[int, int], list[Pattern]] = defaultdict(list)
    for jokers in range(len(JOKERS) + 1):
        for pattern in patterns(jokers):
            if pattern.value.category >= lowest:
                alike[places[pattern.value], jokers].append(pattern)
    worths = [[0.0] * len(claims) for _ in range(len(JOKERS) + 1)]
    for place, jokers in sorted(alike, reverse=True):
        found = []
        for pattern in alike[place, jokers]:
            hand = _dealt(pattern, rng)
            unseen = [card for card in full_deck(rules.jokers) if card not in hand]
            found.append(Turn(rules, hand, claims[place], unseen, rng, worths).best().worth)
        worths[jokers][place] = fmean(found)
    return {
        f"{jokers} jokers": "".join(
            np.base_repr(min(int(w * STEPS), STEPS - 1), STEPS) for w in row
        )
        for jokers, row in enumerate(worths)
    }


def _dealt(pattern: Pattern, rng: Random) -> Hand:
    while True:
        suits = [0 if pattern.one_suit else rng.randrange(4) for _ in pattern.ranks]
        cards = {Card(4 * (r - 2) + suit) for r, suit in zip(pattern.ranks, suits, strict=True)}
        hand = (*sorted(cards), *JOKERS[: 5 - len(pattern.ranks)])
        if len(hand) == 5 and evaluate(hand) == pattern.value:
            return hand
