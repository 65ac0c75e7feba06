"""The options of Liar's Poker."""

from dataclasses import dataclass

from engine.errors import require_whole

MAX_PLAYERS = 8
MOST_DISCARDS = 4


@dataclass(frozen=True, kw_only=True)
class Rules:
    points: int = 5
    """The game ends when someone has this many."""
    jokers: int = 2

    def __post_init__(self) -> None:
        require_whole("points", self.points, 1)
        require_whole("jokers", self.jokers, 0, 2)
