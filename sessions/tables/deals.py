"""One deal (or one game of Liar's Poker) as events, and its replay."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.games import GameRules, GameState, game_of
from sessions.store.log import Event


@dataclass
class Deal:
    rules: GameRules
    start: Event
    players: list[str]
    """Who is in each seat now. A latecomer can take over from a bot."""
    version: str | None = None
    """The name of its rules, if they have one."""
    moves: list[Event] = field(default_factory=list)
    end: Event | None = None
    _states: list[GameState] = field(default_factory=list)

    @property
    def state(self) -> GameState:
        return self.states()[-1]

    def states(self) -> list[GameState]:
        """The first state, and the one after each move. Replayed only when asked for."""
        game = game_of(self.rules)
        if not self._states:
            self._states.append(game.restore(len(self.players), self.rules, self.start.body))
        for event in self.moves[len(self._states) - 1 :]:
            self._states.append(game.replay(self._states[-1], event.body))
        return self._states

    def steps(self) -> Iterator[tuple[GameState, Event, GameState]]:
        states = self.states()
        return zip(states, self.moves, states[1:], strict=False)
