"""The host's list of rooms, and the one being run."""

from collections.abc import Hashable
from itertools import chain, count

from sessions.people import devices
from sessions.rooms.room import Room, open_rooms
from sessions.session import Session
from sessions.versions import STANDARD
from widgets.core.bookmarks import (
    chosen_other,
    chosen_version,
    make_current,
    other_versions,
    start_hosting,
    version_names,
)
from widgets.core.panel import Form, Panel
from widgets.core.visitor import HOSTING, Visitor
from widgets.rooms.console import Console, class_languages

KINDS = {"class": "A class: lessons and Liar’s Poker", "playtest": "A playtest: either game"}


class Rooms(Panel):
    template = "rooms/host.html"
    ticking = True
    kinds = KINDS

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.log = visitor, visitor.log
        self.languages = class_languages()
        record = devices.recall(self.log, visitor.device, HOSTING)
        room = record and Room.of(self.log, record.session)
        self.console = Console(visitor, room, self.leave) if room else None

    @property
    def tab_state(self) -> dict[str, str]:
        return {"projecting": "yes"} if self.console and self.console.invitation.projecting else {}

    def resume(self, state: Form) -> None:
        if self.console:
            self.console.invitation.project(state.flag("projecting"))

    def refresh(self) -> Hashable:
        room = self.console.room if self.console else None
        if room and (not room.exists or not room.refresh() or room.ended):
            self.console = None
        self.versions = {} if self.console else version_names(self.visitor)
        # Who is here changes with time alone.
        return int(self.log.now()), room and room.head, tuple(self.versions)

    @property
    def others(self) -> dict[str, str]:
        return other_versions(self.visitor)

    def rooms(self) -> list[Room]:
        return open_rooms(self.log)[::-1]

    def make(self, form: Form) -> None:
        kind = form.choice("kind", KINDS)
        name = form.text("name") or self._unused_name(f"My {kind}")
        version = chosen_version(self.visitor, form) if form.text("version") else STANDARD
        with self.log.transaction():
            session = Session.open(self.log, kind, name, version=version)
            if kind == "playtest":
                session.alternate_with(chosen_other(self.visitor, form))
            room = Room.open(session)
            if room.is_class and (language := form.choice("language", self.languages)):
                room.configure(language=language)
        self.enter(room.session.id)

    def _unused_name(self, name: str) -> str:
        """Lists of classes tell them apart only by their names."""
        taken = {room.session.name for room in self.rooms()}
        names = chain([name], (f"{name} {number}" for number in count(2)))
        return next(each for each in names if each not in taken)

    def enter(self, session: str) -> None:
        if room := Room.of(self.log, session):
            start_hosting(self.visitor, session)
            if not room.is_class:
                make_current(self.visitor, session)
            self.console = Console(self.visitor, room, self.leave)

    def leave(self) -> None:
        devices.forget(self.log, self.visitor.device, HOSTING)
        self.console = None
