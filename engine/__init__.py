"""Cards, hand values, Liar's Poker and Trinity Poker. Pure: no files, clock or widgets."""

from engine import liars, trinity
from engine.cards import Card, parse_cards
from engine.errors import IllegalMoveError, UnreadableError
from engine.hands.batch import evaluate_many
from engine.hands.best import best_five
from engine.hands.comparison import compare
from engine.hands.counting import frequencies
from engine.hands.lookup import evaluate
from engine.hands.values import Category, HandValue

__all__ = [
    "Card",
    "Category",
    "HandValue",
    "IllegalMoveError",
    "UnreadableError",
    "best_five",
    "compare",
    "evaluate",
    "evaluate_many",
    "frequencies",
    "liars",
    "parse_cards",
    "trinity",
]
