"""Whose turn it is. The engine, the bots, the recorder and the frames all ask here.

A deal is a row of stages: the openings, then each phase of each round. The schedule knows no cards
or chips, so it gives every seat its turns, and whoever follows it skips those with nothing to do.

>>> turn = Schedule(("either",), rounds=1, rotate_lead=False, players=3).stage(1)
>>> answer = after(turn, seat=0, wagered=True)
>>> answer.phase, answer.waiting
('betting', (1, 2))
>>> next_phase(answer).phase, next_phase(answer).waiting
('either', (1, 2))
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

PHASES = ("cards", "betting", "either")
WITH_CARDS = ("cards", "either")
WITH_BETS = ("betting", "either")


class Schedule(NamedTuple):
    phases: tuple[str, ...]
    rounds: int
    rotate_lead: bool
    players: int

    @property
    def last_stage(self) -> int:
        return self.rounds * len(self.phases)

    def stage(self, number: int) -> "Turn":
        """The first turn of a stage."""
        return _first_turn(self, number)


class Turn(NamedTuple):
    schedule: Schedule
    stage: int
    round: int
    """0 during the openings."""
    phase: str
    """``opening``, one of ``PHASES``, or ``over``. A bet is always answered in ``betting``."""
    waiting: tuple[int, ...]
    """The seats still to have a turn in this phase, the one to move first."""
    interrupted: tuple[int, ...] = ()
    """The seats whose turn of ``either`` comes once a bet has been answered."""
    clears_bets: bool = False
    """Whether any betting before this turn is done with."""

    @property
    def seat(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    @property
    def order(self) -> tuple[int, ...]:
        """Every seat, in the order in which this stage began."""
        return self.schedule.stage(self.stage).waiting

    def ended(self) -> "Turn":
        """The deal stops here, because all but one have folded."""
        return Turn(self.schedule, self.stage, self.round, "over", ())

    def stages_left(self, phases: tuple[str, ...]) -> int:
        """How many stages of these phases come after this one."""
        if self.phase == "over":
            return 0
        counts = [phase in phases for phase in self.schedule.phases]
        rounds_done, place = divmod(self.stage, len(counts))
        return (self.schedule.rounds - rounds_done) * sum(counts) - sum(counts[:place])

    def card_turns_left(self, seat: int) -> int:
        """How many card actions a seat may yet take, counting this turn's."""
        return self._still_to_act().count(seat) + self.stages_left(WITH_CARDS)

    def card_turns(self) -> Iterator[int]:
        """The seat of each turn for a card action, from this turn to the showdown."""
        yield from self._still_to_act()
        for number in range(self.stage + 1, self.schedule.last_stage + 1):
            if (turn := self.schedule.stage(number)).phase in WITH_CARDS:
                yield from turn.waiting

    def _still_to_act(self) -> tuple[int, ...]:
        return self.waiting if self.phase in WITH_CARDS else self.interrupted


@lru_cache(maxsize=1024)  # the searcher asks for each stage in every deal that it imagines
def _first_turn(schedule: Schedule, stage: int) -> Turn:
    if stage == 0:
        return Turn(schedule, 0, 0, "opening", turn_order(schedule.players, 0))
    if stage > schedule.last_stage:
        return Turn(schedule, stage, schedule.rounds, "over", ())
    rounds_done, place = divmod(stage - 1, len(schedule.phases))
    order = turn_order(schedule.players, rounds_done if schedule.rotate_lead else 0)
    return Turn(schedule, stage, rounds_done + 1, schedule.phases[place], order, clears_bets=True)


@lru_cache(maxsize=1 << 13)  # asked at every move, of the same few turns
def after(turn: Turn, seat: int, wagered: bool = False) -> Turn:
    """The next turn, once a seat has moved or been skipped. At a real table, any seat may move.

    Everyone else must answer a bet or a raise at once. Answering uses up no turn of ``either``.
    """
    rest = tuple(other for other in turn.waiting if other != seat)
    if wagered:
        return turn._replace(
            phase="betting",
            waiting=turn_order(turn.schedule.players, seat)[1:],
            interrupted=rest if turn.phase == "either" else turn.interrupted,
            clears_bets=False,
        )
    return turn._replace(waiting=rest, clears_bets=False) if rest else next_phase(turn)


def next_phase(turn: Turn) -> Turn:
    """The turn that comes when nobody is waiting any longer."""
    if turn.interrupted:
        waiting = turn.interrupted
        return turn._replace(phase="either", waiting=waiting, interrupted=(), clears_bets=True)
    return turn if turn.phase == "over" else turn.schedule.stage(turn.stage + 1)


@cache
def turn_order(players: int, first: int) -> tuple[int, ...]:
    return tuple((first + step) % players for step in range(players))
