"""Moves for bots and for players who run out of time.

Every kernel at a table runs one of these. The log accepts the first move and refuses the rest.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from engine import IllegalMoveError
from sessions.store.log import StaleError
from sessions.tables.table import Table

PACE_SECONDS = 0.8
"""A bot waits this long, so that people can follow its moves."""

SlowWork = Callable[[], Callable[[], None]]
"""Slow work that touches nothing shared, and returns the quick step that saves its result."""


def at_once(save: Callable[[], None]) -> SlowWork:
    """Work with no slow part."""
    return lambda: save


class Autopilot:
    def __init__(self, table: Table, script: Callable[[Any], object] | None = None) -> None:
        """A ``script`` moves in place of the bots. Unlike them, it is given the whole state."""
        self.table, self._script = table, script
        self._rng = Random()
        self._watched, self._looked_at = 0.0, table.log.now()
        self._waiting_for = table.turn, table.turn_seconds

    def due(self, rank: int = 0) -> SlowWork | None:
        """The move that is due, if any. Higher ranks wait longer, so one kernel does the work."""
        table, waited = self.table, self.watched()
        player = table.to_move
        if player is None or table.deal is None or table.paused_at is not None:
            return None
        state, bot = table.deal.state, table.bot_for(player)
        wait = PACE_SECONDS * table.game.beats_before(state) if bot else table.turn_seconds
        if wait is None or waited < wait + min(rank, 3) * PACE_SECONDS:
            return None
        view, turn = state.view(state.to_move), table.turn
        think = table.game.bots[bot or table.game.usual_bot]

        def choose_move() -> Callable[[], None]:
            move = str(self._script(state) if self._script else think(view, self._rng))
            return partial(self._play, player, move, turn, "bot" if bot else "timeout")

        return choose_move

    def watched(self) -> float:
        """For how many seconds this autopilot has seen the present turn go on.

        It counts for itself, so that a restart costs nobody their turn, and a clock that is set
        back stalls nothing.
        """
        table, now = self.table, self.table.log.now()
        step = max(0.0, now - self._looked_at)
        self._looked_at = now
        if self._waiting_for != (waiting_for := (table.turn, table.turn_seconds)):
            self._waiting_for, self._watched = waiting_for, min(step, table.timed())
        elif table.paused_at is None:
            clock_agrees = now >= table.turn_began and table.timed() >= self._watched
            self._watched += min(step, table.timed() - self._watched) if clock_agrees else step
        return self._watched

    def _play(self, player: str, move: str, turn: int, by: str) -> None:
        with suppress(StaleError, IllegalMoveError):  # someone moved or paused first
            self.table.play(player, move, turn, by)
