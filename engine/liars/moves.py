"""Moves of Liar's Poker, their text, and the legal ones of a turn."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.cards import Card, Cards, parse_cards
from engine.errors import UnreadableError
from engine.game import LegalMoves
from engine.liars.claims import Claim
from engine.liars.rules import STANDARD_RULES, Rules


class Move(NamedTuple):
    kind: str
    """``claim``, ``accept``, ``liar`` or ``discard``."""
    claim: Claim | None = None
    cards: tuple[Card, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Move":
        words = text.lower().strip(" !").split(maxsplit=1) if isinstance(text, str) else []
        match words:
            case ["claim", claim]:
                return cls("claim", Claim.parse(claim))
            case ["accept" | "liar" as kind]:
                return cls(kind)
            case ["discard", *cards]:
                return cls("discard", cards=parse_cards(" ".join(cards)))
        raise UnreadableError(
            f"{text!r} is not a move. Try “claim a pair”, “accept”, “liar” or “discard 7c 2d”."
        )

    def __str__(self) -> str:
        return f"{self.kind} {self.claim or Cards(self.cards)}".strip()

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


@dataclass(frozen=True, slots=True, repr=False)
class Moves(LegalMoves[Move]):
    """Either the listed moves, or a run of places in the rules' list of claims."""

    listed: tuple[Move, ...] = ()
    claims: range = range(0)
    rules: Rules = STANDARD_RULES

    @property
    def kinds(self) -> tuple[str, ...]:
        return ("claim",) if self.claims else tuple(dict.fromkeys(m.kind for m in self.listed))

    def __len__(self) -> int:
        return len(self.claims or self.listed)

    def _move_at(self, place: int) -> Move:
        if self.claims:
            return Move("claim", self.rules.claims[self.claims[place]])
        return self.listed[place]

    def __contains__(self, move: object) -> bool:
        try:
            move = Move.parse(move) if isinstance(move, str) else move
        except UnreadableError:
            return False
        if not isinstance(move, Move):
            return False
        if self.claims and move.claim:
            return self[0] <= move <= self[-1] and self.rules.allows(move.claim)
        return _alike(move) in map(_alike, self.listed)


def _alike(move: Move) -> tuple[str, list[str]]:
    """Neither the order of discards nor which joker it is makes another move."""
    return move.kind, sorted(card.name for card in move.cards)
