"""What both games' states have in common, so that tables, bots and tests are written once."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, Protocol, Self, TypeVar, overload

from engine.errors import require_whole

MoveT = TypeVar("MoveT")


class State(Protocol):
    @property
    def players(self) -> int: ...
    @property
    def round(self) -> int: ...
    @property
    def to_move(self) -> int | None: ...
    @property
    def outcome(self) -> Any: ...
    def legal_moves(self) -> "LegalMoves[Any]": ...
    def apply(self, move: Any) -> Self: ...
    def view(self, seat: int | None) -> Any: ...


Bot = Callable[[Any, Random], Any]
"""A function from a seat's view, and randomness of its own, to a move."""


class LegalMoves(Sequence[MoveT]):
    """A sequence that makes each move only when it is asked for."""

    __slots__ = ()

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of move on offer."""
        raise NotImplementedError

    def _move_at(self, place: int) -> MoveT:
        raise NotImplementedError

    @overload
    def __getitem__(self, place: int) -> MoveT: ...
    @overload
    def __getitem__(self, place: slice) -> list[MoveT]: ...
    def __getitem__(self, place: int | slice) -> MoveT | list[MoveT]:
        if isinstance(place, slice):
            return [self._move_at(each) for each in range(len(self))[place]]
        return self._move_at(range(len(self))[place])

    def __iter__(self) -> Iterator[MoveT]:
        return map(self._move_at, range(len(self)))

    def __repr__(self) -> str:
        return f"<{len(self):,} legal moves: {', '.join(self.kinds) or 'none'}>"


def check_seat(seat: int | None, players: int) -> None:
    """None is an onlooker, who sees only what is public."""
    if seat is not None:
        require_whole("seat", seat, 0, players - 1)


StateT = TypeVar("StateT", bound=State)


def play_out(state: StateT, bots: Sequence[Bot] | Mapping[int, Bot], rng: Random) -> StateT:
    """Let one bot for each seat finish the game."""
    while (seat := state.to_move) is not None:
        state = state.apply(bots[seat](state.view(seat), rng))
    return state
