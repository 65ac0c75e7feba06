"""What games have in common, so that tables, bots and tests are written once."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar, overload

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
Body = dict[str, Any]
"""Plain values, as a log keeps them."""
RulesT = TypeVar("RulesT")


class Rows(NamedTuple):
    """What the cards of one deal say, as the columns of data frames. Who played is not in it."""

    deal: Body
    seats: list[Body]
    moves: list[Body]
    """One for each move, which is empty if the move has no row of its own."""


class Game(ABC, Generic[RulesT, StateT]):
    """All that tables, rooms and the lab know about a game. Each game declares one."""

    name: str
    title: str
    rules: type[RulesT]
    bots: Mapping[str, Bot]
    usual_bot: str
    has_chips: bool
    """Such a game is kept from classes."""
    is_playtested: bool
    """Whether it is played by a playtest's rules version, and its deals reach the frames."""

    @abstractmethod
    def start(self, players: int, rules: RulesT, seed: int | None) -> StateT: ...

    @abstractmethod
    def parse(self, text: str, rules: RulesT) -> Any: ...

    def next_deal(
        self, rules: RulesT, players: Sequence[str], before: "Standing", seed: int | None
    ) -> Body:
        """How a table's next deal is stored. ``players`` sit clockwise."""
        return {"players": list(players), **self.dealt(self.start(len(players), rules, seed))}

    @abstractmethod
    def dealt(self, state: StateT) -> Body:
        """What must be kept of a first state to make it again."""

    @abstractmethod
    def restore(self, players: int, rules: RulesT, dealt: Body) -> StateT: ...

    def moved(self, before: StateT, move: Any, after: StateT) -> Body:
        return {
            "seat": before.to_move,
            "round": before.round,
            "move": str(move),
            "target": None,
            "legal": before.legal_moves().kinds,
        }

    def replay(self, state: StateT, moved: Body) -> StateT:
        return state.apply(moved["move"])

    @abstractmethod
    def ended(self, outcome: Any) -> Body: ...

    @abstractmethod
    def rows(self, states: Sequence[StateT]) -> Rows:
        """From the first state of a deal, and the one after each move so far."""

    def chips_won(self, first: StateT, last: StateT, seat: int) -> int:
        return 0

    def beats_before(self, state: StateT) -> int:
        """How many beats a bot lets pass, so that people can take in what has just happened."""
        return 1

    def __repr__(self) -> str:
        return f"<Game: {self.title}>"


class Standing(NamedTuple):
    """What a table carries from one deal to the next."""

    order: Sequence[str]
    stacks: Mapping[str, int]
