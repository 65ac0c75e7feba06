"""The games that the kit can play."""

from typing import Any

from engine import liars, trinity
from engine.game import Game
from engine.liars.game import Liars
from engine.trinity.game import Trinity

AnyGame = Game[Any, Any]
GameRules = liars.Rules | trinity.Rules
GameState = liars.State | trinity.State

LIARS, TRINITY = Liars(), Trinity()
GAMES: dict[str, AnyGame] = {game.name: game for game in (LIARS, TRINITY)}


def game_of(rules: GameRules) -> AnyGame:
    for game in GAMES.values():
        if isinstance(rules, game.rules):
            return game
    raise ValueError(f"rules must be a trinity.Rules or a liars.Rules, not {rules!r}.")
