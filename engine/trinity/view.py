"""What one seat may know about a deal of Trinity Poker."""

from dataclasses import dataclass
from typing import NamedTuple

from engine import drawing
from engine.cards import Card, Cards
from engine.trinity.betting import Chips
from engine.trinity.moves import Moves
from engine.trinity.rules import Rules
from engine.trinity.showdown import Outcome


class Step(NamedTuple):
    """A move as the whole table saw it: how many cards moved, never which."""

    seat: int
    round: int
    kind: str
    cards: int
    target: int | None
    amount: int | None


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
    to_move: int | None
    round: int
    """0 during the openings."""
    phase: str
    """``opening``, ``cards``, ``betting`` or ``over``."""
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
    seen: tuple[Seen, ...] = ()

    @property
    def pot(self) -> int:
        return 0 if self.outcome else self.chips.pot

    @property
    def stacks(self) -> tuple[int, ...]:
        return self.outcome.stacks if self.outcome else self.chips.stacks

    def legal_moves(self) -> Moves:
        return self.moves

    def _repr_html_(self) -> str:
        lines = []
        for seat, public in enumerate(self.seats):
            shown = (
                self.bet_pile if seat == self.seat else self.outcome and self.outcome.shown[seat]
            )
            note = ", folded" if public.folded else ", locked" if public.locked else ""
            shown = shown or Cards([public.top_card] if public.top_card else [])
            pile = drawing.row(shown, public.bet_pile - len(shown))
            lines.append((f"Seat {seat}'s bet pile ({self.stacks[seat]} chips{note})", pile))
        if self.seat is not None:
            lines += [("Your hand", drawing.row(self.hand))]
            lines += [("Your discards", drawing.row(self.discard_pile))]
        lines += [("You saw", drawing.row(look.cards)) for look in self.seen]
        turn = f"Round {self.round}, {self.phase}: seat {self.to_move} to move, pot {self.pot}"
        return drawing.sheet("The deal is over" if self.outcome else turn, lines)
