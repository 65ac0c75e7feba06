"""Cards, hand values, Liar's Poker and Trinity Poker. Pure: no files, clock or widgets."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from engine.cards import Card, full_deck, parse_cards
from engine.errors import IllegalMoveError, UnreadableError
from engine.hands.batch import evaluate_many
from engine.hands.best import best_five
from engine.hands.comparison import compare
from engine.hands.counting import frequencies
from engine.hands.lookup import evaluate
from engine.hands.values import Category, HandValue

if TYPE_CHECKING:
    from engine import liars, trinity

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
    "full_deck",
    "liars",
    "parse_cards",
    "trinity",
]


if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> ModuleType:
        """Each game loads when it is first named, which keeps ``import engine`` quick."""
        if name not in ("liars", "trinity"):
            raise AttributeError(f"module 'engine' has no attribute {name!r}")
        return import_module(f"engine.{name}")
