"""Putting a room's members at tables, and running all the tables together."""

from collections.abc import Sequence
from math import ceil
from random import Random

from engine import liars
from sessions.rooms.room import Room
from sessions.store.log import StaleError
from sessions.tables.table import USUAL_BOT, Player, Table

SMALLEST_TABLE, LARGEST_TABLE = 3, 5
ROOM_PAGE = "play/room"


def table_count(people: int) -> int:
    """Tables of about four, and never more than five."""
    return max(ceil(people / LARGEST_TABLE), people // 4)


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
                raise ValueError("Nobody has joined yet.")
            self.clear()
            Random().shuffle(order)
            count = table_count(len(order))
            for number in range(count):
                self._open_table(order[number::count])
            self.room.record("sent", notebook=ROOM_PAGE)

    def clear(self) -> None:
        with self.room.changing():
            for table in self.tables:
                table.close()
            self.room.record("cleared")

    def seat_latecomer(self, player: str) -> None:
        """In a bot's chair if there is one; otherwise wherever the wait is shortest."""
        with self.room.changing():
            if not self.room.tables or player in self.room.seats or player not in self.room.members:
                return
            tables = sorted(self.tables, key=lambda table: len(table.people))
            with_bots = [table for table in tables if len(table.people) < len(table.players)]
            # A deal of Trinity is soon over; a game of Liar's Poker is not.
            soon = [t for t in tables if t.game == "trinity" or not t.in_play]
            choices = with_bots + [table for table in soon if len(table.players) < LARGEST_TABLE]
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
                table.seat(Player(player), next((p.id for p in table.players if p.bot), None))
            self.room.record("seated", player=player, table=to)

    def remove(self, player: str) -> None:
        with self.room.changing():
            self._stand_up(player)
            self.room.record("removed", player=player)

    def erase(self, player: str) -> None:
        with self.room.changing():
            self._stand_up(player)
            self.room.record("erased", player=player)
        self.room.log.personal.erase(self.room.session.id, player)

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

    def end(self) -> None:
        with self.room.changing():
            self.clear()
            self.room.record("ended")

    def _keep_in_step(self, table: Table) -> None:
        if table.turn_seconds != self.room.settings.turn_seconds:
            table.set_timer(self.room.settings.turn_seconds)
        table.pause(self.room.paused)
        if self.room.playing and not self.room.paused and not table.deal:
            table.start_deal(table.turn)

    def _open_table(self, people: Sequence[str]) -> None:
        session, settings = self.room.session, self.room.settings
        rules = (
            liars.Rules(points=settings.points)
            if settings.game == "liars"
            else session.version.rules
        )
        bots = [
            Player.new_bot(USUAL_BOT[settings.game]) for _ in range(SMALLEST_TABLE - len(people))
        ]
        table = Table.open(session, rules, [*map(Player, people), *bots])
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
            table.seat(Player.new_bot(USUAL_BOT[table.game]), replacing=player)
        else:
            table.unseat(player)
