"""Giving each student on a class list a place in the class."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sessions.classes.joining import students_in
from sessions.rooms.members import Member, add_member
from sessions.rooms.room import Room
from sessions.text import TITLE_LENGTH, folded, loosely, tidy


class Entry(NamedTuple):
    id: str
    name: str


def matches(room: Room, entries: Sequence[Entry]) -> list[str | None]:
    """Who in the room each entry already is: by id, or else by name. Namesakes stay apart."""
    students = students_in(room)
    first_rows = [rows[0] for rows in students]
    other_rows = [row for rows in students for row in rows[1:]]
    members = [Member(room, player) for player in (*first_rows, *other_rows)]
    by_id = {member.school_id: member.player for member in members if member.school_id}
    found = [by_id.get(entry.id) for entry in entries]
    for spelling in (folded, loosely):
        unmatched = [member for member in members if member.player not in found]
        _match_by_name(entries, found, unmatched, spelling)
    return found


def _match_by_name(
    entries: Sequence[Entry],
    found: list[str | None],
    members: list[Member],
    spelling: Callable[[str], object],
) -> None:
    """Fill the gaps in ``found``, using each of these members once at most."""
    names_and_ids = {
        each.player: (spelling(each.listed_name or each.note or each.name), each.school_id)
        for each in members
    }
    for place, entry in enumerate(entries):
        if found[place] is not None:
            continue
        wanted = spelling(entry.name)
        for player, (name, known_id) in names_and_ids.items():
            if name == wanted and _may_be_one(known_id, entry.id):
                found[place] = player
                del names_and_ids[player]
                break


def _may_be_one(known_id: str, given_id: str) -> bool:
    """A spreadsheet drops an id's leading zeros."""
    return not (known_id and given_id) or known_id.lstrip("0") == given_id.lstrip("0")


def enrol(room: Room, entries: Sequence[Entry]) -> None:
    with room.changing():
        for entry, player in zip(entries, matches(room, entries), strict=True):
            member = Member(room, player) if player else add_member(room)
            fuller_id = max(entry.id, member.school_id, key=len)  # it keeps any leading zeros
            identify(member, Entry(fuller_id, entry.name))


def identify(member: Member, entry: Entry) -> None:
    room, school_id = member.room, tidy(entry.id, "An id", TITLE_LENGTH)
    with room.changing():
        others = (Member(room, p) for p in (*room.members, *room.removed) if p != member.player)
        if owner := next((each for each in others if each.school_id == school_id != ""), None):
            raise ValueError(f"{owner.note or owner.name} already has the id {school_id}.")
        member.set_note(entry.name)
        room.log.personal.put(
            room.session.id, member.player, "roster", id=school_id, name=member.note
        )
