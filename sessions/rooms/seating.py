"""Putting a room's members at tables, and running all the tables together."""

from collections.abc import Sequence
from math import ceil
from random import Random

from sessions.rooms.room import Room
from sessions.store.log import StaleError
from sessions.tables.table import Player, Table

SMALLEST_TABLE, LARGEST_TABLE = 3, 5
ROOM_PAGE = "play/room"


def table_count(people: int, most: int = LARGEST_TABLE) -> int:
    """Tables of about four, and never more than five or than the rules have cards for."""
    return max(ceil(people / min(most, LARGEST_TABLE)), people // 4)


def why_no_fewer(table: Table) -> str | None:
    return "A table needs two players." if len(table.players) <= 2 else None


def has_free_chair(table: Table) -> bool:
    return len(table.players) < min(LARGEST_TABLE, table.rules.most_players)


class Seating:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._tables: dict[str, Table] = {}

    def table(self, table: str) -> Table:
        if table not in self._tables:
            self._tables[table] = Table(self.room.log, table)
        self._tables[table].refresh()
        return self._tables[table]

    @property
    def tables(self) -> list[Table]:
        return [self.table(table) for table in self.room.tables]

    def table_of(self, player: str) -> Table | None:
        table = self.room.seats.get(player)
        return self.table(table) if table else None

    def seat_everyone(self, players: Sequence[str]) -> None:
        with self.room.changing():
            order = [player for player in players if player in self.room.members]
            if not order:
                raise ValueError(
                    "Nobody is here yet. Each person needs Bluff Lab open on a screen."
                )
            self.clear()
            Random().shuffle(order)
            count = table_count(len(order), self.room.rules.most_players)
            for number in range(count):
                self._open_table(order[number::count])
            self.room.record("sent", notebook=ROOM_PAGE)

    def clear(self) -> None:
        with self.room.changing():
            for table in self.tables:
                table.close()
            self.room.record("cleared")

    def seat_latecomer(self, player: str) -> None:
        """In a bot's chair if one is free; otherwise at the smallest table, from its next deal."""
        with self.room.changing():
            if not self.room.tables or player in self.room.seats or player not in self.room.members:
                return
            tables = sorted(self.tables, key=lambda table: len(table.people))
            own = [table for table in tables if table.can_return(player)]
            with_chair = [table for table in tables if table.chair_for(player)]
            with_room = [table for table in tables if has_free_chair(table)]
            choices = own + with_chair + with_room
            self.move(player, choices[0].id if choices else "new")

    def move(self, player: str, to: str | None) -> None:
        """``to`` is a table, ``"new"``, or None to sit out."""
        with self.room.changing():
            if player not in self.room.members or to not in (None, "new", *self.room.tables):
                raise StaleError
            if to and to == self.room.seats.get(player):
                return
            self._stand_up(player)
            if to == "new":
                self._open_table([player])
                return
            if to:
                table = self.table(to)
                table.seat(Player(player), table.chair_for(player))
            self.room.record("seated", player=player, table=to)

    def step_away(self, player: str) -> None:
        """They are seated again, with their own cards and chips, when they come back."""
        with self.room.changing():
            if self.room.seats.get(player):
                self._stand_up(player)
                self.room.record("stepped_away", player=player)

    def remove(self, player: str) -> None:
        with self.room.changing():
            self._stand_up(player)
            self.room.record("removed", player=player)

    def erase(self, player: str) -> None:
        with self.room.changing():
            self._stand_up(player)
            for table in self.tables:
                table.give_up_chair(player)
            self.room.record("erased", player=player)
        self.room.log.personal.erase(self.room.session.id, player)

    def send_bot_away(self, table_id: str, bot: str) -> None:
        """It plays out the deal that it is in."""
        with self.room.changing():
            table = self._open_one(table_id)
            if bot not in table.bots:
                raise StaleError
            if refusal := why_no_fewer(table):
                raise ValueError(refusal)
            table.unseat(bot)

    def add_bot(self, table_id: str) -> None:
        """It plays from the next deal."""
        with self.room.changing():
            table = self._open_one(table_id)
            table.seat(Player.new_bot(table.game.usual_bot))

    def start(self) -> None:
        """Deal wherever no deal has been dealt, and resume everywhere."""
        with self.room.changing():
            self.room.record("started")
            for table in self.tables:
                self._keep_in_step(table)

    def pause(self) -> None:
        with self.room.changing():
            self.room.record("paused")
            for table in self.tables:
                self._keep_in_step(table)

    def set_timer(self, seconds: int | None) -> None:
        with self.room.changing():
            self.room.configure(turn_seconds=seconds)
            for table in self.tables:
                self._keep_in_step(table)

    def cover_screens(self, kind: str, /, **body: object) -> None:
        """Record what covers or uncovers them. No timer may run while they are covered."""
        with self.room.changing():
            self.room.record(kind, **body)
            for table in self.tables:
                self._keep_in_step(table)

    def end(self) -> None:
        with self.room.changing():
            self.clear()
            self.room.record("ended")

    def _open_one(self, table_id: str) -> Table:
        if table_id not in self.room.tables:
            raise StaleError
        return self.table(table_id)

    def _keep_in_step(self, table: Table) -> None:
        if table.turn_seconds != self.room.settings.turn_seconds:
            table.set_timer(self.room.settings.turn_seconds)
        table.pause(self.room.paused or self.room.covers_screens)
        if self.room.playing and not self.room.paused and not table.deal:
            table.start_deal(table.turn)

    def _open_table(self, people: Sequence[str]) -> None:
        room = self.room
        bots = [Player.new_bot(room.game.usual_bot) for _ in range(SMALLEST_TABLE - len(people))]
        table = Table.open(room.session, room.rules, [*map(Player, people), *bots])
        for player in people:
            self.room.record("seated", player=player, table=table.id)
        self._keep_in_step(table)

    def _stand_up(self, player: str) -> None:
        table = self.table_of(player)
        if table is None:
            return
        dealt_in = table.in_play and player in table.deals[-1].players
        if table.people == [player]:
            table.close()
            self.room.record("table_closed", table=table.id)
        elif dealt_in or len(table.players) <= SMALLEST_TABLE:
            table.seat(Player.new_bot(table.game.usual_bot), replacing=player)
        else:
            table.unseat(player)
