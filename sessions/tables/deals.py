"""One deal (or one game of Liar's Poker) as events, and its replay."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from engine import liars, trinity
from engine.cards import Cards
from sessions.store.log import Event

GameState = liars.State | trinity.State
GameRules = liars.Rules | trinity.Rules


def dealt(state: GameState) -> dict[str, Any]:
    """What must be kept of a first state to make it again."""
    if isinstance(state, liars.State):
        return {"deck": str(Cards(state.hand + state.stock)), "opener": state.holder}
    deck = [card for pile in (*state.piles.hands, state.piles.deck) for card in pile]
    stacks = [sum(pair) for pair in zip(state.chips.stacks, state.chips.staked, strict=True)]
    return {"deck": str(Cards(deck)), "stacks": stacks}


def moved(before: GameState, move: liars.Move | trinity.Move, after: GameState) -> dict[str, Any]:
    body: dict[str, Any] = {
        "seat": before.to_move,
        "round": before.round,
        "move": str(move),
        "target": move.target if isinstance(move, trinity.Move) else None,
        "legal": before.legal_moves().kinds,
    }
    if isinstance(after, liars.State) and after.last_shuffle:
        body["shuffle"] = str(after.last_shuffle)
    return body


def ended(state: GameState) -> dict[str, Any]:
    if state.outcome is None:
        raise ValueError("That deal is not over.")
    if isinstance(state, liars.State):
        return {"winners": state.outcome.winners, "scores": state.scores}
    return {"winners": state.outcome.winners, "stacks": state.outcome.stacks}


@dataclass
class Deal:
    rules: GameRules
    start: Event
    players: list[str]
    """Who is in each seat now. A latecomer can take over from a bot."""
    moves: list[Event] = field(default_factory=list)
    end: Event | None = None
    _states: list[GameState] = field(default_factory=list)

    @property
    def state(self) -> GameState:
        return self.states()[-1]

    def states(self) -> list[GameState]:
        """The first state, and the one after each move. Replayed only when asked for."""
        if not self._states:
            self._states.append(self._first_state())
        for event in self.moves[len(self._states) - 1 :]:
            state = self._states[-1]
            if isinstance(state, liars.State):
                state = state.apply(event.body["move"], shuffle=event.body.get("shuffle"))
            else:
                state = state.apply(event.body["move"])
            self._states.append(state)
        return self._states

    def steps(self) -> Iterator[tuple[GameState, Event, GameState]]:
        states = self.states()
        return zip(states, self.moves, states[1:], strict=False)

    def _first_state(self) -> GameState:
        body, players = self.start.body, len(self.players)
        if isinstance(self.rules, liars.Rules):
            return liars.start(players, self.rules, deck=body["deck"], opener=body["opener"])
        return trinity.start(players, self.rules, deck=body["deck"], stacks=body["stacks"])
