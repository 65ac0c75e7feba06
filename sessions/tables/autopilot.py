"""Moves for bots and for players who run out of time.

Every kernel at a table runs one of these. The log accepts the first move and refuses the rest.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from engine import IllegalMoveError, liars
from sessions.store.log import StaleError
from sessions.tables.table import BOTS, USUAL_BOT, Table

PACE_SECONDS = 0.8
"""A bot waits this long, so that people can follow its moves."""
_PACES_AFTER_A_CALL = 4

SlowWork = Callable[[], Callable[[], None]]
"""Slow work that touches nothing shared, and returns the quick step that saves its result."""


class Autopilot:
    def __init__(self, table: Table, pace: float = PACE_SECONDS) -> None:
        self.table, self.pace = table, pace
        self._rng = Random()
        self._watching_since = table.log.now()

    def due(self, rank: int = 0) -> SlowWork | None:
        """The move that is due, if any. Higher ranks wait longer, so one kernel does the work."""
        table, player = self.table, self.table.to_move
        if player is None or table.deal is None or table.paused_at is not None:
            return None
        state, bot = table.deal.state, table.bot_for(player)
        if bot:
            just_called = isinstance(state, liars.State) and state.calls and not state.turns
            wait = self.pace * (_PACES_AFTER_A_CALL if just_called else 1)
        elif table.turn_seconds:
            wait = table.turn_seconds
        else:
            return None
        # Time during which nobody was watching, such as a restart, costs nobody their turn.
        waited = min(table.waited(), table.log.now() - self._watching_since)
        if waited < wait + min(rank, 3) * self.pace:
            return None
        view, turn = state.view(state.to_move), table.turn
        think = BOTS[table.game][bot or USUAL_BOT[table.game]]
        by = "bot" if bot else "timeout"
        return lambda: partial(self._play, player, str(think(view, self._rng)), turn, by)

    def _play(self, player: str, move: str, turn: int, by: str) -> None:
        with suppress(StaleError, IllegalMoveError):  # someone moved or paused first
            self.table.play(player, move, turn, by)
