"""Pick any five cards and see what they make."""

from collections.abc import Iterable
from random import Random

from engine import Card, best_five, frequencies
from engine.cards import Cards, as_cards, full_deck
from engine.hands.comparison import making
from engine.languages import _
from engine.words import SUIT_NAMES
from widgets.core.panel import Panel


class Picker(Panel):
    template = "lessons/picker.html"

    def __init__(self, jokers: int) -> None:
        self.deck = full_deck(jokers)
        self.suits = {suit: _(SUIT_NAMES[suit]).capitalize() for suit in (3, 2, 1, 0)}
        self.suit = 3
        self._hold(list(self.deck[52:53]))

    def _hold(self, cards: list[Card]) -> None:
        self.chosen, self.best = cards, best_five(cards)
        self.making = making(self.best)

    @property
    def value(self) -> Cards:
        return Cards(self.chosen)

    @value.setter
    def value(self, given: str | Iterable[Card]) -> None:
        cards = as_cards(given)
        if len(cards) > 5:
            raise ValueError(f"A hand holds five cards at most, not {len(cards)}.")
        jokers = sum(card.is_joker for card in cards)
        if jokers > len(self.deck[52:]):
            raise ValueError(f"This picker has too few jokers: use hand_picker(jokers={jokers}).")
        self._hold([card if card in self.deck else self.deck[52] for card in cards])

    @property
    def caption(self) -> str:
        return f"{self.value}, {self.best.value.headline}" if self.chosen else "no cards"

    @property
    def on_offer(self) -> list[Card]:
        return [card for card in self.deck if card.suit in (self.suit, None)]

    @property
    def one_in(self) -> int:
        counts = frequencies(jokers=len(self.deck[52:]))
        return round(sum(counts.values()) / counts[self.best.value.category])

    def show_suit(self, suit: int) -> None:
        self.suit = suit

    def toggle(self, card: Card) -> str | None:
        if card in self.chosen:
            self._hold([each for each in self.chosen if each != card])
        elif len(self.chosen) < 5:
            self._hold([*self.chosen, card])
        else:
            return _("That is five already. Tap one of them to put it back.")
        return None

    def deal(self) -> None:
        jokers = list(self.deck[52:53])
        self._hold([*jokers, *Random().sample(self.deck[:52], 5 - len(jokers))])

    def clear(self) -> None:
        self._hold([])
