"""Which cards make a hand, and what its jokers stand for."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine import drawing
from engine.cards import SUITS, Card, Cards, as_cards, card_of
from engine.hands.lookup import evaluate
from engine.hands.values import SUITED, HandValue, slots
from engine.words import capital


class BestFive(NamedTuple):
    value: HandValue
    cards: Cards
    """The cards that count, most important first."""
    stands_for: tuple[Card, ...]
    """Beside each of those, the card it plays as: itself, unless it is a joker."""

    def _repr_html_(self) -> str:
        lines = [("Cards", drawing.row(self.cards))]
        if self.cards != self.stands_for:
            lines.append(("Played as", drawing.row(self.stands_for)))
        return drawing.sheet(capital(str(self.value)), lines)


def fill(wanted: Sequence[int], cards: Iterable[Card], suit: int | None = None) -> Cards | None:
    """A different card for each wanted rank, a joker only where no natural card fits."""
    spare = [card for card in cards if suit is None or card.suit in (suit, None)]
    chosen = []
    for rank in wanted:
        natural = [card for card in spare if card.rank == rank]
        fits = natural or [card for card in spare if card.is_joker]
        if not fits:
            return None
        spare.remove(fits[0])
        chosen.append(fits[0])
    return Cards(chosen)


def best_five(cards: str | Iterable[Card]) -> BestFive:
    """The five cards that give a hand its value (all of them, if it has fewer)."""
    hand = as_cards(cards)
    value = evaluate(hand)
    wanted = slots(*value)
    suits: Iterable[int | None] = SUITS if value.category in SUITED else [None]
    chosen, suit = next(
        (found, suit) for suit in suits if (found := fill(wanted, hand, suit)) is not None
    )
    played = list(chosen)
    for place, card in enumerate(chosen):
        if card.is_joker:
            options = [card_of(wanted[place], s) for s in reversed(SUITS) if suit in (s, None)]
            played[place] = next((c for c in options if c not in played), options[0])
    return BestFive(value, chosen, tuple(played))
