"""What one seat may know about a game of Liar's Poker."""

from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from engine import drawing
from engine.cards import Cards
from engine.liars.claims import Claim, true_claims
from engine.liars.moves import Moves
from engine.liars.rules import Rules


class Turn(NamedTuple):
    """One claim of this round, and how many cards were drawn before it."""

    seat: int
    claim: Claim
    drew: int | None
    """None for the opener, who does not draw."""


class Call(NamedTuple):
    """How a round ended."""

    caller: int
    turns: tuple[Turn, ...]
    proof: Cards | None
    """None if the claim was false: then nothing is shown."""

    @property
    def claim(self) -> Claim:
        return self.turns[-1].claim

    @property
    def claimant(self) -> int:
        return self.turns[-1].seat

    @property
    def loser(self) -> int:
        return self.claimant if self.proof is None else self.caller


class Memory(NamedTuple):
    """What a seat saw during one of its turns in this round."""

    turn: int
    discarded: Cards
    held: Cards
    """The five cards after drawing, which it then passed on."""


class Outcome(NamedTuple):
    winners: tuple[int, ...]
    scores: tuple[int, ...]


@dataclass(frozen=True)
class View:
    rules: Rules
    seat: int | None
    to_move: int | None
    phase: str
    """``claim``, ``respond``, ``draw`` or ``over``."""
    holder: int
    hand: Cards
    """The five cards if this seat holds them, else none."""
    turns: tuple[Turn, ...]
    drew: int | None
    """How many cards the holder has just drawn."""
    memories: tuple[Memory, ...]
    calls: tuple[Call, ...]
    scores: tuple[int, ...]
    stock: int
    moves: Moves
    outcome: Outcome | None

    @property
    def claim(self) -> Claim | None:
        """The claim to beat."""
        return self.turns[-1].claim if self.turns else None

    def true_raises(self) -> list[Claim]:
        """The legal claims that hold of the hand, lowest first."""
        claims = true_claims(self.hand, self.claim, self.rules.kickers)
        return list(filter(self.rules.allows, claims))

    def legal_moves(self) -> Moves:
        return self.moves

    def _repr_html_(self) -> str:
        lines = [(f"Seat {turn.seat} claims", escape(str(turn.claim))) for turn in self.turns]
        lines.append((f"Seat {self.holder} holds", drawing.row(self.hand, 5 - len(self.hand))))
        lines.append(("Points", ", ".join(map(str, self.scores))))
        status = "The game is over" if self.outcome else f"Seat {self.to_move} to {self.phase}"
        return drawing.sheet(status, lines)
