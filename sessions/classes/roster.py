"""A class list: reading one as schools keep it, and giving each student on it a place."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.words import counted
from sessions.classes.joining import students_in
from sessions.rooms.members import MOST_MEMBERS, Member, add_member
from sessions.rooms.room import Room
from sessions.text import TITLE_LENGTH, folded, loosely, tidy

_WHOSE = "(?:student|pupil|learner|child|legal|preferred|full|sis|user|school|local|admission|roll)"
_HEADINGS = {
    "id": rf"(?:{_WHOSE} ?)*(?:id|id number|number|no|upn|#)|username",
    "first": rf"(?:{_WHOSE} ?)*(?:first|given|fore) ?(?:names?)?",
    "last": rf"(?:{_WHOSE} ?)*(?:last|family|sur) ?(?:name)?",
    "name": rf"(?:{_WHOSE} ?)*names?|students?|pupils?|learners?",
}
_NO_STUDENT = re.compile(r"points possible|student, test|totals?\b.*|\d+ (students|pupils)")
"""Rows that Canvas adds to a gradebook, and a list's own total."""


class Entry(NamedTuple):
    id: str
    name: str


def columns_in(row: Sequence[str]) -> dict[str, int]:
    """What a header's cells hold. A school's id outranks a platform's, and that a bare "No."."""
    headings = [" ".join(re.findall(r"[^\W_]+|#", cell.lower())) for cell in row]
    found: dict[str, int] = {}
    for heading in sorted(headings, key=lambda h: (not h.startswith("sis"), h in ("no", "#"))):
        for kind, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, heading):
                found.setdefault(kind, headings.index(heading))
    return found


def entries_in(rows: Sequence[Sequence[str]], separator: str = " ") -> list[Entry]:
    """Under a header, only ids and names are read. E-mail addresses are never kept."""
    headers = (n for n, row in enumerate(rows[:30]) if columns_in(row).keys() - {"id"})
    header = next(headers, None)
    if header is None:
        entries = [_unheaded(separator.join(row)) for row in rows]
    else:
        entries = [_under(columns_in(rows[header]), row) for row in rows[header + 1 :]]
    entries = [each for each in entries if _is_student(each)]
    if not 0 < len(entries) <= MOST_MEMBERS:
        raise ValueError(f"A class has 1 to {MOST_MEMBERS} students; this has {len(entries):,}.")
    ids = [each.id for each in entries]
    for each in entries:
        if not each.name:
            raise ValueError(f"The student with the id {each.id} has no name.")
        if each.id and ids.count(each.id) > 1:
            raise ValueError(f"{counted(ids.count(each.id), 'student')} have the id {each.id}.")
    return [Entry(*(tidy(text, "A name or id", TITLE_LENGTH) for text in e)) for e in entries]


def _is_student(entry: Entry) -> bool:
    texts = (*entry, " ".join(entry))
    return any(entry) and not any(_NO_STUDENT.fullmatch(folded(text)) for text in texts)


def _under(columns: dict[str, int], row: Sequence[str]) -> Entry:
    cells = {kind: row[at] for kind, at in columns.items() if at < len(row) and "@" not in row[at]}
    parts = " ".join(filter(None, (cells.get("first"), cells.get("last"))))
    whole = {"first", "last"} <= columns.keys() or "name" not in columns
    given = " ".join(filter(None, (cells.get("name"), cells.get("last"))))
    return Entry(cells.get("id", ""), parts if whole else given)


def _unheaded(line: str) -> Entry:
    """An id is what has a digit in it. A list's own numbering, as in "1. Ada", is none."""
    words = [word for word in re.sub(r"^(\d+[.)]|[-•*])\s+", "", line).split() if "@" not in word]
    ids = [word for word in words if re.search(r"\d", word)]
    name = " ".join(word for word in words if word not in ids)
    return Entry(ids[0].strip(",;()") if ids else "", name.strip(",; "))


def matches(room: Room, entries: Sequence[Entry]) -> list[str | None]:
    """Who in the room each entry already is: by id, or else by name. Namesakes stay apart."""
    students = students_in(room)
    first_rows = [rows[0] for rows in students]
    other_rows = [row for rows in students for row in rows[1:]]
    free = {p: Member(room, p) for p in (*first_rows, *other_rows)}
    by_id = {member.school_id: player for player, member in free.items() if member.school_id}
    found = [by_id.get(entry.id) for entry in entries]
    for spelling in (folded, loosely):
        names = {
            player: (spelling(member.listed_name or member.note or member.name), member.school_id)
            for player, member in free.items()
            if player not in found
        }
        for place, entry in enumerate(entries):
            wanted = spelling(entry.name)
            alike = (
                player
                for player, (name, known_id) in names.items()
                if name == wanted and _may_be_one(known_id, entry.id)
            )
            if found[place] is None and (player := next(alike, None)):
                found[place] = player
                del names[player]
    return found


def _may_be_one(known_id: str, given_id: str) -> bool:
    """A spreadsheet drops an id's leading zeros."""
    return not (known_id and given_id) or known_id.lstrip("0") == given_id.lstrip("0")


def enrol(room: Room, entries: Sequence[Entry]) -> None:
    with room.changing():
        for entry, player in zip(entries, matches(room, entries), strict=True):
            member = Member(room, player) if player else add_member(room)
            identify(member, Entry(max(entry.id, member.school_id, key=len), entry.name))


def identify(member: Member, entry: Entry) -> None:
    room, school_id = member.room, tidy(entry.id, "An id", TITLE_LENGTH)
    with room.changing():
        others = (Member(room, p) for p in (*room.members, *room.removed) if p != member.player)
        if twin := next((each for each in others if each.school_id == school_id != ""), None):
            raise ValueError(f"{twin.note or twin.name} already has the id {school_id}.")
        member.set_note(entry.name)
        room.log.personal.put(
            room.session.id, member.player, "roster", id=school_id, name=member.note
        )
