import pytest

from sessions.rooms import codes, members, presence
from sessions.rooms import room as rooms
from sessions.rooms.members import Member, enter
from sessions.rooms.room import Room
from sessions.rooms.seating import Seating
from sessions.session import Session
from sessions.tables.autopilot import Autopilot
from tests.sessions.support import finish, move, new_room, stored_bytes


def arrive(room, device):
    member = enter(room.log, room.code, device, "school")
    room.refresh()
    Seating(room).seat_latecomer(member.player)
    return member.player


@pytest.mark.parametrize("people", [*range(1, 13), 29, 30, 31])
def test_one_tap_seats_everyone_at_tables_of_3_to_5(log, people):
    seating = Seating(new_room(log, people))
    seating.seat_everyone(seating.room.members)
    assert sorted(p for table in seating.tables for p in table.people) == sorted(
        seating.room.members
    )
    assert all(3 <= len(table.players) <= 5 for table in seating.tables)
    assert all(len(table.people) == len(table.players) for table in seating.tables) == (people > 2)


def test_aliases_differ_and_a_device_joins_once(log):
    room = new_room(log, 30)
    assert len({name.split()[1] for name in room.session.names().values()}) == 30
    assert enter(log, f" {room.code.lower()} ", "device 0", "").player == room.members[0]


def test_a_personal_code_works_on_a_new_device_even_when_the_room_is_closed(log):
    room = new_room(log, 2)
    room.configure(closed=True)
    with pytest.raises(ValueError, match="closed to newcomers"):
        enter(log, room.code, "wiped", "")
    enter(log, Member(room, room.members[1]).personal_code.lower(), "wiped", "")
    assert Member.on(log, "wiped").player == room.members[1]


def test_typed_names_only_while_the_host_allows_them(log):
    room = new_room(log, 1)
    member = Member(room, room.members[0])
    with pytest.raises(ValueError, match="not turned typed names on"):
        member.rename("Sam")
    members.allow_typed_names(room, True)
    with pytest.raises(ValueError, match="24 characters at most"):
        member.rename("S" * 25)
    member.rename("Sam")
    assert member.name == "Sam"
    members.allow_typed_names(room, False)
    assert member.name == member.alias


def test_wrong_codes_are_limited_for_a_while_without_stopping_the_class(log, clock):
    room = new_room(log, 0)
    for _ in range(codes.WRONG_CODES_PER_DEVICE):
        with pytest.raises(ValueError, match="No open room"):
            enter(log, "AAAAA", "guesser", "school")
    with pytest.raises(ValueError, match="Wait five minutes"):
        enter(log, room.code, "guesser", "school")
    assert enter(log, room.code, "classmate", "school")
    clock.wait(codes.WRONG_CODE_SECONDS)
    assert enter(log, room.code, "guesser", "school")


def test_new_cookies_do_not_lift_the_limit_on_an_address(log, monkeypatch):
    monkeypatch.setattr(codes, "WRONG_CODES_PER_ADDRESS", 3)
    for number, cause in enumerate(["No open room"] * 3 + ["Wait five minutes"]):
        with pytest.raises(ValueError, match=cause):
            enter(log, "AAAAA", f"cookie {number}", "one address")


def test_limits_on_rooms_and_members(log, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_ROOMS", 1)
    monkeypatch.setattr(members, "MOST_MEMBERS", 2)
    room = new_room(log, 2, "playtest")
    with pytest.raises(ValueError, match="room is full"):
        enter(log, room.code, "third", "")
    with pytest.raises(ValueError, match="End one first"):
        new_room(log, 0)
    Seating(room).end()
    assert Room.open(Session.open(log, "class", "Next"))


def test_a_class_plays_only_liars_poker(log):
    with pytest.raises(ValueError, match="only Liar"):
        new_room(log, 0).configure(game="trinity")


def started(log, people, kind="class"):
    seating = Seating(new_room(log, people, kind))
    seating.seat_everyone(seating.room.members)
    seating.start()
    return seating


def test_latecomers_play_at_once_and_then_together(log):
    seating = started(log, 5)
    first, second = arrive(seating.room, "late 1"), arrive(seating.room, "late 2")
    table = seating.table_of(first)
    assert table.people == [first, second]
    assert table.in_play
    assert {first, second} <= set(table.deal.players)


def test_a_latecomer_to_trinity_is_in_the_next_deal(log):
    seating = started(log, 3, "playtest")
    late = arrive(seating.room, "late")
    table = seating.table_of(late)
    finish(table)
    table.start_deal(table.turn)
    assert [late in deal.players for deal in table.deals] == [False, True]


def test_pausing_stops_every_table_and_its_bots(log, clock):
    seating = started(log, 8)
    seating.set_timer(20)
    pilots = [Autopilot(table) for table in seating.tables]
    seating.pause()
    clock.wait(100)
    for table in seating.tables:
        with pytest.raises(ValueError, match="paused"):
            move(table)
    seating.start()
    assert [pilot.due() for pilot in pilots] == [None, None]
    clock.wait(20)
    assert all(pilot.due() for pilot in pilots)


def test_a_bot_stands_in_and_gives_the_seat_back(log):
    [table] = started(log, 3).tables
    away = table.to_move
    table.stand_in(away, bot_plays=True)
    with pytest.raises(ValueError, match="A bot is playing"):
        table.play(away, "claim a pair", table.turn)
    move(table)
    table.stand_in(away, bot_plays=False)
    finish(table)
    assert [e.body["by"] for e in table.deal.moves if e.body["player"] == away][:2] == [
        "bot",
        "person",
    ]


def test_someone_removed_leaves_a_bot_and_cannot_walk_back_in(log):
    seating = started(log, 4)
    room, gone = seating.room, seating.room.members[0]
    seating.remove(gone)
    finish(seating.tables[0])
    for code, device in ((room.code, "device 0"), (Member(room, gone).personal_code, "another")):
        with pytest.raises(ValueError, match="taken you out"):
            enter(log, code, device, "")
    members.let_back_in(room, gone)
    assert gone in seating.table_of(arrive(room, "device 0")).people


def test_seating_by_hand(log):
    seating = Seating(new_room(log, 4))
    first, *others = seating.room.members
    seating.move(first, "new")
    for player in others:
        seating.move(player, seating.room.tables[0])
    assert [len(table.players) for table in seating.tables] == [4]
    seating.move(first, None)
    seating.seat_latecomer(first)
    assert seating.tables[0].people == others


def test_a_deleted_student_is_gone_from_the_files(log):
    seating = started(log, 4)
    member = Member(seating.room, seating.room.members[0])
    member.set_note("Quillon Zebulon")
    traces = [member.alias, member.personal_code.replace("-", ""), "Quillon", "device 0"]
    assert all(trace.encode() in stored_bytes(log) for trace in traces)
    seating.erase(member.player)
    assert not any(trace.encode() in stored_bytes(log) for trace in traces)


def test_presence_fades(log, clock):
    room = new_room(log, 2)
    presence.mark(log, "device 1", "play/room")
    assert presence.sightings(room) == {room.members[1]: (0, "play/room")}
    clock.wait(presence.HERE_SECONDS)
    assert not presence.sightings(room)[room.members[1]].here
    clock.wait(presence.NEARBY_SECONDS)
    assert presence.sightings(room) == {}
