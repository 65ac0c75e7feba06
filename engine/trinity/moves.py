"""Moves of Trinity Poker, their text, and the legal ones of a turn."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from math import perm
from typing import NamedTuple

from engine.cards import Card, Cards, parse_cards
from engine.errors import UnreadableError
from engine.game import LegalMoves
from engine.trinity.actions import ACTIONS, CHIP_ACTIONS, OPEN, PASS, Action
from engine.trinity.rules import Rules

_PUBLISHED = {action.name: action for action in (OPEN, *ACTIONS, PASS)}
CARD_ACTIONS = tuple(_PUBLISHED)[1:]
KINDS = (*_PUBLISHED, *CHIP_ACTIONS)
"""The published kinds of move. A version's own are in its ``Rules.kinds``."""


def phase_of(kind: str) -> str:
    """Any move that is neither the opening nor about chips is a card action."""
    if kind == "open":
        return "opening"
    return "betting" if kind in CHIP_ACTIONS else "cards"


@lru_cache(maxsize=256)
def belongs_in(phase: str, kind: str) -> bool:
    return phase == phase_of(kind) or (phase == "either" and kind != "open")


class Move(NamedTuple):
    kind: str
    cards: tuple[Card, ...] = ()
    target: int | None = None
    """The seat that the action is aimed at."""
    amount: int | None = None
    """For ``bet`` and ``raise``: the player's total in this round of betting."""

    @classmethod
    def parse(cls, text: str, rules: Rules | None = None) -> "Move":
        """Without ``rules``, a version's own action is known by the seat or cards after it."""
        kind, _, rest = " ".join(str(text).lower().split()).partition(" ")
        if kind in _WAGERS:
            if found := re.fullmatch(_WAGERS[kind] + "([0-9]{1,12})", rest):
                return cls(kind, amount=int(found[1]))
            raise _incomplete(text, str(cls(kind, amount=4 if kind == "bet" else 8)))
        if kind in (*CHIP_ACTIONS, "pass") and not rest:
            return cls(kind)
        action = rules.named.get(kind, _PUBLISHED.get(kind)) if rules else _PUBLISHED.get(kind)
        seat = re.match(r"(?:seat )?([0-9]{1,12})(?: (?!of )|$)", rest)
        target, cards = (int(seat[1]), rest[seat.end() :]) if seat else (None, rest)
        if action and (action.aimed, action.chosen > 0) != (bool(seat), bool(cards)):
            raise _incomplete(text, _example(action))
        if not action and (rules or kind in KINDS or not rest):
            kinds = ", ".join(rules.kinds if rules else KINDS)
            raise UnreadableError(f"{text!r} is not a move. The moves are: {kinds}.")
        return cls(kind, parse_cards(cards), target)

    def __str__(self) -> str:
        detail = (self.target, Cards(self.cards) or None, self.amount)
        verb = "raise to" if self.kind == "raise" else self.kind
        return " ".join([verb, *(str(part) for part in detail if part is not None)])

    def __repr__(self) -> str:
        readable = self.kind in KINDS or str(self) != self.kind
        return f"Move.parse('{self}')" if readable else f"Move('{self}')"


_WAGERS = {"bet": "", "raise": "to "}


def _example(action: Action) -> str:
    cards = parse_cards("Ks Kh 7c 2d")[: action.chosen + action.many]
    return str(Move(action.name, cards, 1 if action.aimed else None))


def _incomplete(text: str, example: str) -> UnreadableError:
    return UnreadableError(f"{text!r} is not a whole move. Write it like “{example}”.")


class Spread(NamedTuple):
    """A move for each way to name some cards of the hand, in order."""

    kind: str
    target: int | None
    fewest: int
    most: int


@cache
def _order_count(held: int, fewest: int, most: int) -> int:
    return sum(perm(held, size) for size in range(fewest, most + 1))


@lru_cache(maxsize=4096)
def _order_at(held: int, size: int, place: int) -> tuple[int, ...]:
    """Orders of ``size`` cards come first, as ``permutations`` lists them, then longer ones."""
    while place >= perm(held, size):
        place, size = place - perm(held, size), size + 1
    left = list(range(held))
    order: list[int] = []
    while len(order) < size:
        first, place = divmod(place, perm(len(left) - 1, size - len(order) - 1))
        order.append(left.pop(first))
    return tuple(order)


@lru_cache(maxsize=1024)
def _wager(kind: str, amount: int) -> Move:
    return Move(kind, amount=amount)


@dataclass(slots=True, repr=False, unsafe_hash=True)
class Moves(LegalMoves[Move]):
    """The listed moves; then the spreads of ``hand``; then a ``wager`` of each of ``amounts``."""

    listed: tuple[Move, ...] = ()
    spreads: tuple[Spread, ...] = ()
    hand: tuple[Card, ...] = ()
    wager: str = ""
    amounts: range = range(0)
    order: tuple[str, ...] = KINDS
    _count: int = field(init=False)

    def __post_init__(self) -> None:
        self._count = len(self.listed) + len(self.amounts)
        for _, _, fewest, most in self.spreads:
            self._count += _order_count(len(self.hand), fewest, most)

    @property
    def kinds(self) -> tuple[str, ...]:
        offered = {each[0] for each in (*self.listed, *self.spreads)} | {self.wager}
        return tuple(kind for kind in self.order if kind in offered)

    def where(self, allowed: Callable[[Move], bool]) -> "Moves":
        """Those whose kind and target are allowed."""
        spreads = [each for each in self.spreads if allowed(Move(each.kind, target=each.target))]
        kept = replace(self, listed=tuple(filter(allowed, self.listed)), spreads=tuple(spreads))
        return kept if allowed(Move(self.wager)) else replace(kept, wager="", amounts=range(0))

    def wager_nearest(self, amount: int) -> Move:
        """The legal bet or raise that is nearest to this amount."""
        return Move(self.wager, amount=min(max(amount, self.amounts[0]), self.amounts[-1]))

    def along_with(self, chip_moves: "Moves") -> "Moves":
        """These card moves, and those of the betting too."""
        listed = self.listed + chip_moves.listed
        return replace(self, listed=listed, wager=chip_moves.wager, amounts=chip_moves.amounts)

    def __len__(self) -> int:
        return self._count

    def _move_at(self, place: int) -> Move:
        if place < len(self.listed):
            return self.listed[place]
        place, hand = place - len(self.listed), self.hand
        for kind, target, fewest, most in self.spreads:
            if place < (count := _order_count(len(hand), fewest, most)):
                cards = map(hand.__getitem__, _order_at(len(hand), fewest, place))
                return Move(kind, tuple(cards), target)
            place -= count
        return _wager(self.wager, self.amounts[place])

    def __contains__(self, move: object) -> bool:
        if isinstance(move, str):
            try:
                move = Move(move) if move in self.order else Move.parse(move)
            except UnreadableError:
                return False
        if not isinstance(move, Move):
            return False
        if move.kind == self.wager:
            return move.amount is not None and move.amount in self.amounts
        for kind, target, fewest, most in self.spreads:
            if (kind, target) == (move.kind, move.target):
                return fewest <= len(move.cards) == len(set(move.cards) & set(self.hand)) <= most
        return move in self.listed
