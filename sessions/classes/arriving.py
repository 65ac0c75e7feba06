"""Typing a code in a browser that someone else may have used."""

from sessions.classes import left_work
from sessions.people import devices
from sessions.rooms import codes
from sessions.rooms.members import MEMBER, Member, enter
from sessions.rooms.seating import Seating
from sessions.store.log import Log

_MUST_CONFIRM = "in-doubt"


def arrive(log: Log, typed: str, device: str, address: str) -> Member:
    """A class's code does not say who typed it, so a browser that is already in has to be asked."""
    known = Member.on(log, device)
    member = enter(log, typed, device, address)
    room = member.room
    was_in_already = known is not None and known.player == member.player
    with log.transaction():
        left_work.ask_again(log, device)
        devices.forget(log, device, _MUST_CONFIRM)
        if room.is_class and was_in_already and codes.read_code(typed) == room.code:
            devices.remember(log, device, _MUST_CONFIRM, room.session.id, member.player)
    return member


def may_be_someone_else(member: Member, device: str) -> bool:
    asked = devices.recall(member.room.log, device, _MUST_CONFIRM)
    return asked is not None and asked.player == member.player


def stay(member: Member, device: str) -> None:
    devices.forget(member.room.log, device, _MUST_CONFIRM)


def sign_out(member: Member, device: str) -> None:
    """Their work stays theirs, and their own code brings them back to it."""
    log = member.room.log
    with log.transaction():
        Seating(member.room).step_away(member.player)
        devices.forget(log, device, _MUST_CONFIRM)
        devices.forget(log, device, MEMBER)
