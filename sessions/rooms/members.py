"""Joining a room, coming back to it, and being known in it."""

from textwrap import wrap
from typing import Any, NamedTuple

from engine.languages import _, current, speaking
from engine.languages.catalogues import first_known
from sessions.people import devices
from sessions.rooms import codes
from sessions.rooms.room import Room, open_rooms
from sessions.store.log import Log, StaleError
from sessions.store.personal import Record
from sessions.text import TITLE_LENGTH, require_own_name, tidy, upright

MOST_MEMBERS = 150
MOST_FROM_A_DEVICE = 3
"""A tablet may be shared, but one browser must not fill a room."""
MEMBER = "member"


class RemovedError(ValueError):
    def __init__(self) -> None:
        super().__init__(_("The host has taken you out of this room. Ask them to let you back in."))


class Member(NamedTuple):
    room: Room
    player: str

    @classmethod
    def on(cls, log: Log, device: str) -> "Member | None":
        """Who this browser is, if it has joined a room that is still open."""
        record = devices.recall(log, device, MEMBER)
        room = record and Room.of(log, record.session)
        return cls(room, record.player) if record and room and room.knows(record.player) else None

    def _get(self, key: str) -> dict[str, Any]:
        return self.room.log.personal.get(self.room.session.id, self.player, key)

    @property
    def name(self) -> str:
        return upright(self._get("profile").get("name", _("Someone")))

    @property
    def experience(self) -> str | None:
        return self._get("profile").get("experience")

    @property
    def alias(self) -> str:
        return str(self._get("alias").get("alias", _("Someone")))

    @property
    def personal_code(self) -> str:
        code = self._get("code").get("code", "")
        return "-".join(wrap(code, 4))

    @property
    def note(self) -> str:
        """The host's private note of who this is."""
        return str(self._get("host-note").get("text", ""))

    @property
    def school_id(self) -> str:
        return str(self._get("roster").get("id", ""))

    @property
    def listed_name(self) -> str:
        """As on the class list. Unlike the note, it may be printed for the student."""
        return str(self._get("roster").get("name", ""))

    def set_note(self, text: str) -> None:
        text = tidy(text, "A note", TITLE_LENGTH)
        self.room.log.personal.put(self.room.session.id, self.player, "host-note", text=text)

    def rename(self, name: str) -> None:
        with self.room.changing():
            if name != self.alias and not self.room.settings.typed_names:
                raise ValueError(_("The host has not turned typed names on."))
            require_own_name(name)
            self.room.session.edit_player(self.player, name or self.alias, self.experience)
            self.room.record("renamed", player=self.player)


def former_member(log: Log, device: str) -> Record | None:
    """Who this browser was in a room that has ended, unless the host had removed them."""
    record = devices.recall(log, device, MEMBER)
    if record is None:
        return None
    for info in reversed(log.streams("room", session=record.session)):
        room = Room(log, info.id)
        if record.player in map(log.aliases.current, room.members):
            return record if room.ended else None
        if record.player in map(log.aliases.current, room.removed):
            break
    return None


def check_code(log: Log, typed: str, device: str, address: str) -> str:
    """The code, if an open room or one of its members has it. A wrong one is counted."""
    code = codes.read_code(typed)
    if not code:
        raise ValueError(_("Type the code that your host is showing."))
    with log.transaction():
        if codes.too_many_wrong(log, device, address):
            raise ValueError(
                _("That is a lot of wrong codes. Wait five minutes, then ask your host.")
            )
        if _returning(log, code) or _room_with(log, code):
            return code
        codes.note_wrong(log, device, address)
    raise ValueError(
        _("No open room or player has the code %(code)s. Check each letter.", code=code)
    )


def enter(log: Log, typed: str, device: str, address: str) -> Member:
    """Join by a room's code, or come back by a personal one."""
    code = check_code(log, typed, device, address)
    with log.transaction():
        member = _returning(log, code) or _joining(log, code, device)
        room, player = member
        if not (room.knows(player) or room.is_class):  # they were in the playtest's last room
            room.record("joined", player=player)
        # Even for someone removed, so that this browser hears when they are let back in.
        devices.remember(log, device, MEMBER, room.session.id, player)
    if player in room.removed:
        raise RemovedError
    return member


def _room_with(log: Log, code: str) -> Room | None:
    return next((room for room in open_rooms(log) if room.code == code), None)


def _returning(log: Log, code: str) -> Member | None:
    for record in log.personal.find("code*"):
        if record.body["code"] == code and (room := Room.of(log, record.session)):
            return Member(room, record.player)
    return None


def _joining(log: Log, code: str, device: str) -> Member:
    if (room := _room_with(log, code)) is None:
        raise StaleError(_("That room has just ended."))
    if (known := Member.on(log, device)) and known.room.id == room.id:
        return known
    if (former := former_member(log, device)) and former.session == room.session.id:
        return Member(room, former.player)
    if room.settings.closed:
        raise ValueError(
            _("This room is closed to newcomers. Been here before? Use your own code.")
        )
    session, joined_here = room.session, f"device/joined/{device}"
    if len(log.personal.find(joined_here, session.id)) >= MOST_FROM_A_DEVICE:
        raise ValueError(
            _(
                "%(count)s people have already joined on this device. "
                "Type your own code; your host can tell you what it is.",
                count=MOST_FROM_A_DEVICE,
            )
        )
    member = add_member(room)
    log.personal.put(session.id, member.player, joined_here)
    return member


def add_member(room: Room) -> Member:
    """With an alias and a personal code."""
    personal, session = room.log.personal, room.session
    if len(room.members) + len(room.removed) >= MOST_MEMBERS:
        raise ValueError(_("This room is full: it holds %(count)s people.", count=MOST_MEMBERS))
    aliases = [record.body["alias"] for record in personal.find("alias", session.id)]
    with speaking(first_known([room.language, current().code])):
        alias = codes.new_alias([*aliases, *session.names().values()])
    player = session.add_player(alias)
    personal.put(session.id, player, "alias", alias=alias)
    personal.put(
        session.id, player, "code", code=codes.code_for(room.log, codes.PERSONAL_CODE_LENGTHS)
    )
    room.record("joined", player=player)
    return Member(room, player)


def allow_typed_names(room: Room, allowed: bool) -> None:
    """Turning them off puts every alias back."""
    with room.changing():
        if room.settings.typed_names and not allowed:
            for player in room.members:
                Member(room, player).rename(Member(room, player).alias)
        room.configure(typed_names=allowed)


def let_back_in(room: Room, player: str) -> None:
    with room.changing():
        if player not in room.removed:
            raise StaleError
        room.record("joined", player=player)
