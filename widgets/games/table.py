"""What both games' screens share: whose cards to show, the ring of seats, and the bots."""

from collections.abc import Hashable, Sequence
from math import ceil
from typing import NamedTuple

from engine import Card, IllegalMoveError
from sessions.tables.autopilot import Autopilot, SlowWork
from sessions.tables.deals import Deal
from sessions.tables.table import Table
from widgets.core.panel import Panel, toggle_in
from widgets.games.ladder import Ladder

_BOT_NAMES = ("Fox", "Owl", "Cat", "Elk", "Yak", "Jay", "Ant", "Ram", "Emu", "Bee")
_COUNTDOWN_SECONDS = 10


class Ring(NamedTuple):
    """Seats by the side of the table that they are drawn on. Play runs clockwise."""

    near: list[int]
    left: list[int]
    top: list[int]
    right: list[int]


def player_names(table: Table) -> dict[str, str]:
    known = table.log.personal.names(table.session)
    bots = [player.id for player in table.ever_seated.values() if player.bot]
    names = {player: known.get(player, "Someone") for player in table.ever_seated}
    for number, bot in enumerate(bots):
        lap, place = divmod(number, len(_BOT_NAMES))
        names[bot] = f"Bot {_BOT_NAMES[place]} {lap + 1 if lap else ''}".strip()
    return names


class TablePanel(Panel):
    """A table, for the people who use this device. If there are several, they pass it round."""

    def __init__(self, table: Table, people: Sequence[str]) -> None:
        self.table, self.people = table, list(people)
        self.autopilot = Autopilot(table)
        self.holder = people[0] if len(people) == 1 else None
        self.chosen: list[Card] = []
        self.ladder: Ladder | None = None
        self._turn = -1
        self.refresh()

    def refresh(self) -> Hashable:
        head = self.table.refresh()
        if self.table.turn != self._turn:
            self._turn, self.chosen = self.table.turn, []
            self._new_turn()
        next_person = self.table.to_move in self.people and self.table.to_move != self.holder
        if len(self.people) > 1 and (next_person or not self.table.in_play or self.paused):
            self.holder = None
        self.ticking = bool(self.table.turn_seconds and self.my_turn)
        return head, self.seconds_left

    def _new_turn(self) -> None:
        self.names = player_names(self.table)

    def due_work(self) -> SlowWork | None:
        mine = (place for place, player in enumerate(self.table.people) if player in self.people)
        return self.autopilot.due(rank=next(mine, 0))

    @property
    def deal(self) -> Deal:
        return self.table.deals[-1]

    @property
    def seat(self) -> int | None:
        """The seat whose cards may be shown now."""
        return self.deal.players.index(self.holder) if self.holder in self.deal.players else None

    @property
    def paused(self) -> bool:
        return self.table.paused_at is not None

    @property
    def stood_in(self) -> bool:
        return self.holder in self.table.stand_ins

    @property
    def my_turn(self) -> bool:
        mine = self.holder is not None and self.table.to_move == self.holder
        return mine and not self.paused and not self.stood_in

    @property
    def awaited(self) -> str | None:
        """The person to whom the device must be passed."""
        player = self.table.to_move
        return player if player in self.people and self.holder is None else None

    @property
    def seconds_left(self) -> int | None:
        if not (self.table.turn_seconds and self.my_turn):
            return None
        left = ceil(self.table.turn_seconds - self.table.waited())
        return max(left, 0) if left <= _COUNTDOWN_SECONDS else None

    def name(self, seat: int) -> str:
        player = self.deal.players[seat]
        if player not in self.names:
            self.names = player_names(self.table)
        return self.names[player]

    def colour(self, seat: int) -> int:
        return list(self.table.ever_seated).index(self.deal.players[seat])

    def ring(self) -> Ring:
        players = self.deal.players
        anchor = next((p for p in (*self.people, *self.table.ever_seated) if p in players), "")
        first = players.index(anchor)
        near, *others = [(first + step) % len(players) for step in range(len(players))]
        side = (len(others) - 1) // 2
        top = len(others) - side
        return Ring([near], others[:side], others[side:top], others[top:])

    def why_not(self, move: str) -> str | None:
        """The engine's reason for refusing a move, if it would."""
        if not self.my_turn:
            return "Wait for your turn."
        try:
            self.deal.state.apply(move)
        except IllegalMoveError as error:
            return str(error)
        return None

    def play(self, turn: int, move: str) -> None:
        self.table.play(self.holder or "", move, turn)

    def choose(self, card: Card) -> None:
        toggle_in(self.chosen, card)

    def uncover(self, player: str) -> None:
        self.holder = player

    def take_back(self) -> None:
        self.table.stand_in(self.holder or "", bot_plays=False)

    def next_deal(self, turn: int) -> None:
        self.table.start_deal(turn)

    def toggle_ladder(self) -> None:
        self.ladder = None if self.ladder else Ladder(jokers=getattr(self.table.rules, "jokers", 0))
