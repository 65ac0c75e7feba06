"""The options of Liar's Poker."""

from dataclasses import dataclass

from engine.errors import require_whole
from engine.options import RuleSet, Whole, option

MAX_PLAYERS = 8
MOST_DISCARDS = 4


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(RuleSet):
    points: int = option(5, Whole("Points that end the game", low=1, tries=(1, 2, 3, 5, 7)))
    jokers: int = option(2, Whole("Jokers", low=0, high=2, tries=(0, 1, 2)))

    @property
    def most_players(self) -> int:
        return MAX_PLAYERS

    def require_playable(self, players: int) -> None:
        require_whole("The number of players", players, 2, MAX_PLAYERS)
