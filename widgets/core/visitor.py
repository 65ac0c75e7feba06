"""Who is looking at a page. The server says; anywhere else, it is the owner of the files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from engine.languages import ENGLISH, Language
from engine.languages.catalogues import first_known
from sessions.classes.learner import Learner, LearnerWatch
from sessions.people import devices
from sessions.rooms.members import MEMBER, Member
from sessions.rooms.room import Room, open_rooms
from sessions.store.log import Log
from sessions.store.settings import LETS_OTHERS_IN

HOSTING = "hosting"


class Address(NamedTuple):
    url: str
    interface: str


@dataclass
class Visitor:
    log: Log
    device: str = "this computer"
    is_host: bool = True
    invitation: str = ""
    """What the browser offered as an invitation to record."""
    address: str = ""
    origin: str = ""
    """Where the browser found the server. Empty if there is none."""
    notebook: str = ""
    query: dict[str, str] = field(default_factory=dict)
    lan: Callable[[], list[Address]] | None = None
    """The server's addresses on the network just now."""
    public_url: str = ""
    notebooks: Path | None = None
    """The folder of the kit's notebooks, if this page is in one."""
    on_site: bool = False
    """Whether the page runs in the visitor's browser, where all play goes to the open playtest."""
    site_levels: Sequence[tuple[int, str, dict[str, Any]]] = ()
    """On a site, the teacher's own levels that it was built with."""
    language: str = ENGLISH.code
    """The one that they read, even if this page is only in English."""
    has_chosen_language: bool = False

    def __post_init__(self) -> None:
        self._member: Member | None = None
        self._member_as_of: object = None
        self.is_asked_to_let_in = False

    @property
    def others_are_let_in(self) -> bool:
        return bool(self.public_url or (self.lan and self.log.settings.get(LETS_OTHERS_IN)))

    def ask_to_let_in(self, is_asked: bool) -> None:
        self.is_asked_to_let_in = is_asked

    def let_others_in(self) -> str:
        self.is_asked_to_let_in = False
        self.log.settings.put(LETS_OTHERS_IN, True)
        return "Other devices on this network can now join. If a firewall asks, allow it."

    def addresses(self) -> list[Address]:
        """Those that other devices can use, the likeliest first."""
        if self.public_url:
            return [Address(self.public_url, "the internet")]
        return self.lan() if self.lan and self.others_are_let_in else []

    @property
    def base_url(self) -> str:
        """The start of a link for another device: the visitor's own, if it works for others too."""
        urls = [address.url for address in self.addresses()]
        return urls[0] if urls and self.origin not in urls else self.origin

    def member(self) -> Member | None:
        """Cheap to ask again: only what is new in the room is read."""
        database = self.log.database
        if self._member_as_of != (as_of := (database.version(), database.rewinds)):
            record, known = devices.recall(self.log, self.device, MEMBER), self._member
            is_same = known and record and record[:2] == (known.room.session.id, known.player)
            if not (known and is_same and known.room.is_still_open()):
                self._member = Member.on(self.log, self.device)
            self._member_as_of = as_of
        return self._member

    @property
    def is_on_a_hosts_page(self) -> bool:
        """A teacher who has joined their own class, to try it, is not led away from the board."""
        return self.notebook.startswith("host/")

    @property
    def in_class(self) -> bool:
        member = self.member()
        return bool(member and member.room.is_class)

    def language_for(self, room: Room) -> Language:
        """For what the host shows or prints for a class: its own language, or else the host's."""
        return first_known([room.language, self.language])

    def class_in_view(self) -> str | None:
        """The session of a student's own class, or of the one that the host is running."""
        if (member := self.member()) and member.room.is_class:
            return member.room.session.id
        rooms = open_rooms(self.log) if self.is_host else []
        classes = [room.session.id for room in rooms if room.is_class]
        hosting = devices.recall(self.log, self.device, HOSTING) if classes else None
        return hosting.session if hosting and hosting.session in classes else [None, *classes][-1]

    def learner(self) -> Learner:
        """Someone who was removed from a class goes on alone, and leaves its marks as they are."""
        member = self.member()
        if member and member.room.is_class and member.player in member.room.members:
            return Learner(self.log, member.room.session.id, member.player)
        return Learner.alone(self.log, self.device)

    @cached_property
    def learning(self) -> LearnerWatch:
        return LearnerWatch(self.log, self.learner)
