"""Who may answer the questionnaire for whom.

A response belongs to the device that sent it, or to whoever has that player's personal link.
Typing a name that is spoken for makes a new player, so nobody can lock another out.
"""

import secrets
from itertools import count

from playtests import feedback
from sessions.people import devices
from sessions.rooms.members import MEMBER, Member, former_member
from sessions.session import Session
from sessions.store.log import Log
from sessions.store.personal import Record
from sessions.store.settings import REVISIONS
from sessions.text import NAME_LENGTH, folded, loosely, tidy

MOST_PLAYERS = 150
_HOLD, _LINK = "device/answering/", "invitation/answer/"


def joined_as(log: Log, device: str) -> Record | None:
    """The playtest and player that a device joined a room as. That outlasts the room."""
    if (member := Member.on(log, device)) is None:
        return former_member(log, device)
    is_playing = member.player in member.room.members and not member.room.is_class
    return devices.recall(log, device, MEMBER) if is_playing else None


def held_by(session: Session, device: str) -> str | None:
    """The player whose answers this device may change."""
    return next((r.player for r in session.log.personal.find(_HOLD + device, session.id)), None)


def hold(session: Session, device: str | None, player: str) -> None:
    """Let this device, and no other, change the player's answers.

    There is no device if they answered by a personal link, or from their seat in a room.
    """
    with session.changing():
        _drop(session, _HOLD + "*", player)
        if device:
            let_go(session, device)
            session.log.personal.put(session.id, player, _HOLD + device)


def let_go(session: Session, device: str) -> None:
    _drop(session, _HOLD + device)


def personal_token(session: Session, player: str) -> str:
    with session.changing():
        if found := session.log.personal.find(_LINK + "*", session.id, player):
            return found[0].key.removeprefix(_LINK)
        token = secrets.token_hex(12)
        session.log.personal.put(session.id, player, _LINK + token)
        return token


def owner_of(log: Log, token: str) -> Record | None:
    return next(iter(log.personal.find(_LINK + token)), None) if token.isalnum() else None


def checked_name(session: Session, typed: str) -> str:
    name = tidy(typed, "Your name", NAME_LENGTH, required=True)
    is_listed = folded(name) in map(folded, session.names().values())
    if not is_listed and session.log.erasure.has(session.id, "name", folded(name)):
        raise ValueError("The host has erased that name from this playtest. Use another.")
    return name


def player_for(session: Session, typed: str) -> str:
    """The listed player of that name if nobody speaks for them yet, or else a new one."""
    with session.changing():
        name = checked_name(session, typed)
        listed = {folded(each): player for player, each in session.names().items()}
        player = listed.get(folded(name)) or _only_one_like(name, listed)
        if player and not _is_spoken_for(session, player):
            return player
        if len(listed) >= MOST_PLAYERS:
            raise ValueError(f"This playtest has {MOST_PLAYERS} players, which is the limit.")
        numbered = (f"{name[: NAME_LENGTH - 6]} ({number})" for number in count(2))
        while folded(name) in listed:
            name = next(numbered)
        return session.add_player(name)


def _only_one_like(name: str, listed: dict[str, str]) -> str | None:
    """People leave out accents on a phone, so "Chloe" is Chloé, unless she could be two."""
    alike = [player for each, player in listed.items() if loosely(each) == loosely(name)]
    return alike[0] if len(alike) == 1 else None


def _is_spoken_for(session: Session, player: str) -> bool:
    keys = (feedback.RESPONSE, _LINK + "*", "code")  # a room's members have their own devices
    return any(session.log.personal.find(key, session.id, player) for key in keys)


def release(session: Session, player: str) -> None:
    """Drop the answers given under this name, and every claim on it."""
    with session.changing():
        for key in (feedback.RESPONSE, _HOLD + "*", _LINK + "*"):
            _drop(session, key, player)
        session.log.settings.count(REVISIONS)


def _drop(session: Session, key: str, player: str | None = None) -> None:
    with session.log.transaction():
        for record in session.log.personal.find(key, session.id, player):
            session.log.personal.drop(*record.primary_key)
