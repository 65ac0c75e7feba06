"""The ladder of hands."""

from typing import NamedTuple

from engine import Category, best_five, parse_cards
from engine.cards import Cards
from engine.hands.comparison import making
from engine.liars.claims import categories
from widgets.core.panel import Panel

_EXAMPLES = (
    "7s 7h 7d 7c joker",
    "9h 8h 7h 6h 5h",
    "Qs Qh Qd Qc 4s",
    "Ks Kh Kd 3c 3h",
    "Ad Jd 8d 6d 2d",
    "10c 9d 8s 7h 6c",
    "8s 8h 8c Kd 2s",
    "Js Jd 4c 4h 9s",
    "10s 10h Ad 6c 3s",
    "Kc Jh 8d 5s 2h",
)


class Rung(NamedTuple):
    category: Category
    cards: Cards
    making: Cards


RUNGS = {
    hand.value.category: Rung(hand.value.category, hand.cards, making(hand))
    for hand in map(best_five, map(parse_cards, _EXAMPLES))
}


def rungs(jokers: int, top: Category = Category.FIVE_OF_A_KIND) -> list[Rung]:
    """Best first."""
    return [RUNGS[each] for each in reversed(categories(jokers)) if each <= top]


class Ladder(Panel):
    template = "games/ladder.html"

    def __init__(self, jokers: int, top: Category = Category.FIVE_OF_A_KIND) -> None:
        self.rungs = rungs(jokers, top)
