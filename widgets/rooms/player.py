"""A member's page: the lobby, then their table."""

from collections.abc import Hashable
from functools import partial

from engine.languages import _
from sessions.classes import arriving
from sessions.rooms import presence
from sessions.rooms.members import Member, former_member
from sessions.rooms.room import Send
from sessions.rooms.seating import ROOM_PAGE, Seating
from sessions.session import EXPERIENCE
from sessions.tables.autopilot import SlowWork, at_once
from sessions.tables.table import Table
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.games.local import table_panel
from widgets.games.table import TablePanel, player_names
from widgets.rooms.door import Door

_LOOK_SECONDS = 3


class RoomPage(Panel):
    template = "rooms/player.html"
    experiences = EXPERIENCE

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.door = visitor, Door(visitor)
        self.table: Table | None = None
        self.panel: TablePanel | None = None
        self._code = visitor.query.get("code")
        self._seen: Hashable = None
        self._looked = 0.0
        self.was_inside = False
        """So that a room that ends under them is explained."""

    @property
    def member(self) -> Member | None:
        return self.door.member

    @property
    def may_give_feedback(self) -> bool:
        """Whether they were in a playtest's room when it ended."""
        return former_member(self.visitor.log, self.visitor.device) is not None

    @property
    def joining(self) -> bool:
        return bool(self._code)

    def connected(self) -> None:
        """Only a real browser joins, not a chat app that fetches a preview of the link."""
        if self._code:
            self.door.enter(self._code)
            self._code = None

    def refresh(self) -> Hashable:
        self.door.refresh()
        member = self.member
        if member is None:
            self.table = self.panel = self._seen = None
            return self.may_give_feedback
        self.was_inside = True
        if self._seen != (seen := (member.player, member.room.head)):
            self._seen = seen
            self._find_table(member)
        if self.table and not self.panel and self.table.refresh() and self.table.deal:
            self.panel = table_panel(self.table, [member.player])
        self._note_absences(member)
        at_table = self.panel.refresh() if self.panel else self.table and self.table.head
        self.ticking = bool(self.panel and (self.panel.ticking or self.panel.waits_for_a_person))
        return seen, at_table

    def _note_absences(self, member: Member) -> None:
        if self.panel and self._looked != (moment := self.visitor.log.now() // _LOOK_SECONDS):
            self._looked, others = moment, set(self.panel.table.people) - {member.player}
            seen = presence.sightings(member.room, others)
            self.panel.away = frozenset(p for p in others if p not in seen or not seen[p].here)

    @property
    def value(self) -> object:
        return self.panel and self.panel.value

    @property
    def awaits_people(self) -> bool:
        table = self.panel and self.panel.table
        return not (
            table and table.to_move and (table.turn_seconds or table.bot_for(table.to_move))
        )

    def _find_table(self, member: Member) -> None:
        table = member.room.seats.get(member.player)
        if table != (self.table and self.table.id):
            self.table, self.panel = Table(self.visitor.log, table) if table else None, None
        if self.panel:
            self.panel.names = player_names(self.panel.table)

    def due_work(self) -> SlowWork | None:
        if self.member is None:
            return None
        room, player = self.member
        if room.tables and player in room.members and player not in room.seats:
            return at_once(partial(Seating(room).seat_latecomer, player))
        return self.panel.due_work() if self.panel else None

    @property
    def neighbours(self) -> list[str]:
        names = player_names(self.table) if self.table else {}
        return [names[player.id] for player in self.table.players] if self.table else []

    @property
    def lesson(self) -> Send | None:
        """Where the host last sent them, if not here."""
        send = self.member.room.last_send(self.member.player) if self.member else None
        return send if send and send.notebook != ROOM_PAGE else None

    def rename(self, form: Form) -> str | None:
        if self.member:
            self.member.rename(form.text("name"))
        return _("Saved.")

    def set_experience(self, level: str) -> None:
        if self.member:
            self.member.room.session.edit_player(self.member.player, self.member.name, level)

    def sign_out(self) -> None:
        if self.member:
            arriving.sign_out(self.member, self.visitor.device)
        self.was_inside = False
