"""The host's list of rooms, and the one being run."""

from collections.abc import Hashable

from playtests import devices
from playtests.rooms.room import Room, open_rooms
from playtests.session import Session
from playtests.versions import STANDARD
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.playtesting.current import chosen_version, make_current, version_names
from widgets.rooms.console import Console

HOSTING = "hosting"
KINDS = {"class": "A class: lessons and Liar’s Poker", "playtest": "A playtest: either game"}


def start_hosting(visitor: Visitor, session: str) -> None:
    """The rooms page and the class board open at this one."""
    devices.remember(visitor.log, visitor.device, HOSTING, session)


class Rooms(Panel):
    template = "rooms/host.html"
    ticking = True
    kinds = KINDS

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.log = visitor, visitor.log
        self.versions = version_names(visitor)
        record = devices.recall(self.log, visitor.device, HOSTING)
        room = record and Room.of(self.log, record.session)
        self.console = Console(visitor, room, self.leave) if room else None

    def stamp(self) -> Hashable:
        room = self.console.room if self.console else None
        if room and (not room.exists or not room.refresh() or room.ended):
            self.console = None
        return int(self.log.now()), room and room.head  # who is here changes with time alone

    def rooms(self) -> list[Room]:
        return open_rooms(self.log)[::-1]

    def make(self, form: Form) -> None:
        kind = form.choice("kind", KINDS)
        name = form.text("name") or f"My {kind}"
        version = chosen_version(self.visitor, form) if form.text("version") else STANDARD
        with self.log.transaction():
            room = Room.open(Session.open(self.log, kind, name, version=version))
        self.enter(room.session.id)

    def enter(self, session: str) -> None:
        if room := Room.of(self.log, session):
            start_hosting(self.visitor, session)
            if not room.is_class:
                make_current(self.visitor, session)
            self.console = Console(self.visitor, room, self.leave)

    def leave(self) -> None:
        devices.forget(self.log, self.visitor.device, HOSTING)
        self.console = None
