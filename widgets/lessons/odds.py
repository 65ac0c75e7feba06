"""The exact chance of any claim: of a fresh hand, or after a draw."""

from fractions import Fraction
from math import comb
from random import Random

from engine import Card, liars, parse_cards
from engine.cards import full_deck
from engine.languages import _
from engine.liars.rules import MOST_DISCARDS
from widgets.core.panel import Panel
from widgets.games.claim_builder import ClaimBuilder

_DECK = full_deck(jokers=2)


class Odds(Panel):
    template = "lessons/odds.html"

    def __init__(self, draw: bool) -> None:
        self.claim = liars.Claim.parse("three 9s" if draw else "a pair")
        self.hand = list(parse_cards("9s 9h Kd 5c 2d" if draw else ""))
        self.thrown = self.hand[2:]
        self.builder: ClaimBuilder | None = None

    @property
    def possible(self) -> int:
        return comb(len(_DECK) - len(self.hand), len(self.thrown) if self.hand else 5)

    @property
    def value(self) -> Fraction:
        kept = [card for card in self.hand if card not in self.thrown]
        return liars.chance(self.claim, kept, self.thrown)

    @property
    def caption(self) -> str:
        return f"{self.claim}, {float(self.value):.1%}"

    @property
    def ways(self) -> int:
        return int(self.value * self.possible)

    def change_claim(self) -> None:
        self.builder = ClaimBuilder(liars.start(2, opener=0).view(0), self._use)

    def _use(self, claim: liars.Claim) -> None:
        self.claim, self.builder = claim, None

    def toggle(self, card: Card) -> str | None:
        if card in self.thrown:
            self.thrown.remove(card)
        elif len(self.thrown) < MOST_DISCARDS:
            self.thrown.append(card)
        else:
            return _("A player may swap four cards at most.")
        return None

    def deal(self) -> None:
        self.hand, self.thrown = Random().sample(_DECK, 5), []
