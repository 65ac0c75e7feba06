"""Two rows of a class that are one student, as when they came by the room's code and by a slip.

Joining moves nothing. Each row keeps its code and all that is done under it, and the rows are
read together. So detaching a row gives everyone back their own work, whenever it was done.
"""

from sessions.people import devices
from sessions.rooms.members import MEMBER, Member
from sessions.rooms.room import Room
from sessions.store.log import Log, StaleError, new_id

_SAME_STUDENT = "same-student"


def rows_of(log: Log, session: str, player: str) -> list[str]:
    """This row, and then any that the teacher has joined to it."""
    link = log.personal.get(session, player, _SAME_STUDENT)
    linked = log.personal.find(_SAME_STUDENT, session) if link else []
    return [
        player,
        *(each.player for each in linked if each.body == link and each.player != player),
    ]


def students_in(room: Room) -> list[list[str]]:
    """Each student's rows, those who were removed too. The row that names them comes first."""
    personal, session = room.log.personal, room.session.id
    links = {each.player: each.body["student"] for each in personal.find(_SAME_STUDENT, session)}
    listed = {each.player for each in personal.find("roster", session)}
    noted = {each.player for each in personal.find("host-note", session) if each.body["text"]}
    students: dict[str, list[str]] = {}
    for row in (*room.members, *room.removed):
        students.setdefault(links.get(row, row), []).append(row)

    def least_known_last(row: str) -> tuple[bool, bool]:
        return row not in listed, row not in noted

    return [sorted(rows, key=least_known_last) for rows in students.values()]


def one_row_each(room: Room) -> list[Member]:
    """Each student who is still in the class, by the first of their rows that is."""
    in_class = ([row for row in rows if row in room.members] for rows in students_in(room))
    return [Member(room, rows[0]) for rows in in_class if rows]


def first_row(member: Member) -> Member:
    """The row by which the teacher knows this student."""
    rows = next((rows for rows in students_in(member.room) if member.player in rows), None)
    return Member(member.room, rows[0]) if rows else member


def join(room: Room, one: str, other: str) -> None:
    log, session = room.log, room.session.id
    with room.changing():
        if not {one, other} <= {*room.members, *room.removed}:
            raise StaleError("One of those students has been deleted.")
        student = new_id()
        for row in (*rows_of(log, session, one), *rows_of(log, session, other)):
            log.personal.put(session, row, _SAME_STUDENT, student=student)


def detach(room: Room, row: str) -> None:
    with room.changing():
        room.log.personal.drop(room.session.id, row, _SAME_STUDENT)


def shared_a_browser(room: Room, rows: list[str]) -> set[str]:
    """The other rows that have been used in a browser where one of these has."""
    arrivals = room.log.personal.find("device/joined/*", room.session.id)
    uses = [(each.key.rpartition("/")[2], each.player) for each in arrivals]
    uses += devices.players_by_device(room.log, MEMBER, room.session.id).items()
    browsers = {device for device, row in uses if row in rows}
    return {row for device, row in uses if device in browsers and row not in rows}
