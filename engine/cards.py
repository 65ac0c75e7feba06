"""Cards, and reading them as people type them."""

import re
from collections.abc import Iterable, Sequence
from random import Random
from typing import Self

from engine import drawing
from engine.errors import IllegalMoveError, UnreadableError, require_whole
from engine.words import RANK_WORDS, SUIT_NAMES, rank_index

ACE = 14
RANKS = range(2, ACE + 1)
SUITS = range(4)
FIRST_JOKER = 52
JOKER_RANK = 15


class Card(int):
    """One of 54 cards: ``4 * (rank - 2) + suit``, then the jokers. Built from that or its text."""

    __slots__ = ()

    def __new__(cls, card: int | str) -> Self:
        if isinstance(card, str):
            found = parse_cards(card)
            if len(found) != 1:
                raise UnreadableError(f"{card!r} is not one card.")
            card = found[0]
        if card not in range(54):
            raise UnreadableError(f"Cards are numbered from 0 to 53, so {card!r} is not one.")
        return super().__new__(cls, card)

    @property
    def is_joker(self) -> bool:
        return self >= FIRST_JOKER

    @property
    def rank(self) -> int:
        """2 to 14 (the ace); 15 for a joker."""
        return self // 4 + 2

    @property
    def suit(self) -> int | None:
        """0 to 3 for clubs, diamonds, hearts and spades; None for a joker."""
        return None if self >= FIRST_JOKER else self % 4

    @property
    def name(self) -> str:
        if self.is_joker:
            return "joker"
        return f"{RANK_WORDS[self.rank].bare} of {SUIT_NAMES[self % 4]}"

    def __bool__(self) -> bool:
        return True  # the 2 of clubs is number 0, and still a card

    def __str__(self) -> str:
        if self.is_joker:
            return "joker" if self == FIRST_JOKER else "joker2"
        return rank_index(self.rank) + "cdhs"[self % 4]

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def _repr_html_(self) -> str:
        return drawing.face(self)


class Cards(tuple[Card, ...]):
    """A tuple of cards that prints and draws itself."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"parse_cards('{self}')"

    def _repr_html_(self) -> str:
        return drawing.row(self)


_ALL = tuple(Card(number) for number in range(54))
JOKERS = _ALL[FIRST_JOKER:]


def card_of(rank: int, suit: int) -> Card:
    return _ALL[4 * (rank - 2) + suit]


def full_deck(jokers: int = 0) -> Cards:
    require_whole("jokers", jokers, 0, 2)
    return Cards(_ALL[: FIRST_JOKER + jokers])


def shuffled(cards: Iterable[Card], rng: Random) -> Cards:
    order = list(cards)
    rng.shuffle(order)
    return Cards(order)


_RANK_OF = {"t": 10} | {
    spelling.lower(): rank
    for rank in RANKS
    for spelling in (rank_index(rank), RANK_WORDS[rank].bare)
}
_SUIT_OF = {
    spelling: suit
    for suit, marks in enumerate(("c♣♧", "d♦♢", "h♥♡", "s♠♤"))
    for spelling in (*marks, SUIT_NAMES[suit])
}
_CARD = re.compile(
    r"(?P<joker>joker(?:2\b)?|🃏)"
    r"|(?P<rank>10|[2-9]|jack|queen|king|ace|[tjqka])"
    r"(?:-of-)?(?P<suit>clubs|diamonds|hearts|spades|[cdhs♣♧♦♢♥♡♠♤])"
)


def parse_cards(text: str) -> Cards:
    """Read cards such as ``"As 10h, t♦ joker"``. An unknown or repeated card is an error."""
    if not isinstance(text, str):
        raise UnreadableError(f"Cards are read from text such as 'As 10h', not from {text!r}.")
    # Phones add an invisible selector after a suit symbol to make it an emoji.
    plain = " ".join(re.sub("[,;\ufe0e\ufe0f]", " ", text.lower()).split())
    cards: list[Card] = []
    for word in plain.replace(" of ", "-of-").split():
        if _CARD.sub("", word):
            raise UnreadableError(
                f"{word.replace('-of-', ' of ')!r} is not a card. Give a rank (2 to 10, J, Q, K "
                "or A) and a suit (c, d, h or s), like 10h or Qs, or write joker."
            )
        for found in _CARD.finditer(word):
            if found["joker"]:
                second = found["joker"] == "joker2" or JOKERS[0] in cards
                cards.append(JOKERS[second])
            else:
                cards.append(card_of(_RANK_OF[found["rank"]], _SUIT_OF[found["suit"]]))
    return _distinct(cards)


def as_cards(cards: str | Iterable[int | str]) -> Cards:
    """Checked cards from text, or from any run of cards, their numbers or their texts."""
    if isinstance(cards, str):
        return parse_cards(cards)
    return _distinct([card if isinstance(card, Card) else Card(card) for card in cards])


def _distinct(cards: list[Card]) -> Cards:
    if len(set(cards)) < len(cards):
        if sum(card.is_joker for card in cards) > len(JOKERS):
            raise UnreadableError("A deck has only two jokers.")
        for place, card in enumerate(cards):
            if card in cards[:place] and not card.is_joker:
                raise UnreadableError(f"The {card.name} is there twice.")
        # Jokers read one at a time are both the first; they are alike, so tell them apart.
        spare = list(JOKERS)
        return _distinct([spare.pop(0) if card.is_joker else card for card in cards])
    return Cards(cards)


def take(hand: Sequence[Card], wanted: Iterable[Card]) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """Split a hand into the wanted cards, in the order named, and the rest."""
    taken, rest = [], list(hand)
    for card in wanted:
        if card not in rest:
            other_joker = next((held for held in rest if held.is_joker and card.is_joker), None)
            if other_joker is None:
                raise IllegalMoveError(f"The {card.name} is not in your hand.")
            card = other_joker
        rest.remove(card)
        taken.append(card)
    return tuple(taken), tuple(rest)
