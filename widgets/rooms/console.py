"""The host's controls for one room."""

from collections.abc import Callable
from typing import NamedTuple

from engine.exercises.levels import LEVELS
from engine.languages.catalogues import LANGUAGES
from engine.options import Option
from engine.words import listed
from sessions.classes import joining
from sessions.rooms import members, presence
from sessions.rooms.members import Member
from sessions.rooms.room import ROOM_OPTIONS, Room, games_for
from sessions.rooms.seating import Seating, has_free_chair, why_no_fewer
from sessions.tables.table import Table
from widgets.core.confirm import Confirm
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.games.option_fields import chosen_options
from widgets.games.table import player_names
from widgets.lessons.own_levels import own_levels
from widgets.rooms.invitation import Invitation

TIMERS = {"": "Off", "20": "20 seconds", "30": "30 seconds", "60": "1 minute", "120": "2 minutes"}


def class_languages() -> dict[str, str]:
    return {"": "As each browser has it"} | {code: each.name for code, each in LANGUAGES.items()}


class Row(NamedTuple):
    member: Member
    here: bool
    table: Table | None


class Console(Panel):
    template = "rooms/console.html"
    timers = TIMERS
    names_at = staticmethod(player_names)
    has_free_chair, why_no_fewer = staticmethod(has_free_chair), staticmethod(why_no_fewer)

    def __init__(self, visitor: Visitor, room: Room, back: Callable[[], None]) -> None:
        self.room, self.back = room, back
        self.seating = Seating(room)
        self.invitation = Invitation(visitor, room)
        self.confirm, self.languages = Confirm(), class_languages()
        self.opened: str | None = None
        own = [each.level for each in own_levels(visitor).values()] if room.is_class else []
        self._own_levels = {level.number: level for level in own}

    @property
    def levels(self) -> dict[str, str]:
        """Level 7 is the whole game."""
        stacked = (level for level in LEVELS.values() if level.rules.featured)
        names = {str(each.number): each.name for each in (*stacked, *self._own_levels.values())}
        if chosen := self.room.settings.level:
            names.setdefault(str(chosen), "A level that is no longer in your lessons")
        return {"": "The whole game"} | names

    @property
    def games(self) -> dict[str, str]:
        return {name: game.title for name, game in games_for(self.room.session).items()}

    @property
    def playing(self) -> str:
        """What the tables deal, which a change of game leaves as it is."""
        titles = dict.fromkeys(table.game.title for table in self.seating.tables)
        return listed(titles) or self.room.game.title

    @property
    def other_game_waits(self) -> bool:
        return any(table.game is not self.room.game for table in self.seating.tables)

    @property
    def other_rules_wait(self) -> bool:
        return any(table.rules != self.room.rules for table in self.seating.tables)

    def seat_afresh(self) -> None:
        with self.room.changing():
            playing = self.room.playing
            self.seating.clear()
            self.seat_everyone()
            if playing:
                self.seating.start()

    @property
    def options(self) -> dict[str, Option]:
        game = self.room.game
        return {} if game.is_playtested else {n: game.rules.options()[n] for n in ROOM_OPTIONS}

    def rows(self) -> list[Row]:
        seen = presence.sightings(self.room)
        return [
            Row(Member(self.room, p), p in seen and seen[p].here, self.seating.table_of(p))
            for p in self.room.members
        ]

    def removed(self) -> list[Member]:
        return [Member(self.room, player) for player in self.room.removed]

    def places(self) -> dict[str, str]:
        tables = {table: f"Table {number}" for number, table in enumerate(self.room.tables, 1)}
        return {"": "Not seated", **tables, "new": "A new table"}

    def status(self, table: Table) -> str:
        if table.to_move:
            return "Paused" if self.room.paused else f"{player_names(table)[table.to_move]} to move"
        return "Between deals" if table.deal else "Ready"

    def seat_everyone(self) -> None:
        """Those who are away are seated as latecomers when they come."""
        self.seating.seat_everyone(list(presence.sightings(self.room)))

    def open_member(self, player: str) -> None:
        self.opened = None if self.opened == player else player

    def move(self, player: str, form: Form) -> None:
        self.seating.move(player, form.choice("table", self.places()) or None)

    def note(self, player: str, form: Form) -> str:
        Member(self.room, player).set_note(form.text("note"))
        return "Saved."

    def stand_in(self, player: str, bot_plays: bool) -> None:
        if table := self.seating.table_of(player):
            table.stand_in(player, bot_plays)

    def _rows_of(self, player: str) -> list[str]:
        return joining.rows_of(self.room.log, self.room.session.id, player)

    def known_as(self, member: Member) -> str:
        first = joining.first_row(member)
        return first.note or first.name

    def remove(self, player: str) -> None:
        """This and the next two are for the person, under all the rows that were joined."""
        with self.room.changing():
            for row in self._rows_of(player):
                self.seating.remove(row)

    def erase(self, player: str) -> None:
        for row in self._rows_of(player):
            self.seating.erase(row)

    def let_back_in(self, player: str) -> None:
        with self.room.changing():
            members.let_back_in(self.room, player)
            for row in set(self._rows_of(player)) & set(self.room.removed):
                members.let_back_in(self.room, row)

    def configure(self, form: Form) -> None:
        game = form.choice("game", self.games) if form.text("game") else self.room.game.name
        options = chosen_options(form, self.options)
        if not self.room.game.is_playtested:
            options |= self._level_settings(int(form.choice("level", self.levels) or 0))
        if self.room.is_class:
            options["language"] = form.choice("language", self.languages) or None
        with self.room.changing():
            self.room.configure(game=game, closed=form.flag("closed"), **options)
            self.seating.set_timer(int(form.choice("timer", TIMERS) or 0) or None)
            members.allow_typed_names(self.room, form.flag("typed_names"))

    def _level_settings(self, number: int) -> dict[str, object]:
        """Choosing a teacher's own level also sets the points that it is played to."""
        is_unchanged = number == self.room.settings.level
        if (own := self._own_levels.get(number)) is None:
            return {} if is_unchanged else {"level": number or None, "own_rules": None}
        points = {} if is_unchanged else {"points": own.rules.points}
        return {"level": number, "own_rules": own.rules.to_data(), **points}

    def delete_class(self) -> None:
        self.room.log.erase(self.room.session.id)
