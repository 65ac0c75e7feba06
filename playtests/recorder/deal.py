"""One deal at a real table, rebuilt from the taps that still stand."""

from typing import Any, NamedTuple

from engine.trinity import Rules
from playtests.recorder.follower import follower_for
from sessions.store.log import Event

LONGEST_GAP_SECONDS = 1800
"""A longer silence means that the deal was left open, so its times are unknown."""


class Tap(NamedTuple):
    number: int
    """Of its event, by which it can be undone or corrected."""
    kind: str
    body: dict[str, Any]
    at: float
    began: float
    seconds: float
    """Since the tap before, without pauses. A stamp takes none."""
    round: int
    phase: str | None
    is_after_the_end: bool
    legal: tuple[str, ...] = ()
    warning: str | None = None
    catches_up: bool = False
    """Whether it is a move of a later phase, so that its seconds hold the rest of the last one."""


class RealDeal:
    def __init__(self, rules: Rules, number: int, start: Event) -> None:
        self.number, self.started = number, start.at
        self.players: list[str] = start.body["players"]
        self.timing_only: bool = start.body["timing_only"]
        self.is_of_the_other: bool = start.body.get("other", False)
        """Whether it is played by the second of two alternating versions."""
        self.follower = follower_for(rules, len(self.players))
        self.taps: list[Tap] = []
        self.finished = self.abandoned = False
        self.paused_at: float | None = None
        self.winners: list[str] = []
        self.hands: dict[str, str] = {}
        self.note = ""
        self.typed_seconds: float | None = None
        self.cut_short: set[tuple[int, str]] = set()
        """The round and phase wherever the table moved on before all its moves were tapped."""
        self._began, self._paused_for = start.at, 0.0
        self._rounds_timed = 0

    @property
    def round(self) -> int:
        """When only times are recorded, it is as many as have been marked."""
        return self.follower.round + self._rounds_timed

    @property
    def is_open(self) -> bool:
        return not (self.finished or self.abandoned)

    @property
    def is_timed(self) -> bool:
        return all(0 <= tap.seconds <= LONGEST_GAP_SECONDS for tap in self.taps)

    @property
    def seconds(self) -> float | None:
        measured = round(sum(tap.seconds for tap in self.taps), 3) if self.is_timed else None
        return (self.typed_seconds or measured) if self.finished else None

    @property
    def ended_by(self) -> str | None:
        """``folds`` or ``showdown``. It is unknown wherever a fold may have gone untapped."""
        if not self.finished or self.timing_only:
            return None
        if len(self.follower.live) == 1:
            return "folds"
        was_left_open = any(tap.body.get("late") for tap in self.taps)
        return None if was_left_open and self.follower.phase != "showdown" else "showdown"

    def elapsed(self, now: float) -> float:
        return sum(tap.seconds for tap in self.taps) + self._since_last(now)

    def _since_last(self, now: float) -> float:
        return round((self.paused_at or now) - self._began - self._paused_for, 3)

    def take(self, number: int, event: Event) -> None:
        body = event.body
        if event.kind == "paused":
            self.paused_at = event.at
        elif event.kind == "resumed":
            self._paused_for += event.at - (self.paused_at or event.at)
            self.paused_at = None
        elif event.kind == "judged":
            self.winners, self.hands = body["winners"], body["hands"]
            self.typed_seconds, self.note = body["seconds"], body["note"]
        elif event.kind == "stamped":
            self._tap(number, event, 0.0)
        elif event.kind == "abandoned":
            self.abandoned = True
        elif body.get("late") and not self.finished:
            self._tap(number, event, 0.0)
            self.cut_short.add((self.round, self.follower.phase))
            self.finished, self.abandoned = True, False
            self.paused_at = None
        elif not self.finished:
            self._play(number, event)

    def _play(self, number: int, event: Event) -> None:
        if event.kind == "acted":
            self._make_move(number, event)
        else:
            self._move_on(number, event)
        self._began, self._paused_for = event.at, 0.0
        self.paused_at = event.at if self.paused_at else None

    def _make_move(self, number: int, event: Event) -> None:
        follower, body = self.follower, event.body
        seat = self.players.index(body["player"])
        target = self.players.index(body["target"]) if body["target"] else None
        move = seat, body["action"], target, body["cards"]
        legal, warning = follower.legal(seat), follower.warning(*move)

        phase_before = self.round, follower.phase
        follower.catch_up(body["action"])
        catches_up = (self.round, follower.phase) != phase_before
        if catches_up:
            self.cut_short.add(phase_before)

        seconds = self._since_last(event.at)
        self._tap(number, event, seconds, legal=legal, warning=warning, catches_up=catches_up)
        follower.apply(*move)
        if len(follower.live) == 1:
            self.finished, self.winners = True, [self.players[follower.live[0]]]

    def _move_on(self, number: int, event: Event) -> None:
        """To the next phase or to the end, with the rest of this phase untapped."""
        self._tap(number, event, self._since_last(event.at))
        self.cut_short.add((self.round, self.follower.phase))
        if event.kind == "ended":
            self.finished, self.winners = True, event.body["winners"]
        elif self.timing_only:
            self._rounds_timed += 1
        else:
            self.follower.advance()

    def _tap(self, number: int, event: Event, seconds: float, **of_a_move: Any) -> None:
        tap = Tap(
            number=number,
            kind=event.kind,
            body=event.body,
            at=event.at,
            began=self._began,
            seconds=seconds,
            round=self.round,
            phase=None if self.timing_only else self.follower.phase,
            is_after_the_end=not self.is_open,
            **of_a_move,
        )
        self.taps.append(tap)
