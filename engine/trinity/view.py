"""What one seat may know about a deal of Trinity Poker."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from engine import drawing
from engine.cards import Card, Cards
from engine.trinity.betting import Chips
from engine.trinity.moves import Moves
from engine.trinity.rules import Rules
from engine.trinity.schedule import WITH_CARDS, Turn
from engine.trinity.showdown import Outcome


class Step(NamedTuple):
    """A move as the whole table saw it: how many cards moved, never which."""

    seat: int
    round: int
    kind: str
    cards: int
    target: int | None
    amount: int | None


def used_up(rules: Rules, history: Sequence[Step], seat: int) -> list[str]:
    """The actions that a seat has taken as often as the rules allow."""
    return rules.used_up([s.kind for s in history if s.seat == seat])


step_of = lru_cache(maxsize=4096)(Step)
"""Deals repeat the same few steps, and finding one is quicker than making it."""


class Seen(NamedTuple):
    """What an action showed to the player who took it."""

    step: int
    """Its place in the history."""
    seat: int
    cards: Cards


class SeatView(NamedTuple):
    """What is public about a seat. The first three are numbers of cards."""

    hand: int
    bet_pile: int
    discard_pile: int
    open_discards: Cards
    locked: bool
    folded: bool
    top_card: Card | None = None
    """Of the bet pile, where the rules turn it face up."""


@dataclass(frozen=True, slots=True)
class View:
    rules: Rules
    seat: int | None
    turn: Turn
    hand: Cards
    bet_pile: Cards
    """Bottom card first, as is the discard pile."""
    discard_pile: Cards
    seats: tuple[SeatView, ...]
    chips: Chips
    deck: int
    history: tuple[Step, ...]
    moves: Moves
    outcome: Outcome | None
    seen: tuple[Seen, ...]
    table: Cards
    """The shared cards, which count in every bet pile."""

    @property
    def to_move(self) -> int | None:
        return self.turn.seat

    @property
    def round(self) -> int:
        """0 during the openings."""
        return self.turn.round

    @property
    def phase(self) -> str:
        """``opening``, ``cards``, ``betting``, ``either`` or ``over``."""
        return self.turn.phase

    def later_card_turns(self, seat: int | None = None) -> int:
        """How many turns for a card action a seat, or this one, has after the present move."""
        seat = (self.seat or 0) if seat is None else seat
        is_acting = seat == self.to_move and self.phase in WITH_CARDS
        return self.turn.card_turns_left(seat) - is_acting

    def uses_left(self, kind: str, seat: int | None = None) -> int | None:
        """For a seat, or this one. None if the action has no limit."""
        seat = self.seat if seat is None else seat
        if kind not in self.rules.limits:
            return None
        return self.rules.limits[kind] - sum((s.seat, s.kind) == (seat, kind) for s in self.history)

    @property
    def pot(self) -> int:
        return 0 if self.outcome else self.chips.pot

    @property
    def stacks(self) -> tuple[int, ...]:
        return self.outcome.stacks if self.outcome else self.chips.stacks

    def legal_moves(self) -> Moves:
        return self.moves

    def _bet_pile_line(self, seat: int) -> tuple[str, str]:
        """A caption, and the pile with those cards face up that this seat may see."""
        public = self.seats[seat]
        notes = [f"{self.stacks[seat]} chips"] if self.rules.has_betting else []
        if public.folded:
            notes.append("folded")
        elif public.locked:
            notes.append("locked")
        caption = f"Seat {seat}'s bet pile" + (f" ({', '.join(notes)})" if notes else "")
        if seat == self.seat:
            face_up = self.bet_pile
        elif self.outcome and (shown_down := self.outcome.shown[seat]):
            face_up = shown_down
        else:
            face_up = Cards([public.top_card] if public.top_card else [])
        return caption, drawing.row(face_up, public.bet_pile - len(face_up))

    def _repr_html_(self) -> str:
        lines = [self._bet_pile_line(seat) for seat in range(len(self.seats))]
        if self.table:
            lines += [("The table", drawing.row(self.table))]
        if self.seat is not None:
            lines += [("Your hand", drawing.row(self.hand))]
            lines += [("Your discards", drawing.row(self.discard_pile))]
        lines += [("You saw", drawing.row(look.cards)) for look in self.seen]
        pot = f", pot {self.pot}" if self.rules.has_betting else ""
        turn = f"Round {self.round}, {self.phase}: seat {self.to_move} to move{pot}"
        return drawing.sheet("The deal is over" if self.outcome else turn, lines)
