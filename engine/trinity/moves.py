"""Moves of Trinity Poker, their text, and the legal ones of a turn."""

import re
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from engine.cards import Card, Cards, parse_cards
from engine.errors import UnreadableError
from engine.game import LegalMoves

CARD_ACTIONS = ("swap", "add", "recover", "remove", "pass")
CHIP_ACTIONS = ("check", "bet", "call", "raise", "fold")
KINDS = ("open", *CARD_ACTIONS, *CHIP_ACTIONS)


def phase_of(kind: str) -> str:
    """Any move that is neither the opening nor about chips is a card action."""
    return "opening" if kind == "open" else "betting" if kind in CHIP_ACTIONS else "cards"


_EXAMPLES = {
    "open": "open Ks Kh",
    "swap": "swap 7c",
    "add": "add Qs Qh",
    "recover": "recover 1",
    "remove": "remove 1",
    "bet": "bet 4",
    "raise": "raise to 8",
}


class Move(NamedTuple):
    kind: str
    cards: tuple[Card, ...] = ()
    target: int | None = None
    """The seat that ``recover`` or ``remove`` acts on."""
    amount: int | None = None
    """For ``bet`` and ``raise``: the player's total in this round of betting."""

    @classmethod
    def parse(cls, text: str) -> "Move":
        kind, _, rest = " ".join(str(text).lower().split()).partition(" ")
        number = re.fullmatch(r"(?:(to|seat) )?([0-9]{1,12})", rest)
        if kind in ("open", "swap", "add") and rest:
            return cls(kind, parse_cards(rest))
        if kind in ("recover", "remove") and number and number[1] != "to":
            return cls(kind, target=int(number[2]))
        if number and (kind, number[1]) in (("bet", None), ("raise", "to")):
            return cls(kind, amount=int(number[2]))
        if kind in _EXAMPLES:
            raise UnreadableError(
                f"{text!r} is not a whole move. Write it like “{_EXAMPLES[kind]}”."
            )
        if kind in KINDS and not rest:
            return cls(kind)
        raise UnreadableError(f"{text!r} is not a move. The moves are: {', '.join(KINDS)}.")

    def __str__(self) -> str:
        detail = (Cards(self.cards) or None, self.target, self.amount)
        verb = "raise to" if self.kind == "raise" else self.kind
        return " ".join([verb, *(str(part) for part in detail if part is not None)])

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


# For a hand of each size, every way to name one or more of its cards in order.
_ORDERS = [
    [order for size in range(1, held + 1) for order in permutations(range(held), size)]
    for held in range(6)
]


@dataclass(slots=True, repr=False, unsafe_hash=True)
class Moves(LegalMoves[Move]):
    """The listed moves, then one more kind for each order of ``hand`` or each of ``amounts``."""

    listed: tuple[Move, ...] = ()
    kind: str = ""
    hand: tuple[Card, ...] = ()
    amounts: range = range(0)

    @property
    def kinds(self) -> tuple[str, ...]:
        offered = {move.kind for move in self.listed}
        if self.hand or self.amounts:
            offered.add(self.kind)
        return tuple(kind for kind in KINDS if kind in offered)

    def __len__(self) -> int:
        return len(self.listed) + len(self.amounts or _ORDERS[len(self.hand)])

    def _move_at(self, place: int) -> Move:
        if place < len(self.listed):
            return self.listed[place]
        place -= len(self.listed)
        if hand := self.hand:
            return Move(self.kind, tuple([hand[at] for at in _ORDERS[len(hand)][place]]))
        return Move(self.kind, (), None, self.amounts[place])

    def __contains__(self, move: object) -> bool:
        try:
            move = Move.parse(move) if isinstance(move, str) else move
        except UnreadableError:
            return False
        if not isinstance(move, Move) or move.kind != self.kind:
            return move in self.listed
        if self.hand:
            return 0 < len(move.cards) == len(set(move.cards) & set(self.hand))
        return move.amount is not None and move.amount in self.amounts
