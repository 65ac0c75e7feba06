import pytest

from engine import liars
from playtests.frames.reading import read_frames
from playtests.measures.debrief.counts import not_recorded
from sessions.rooms import presence
from sessions.rooms.members import Member, allow_typed_names, enter
from sessions.rooms.seating import Seating
from sessions.store.database import StorageError
from sessions.tables.autopilot import Autopilot
from sessions.tables.table import Player
from tests.sessions.support import everyone_is_here, finish, move, new_room, new_table
from tests.widgets.support import Page
from widgets.core.check_in import CheckIn
from widgets.core.visitor import Visitor
from widgets.games.local import table_panel
from widgets.rooms.console import Console
from widgets.rooms.door import Door
from widgets.rooms.player import RoomPage


def started(log, people, kind="playtest"):
    seating = Seating(new_room(log, people, kind))
    seating.seat_everyone(seating.room.members)
    seating.start()
    return seating


def run(pilot):
    work = pilot.due()
    return work and (work()() or True)


def test_players_who_sit_out_get_their_own_cards_back(log):
    seating = started(log, 4)
    (table,) = seating.tables
    before = list(table.deal.players)
    for player in before[:2]:
        seating.move(player, None)
    for player in before[1::-1]:
        seating.move(player, table.id)
    assert seating.table(table.id).deal.players == before


def test_a_timer_counts_from_now_and_an_absent_player_costs_one_wait(log, clock):
    table = new_table(log, liars.Rules(), people=3)
    slow, pilot = table.to_move, Autopilot(table)
    other = Page(table_panel(table, [next(p for p in table.people if p != slow)]))
    clock.wait(100)
    table.set_timer(20)
    assert not run(pilot)
    clock.wait(15)
    assert not run(pilot)
    assert "claiming · 5 s" in other.text
    clock.wait(5)
    assert run(pilot)
    assert "ran out of time, so a bot took the turn. A bot opened with" in other.text
    assert "bot playing" in other.text
    assert table.bot_for(slow)


def test_a_clock_set_back_does_not_stall_the_bots(log, clock):
    table = new_table(log, people=0, bots=2)
    pilot = Autopilot(table)
    clock.wait(-3600)
    assert not run(pilot)
    clock.wait(1)
    assert run(pilot)


def test_others_see_who_is_away(log, clock):
    started(log, 3)
    page = Page(RoomPage(Visitor(log, "device 0")))
    CheckIn(Visitor(log, "device 1", notebook="play/room"))()
    clock.wait(4)
    assert page.text.count("away") == 1


def test_each_leaves_a_result_in_their_own_time(log):
    table = new_table(log)
    quick, slow = (Page(table_panel(table, [player])) for player in table.people)
    finish(table)
    quick.tap("Next deal")
    slow.tap("4")
    assert "The others have begun the next one" in slow.text
    slow.tap("Join the next deal")
    assert len(table.deals) == 2
    assert "Deal 2" in slow.text
    assert read_frames(log).answers["deal"].tolist() == [table.deal_id(1)]


def test_a_latecomer_does_not_inherit_a_bots_moves(log):
    table = new_table(log, people=1, bots=1)
    move(table)
    move(table)
    late = Player("late")
    table.seat(late, table.chair_for(late.id))
    finish(table)
    frames = read_frames(log)
    assert frames.seats["bot"].notna().tolist() == [False, True]
    assert len(frames.playing_seats) == frames.deals["people"][0] == 1


def test_the_hosts_page_says_what_is_dealt_and_can_always_seat_everyone(log):
    seating = started(log, 2)
    page = Page(Console(Visitor(log), seating.room, lambda: None))
    page.change(game="liars")
    assert "Trinity Poker To play Liar’s Poker, clear the tables" in page.text
    for player in seating.room.members:
        seating.move(player, None)
    everyone_is_here(seating.room)
    page.tap("Seat everyone")
    assert [table.game.name for table in seating.tables] == ["liars"]


def test_only_those_who_are_here_are_seated(log):
    room = new_room(log, 4)
    page = Page(Console(Visitor(log), room, lambda: None))
    with pytest.raises(ValueError, match="Nobody is here"):
        page.tap("Seat everyone")
    presence.mark(log, "device 2", "play/room")
    page.tap("Seat everyone")
    assert list(room.seats) == [room.members[2]]


def test_someone_who_has_just_typed_the_code_is_seated(log):
    room = new_room(log, 0)
    Door(Visitor(log, "phone")).enter(room.code)
    room.refresh()
    Page(Console(Visitor(log), room, lambda: None)).tap("Seat everyone")
    assert len(room.seats) == 1


def test_a_move_is_told_to_its_player_as_theirs_and_to_the_others_by_name(log):
    seating = started(log, 3, "class")
    [table] = seating.tables
    opener = Member(seating.room, table.to_move)
    move(table, "claim a pair of jacks")
    for number, player in enumerate(seating.room.members):
        who = "You" if player == opener.player else opener.name
        page = Page(RoomPage(Visitor(log, f"device {number}")))
        assert f"{who} opened with a pair of jacks." in page.text


def test_a_fifth_liar_joins_the_other_four(log):
    seating = started(log, 4, "class")
    seating.seat_latecomer(enter(log, seating.room.code, "late", "school").player)
    assert [len(table.people) for table in seating.tables] == [5]


def test_one_browser_cannot_fill_a_room_and_leaves_no_ghost_at_a_table(log):
    seating = started(log, 3)
    page, code = Page(RoomPage(Visitor(log, "device 0"))), seating.room.code
    for _ in range(3):
        page.tap("Not you")
        page.tap("Join", code=code)
    assert "3 people have already joined on this device" in page.text
    assert [len(table.people) for table in seating.tables] == [2]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("\u200b", "missing"),
        ("\u3164\u2800", "missing"),
        ("Sa\u200bm", "already someone"),
        ("bot fox", "taken for someone else"),
        ("Y\u00adou", "taken for someone else"),
    ],
)
def test_names_that_would_mislead_are_refused(log, name, cause):
    room = new_room(log, 2)
    allow_typed_names(room, True)
    first, second = (Member(room, player) for player in room.members)
    first.rename("\u202eSam")
    assert first.name == "Sam"
    with pytest.raises(ValueError, match=cause):
        second.rename(name)


def test_send_reaches_a_closed_page_once(log, clock):
    room = new_room(log, 2)
    room.record("sent", notebook="lessons/2-who-wins")
    opened = [CheckIn(Visitor(log, "device 0", notebook="home"))() for _ in range(2)]
    assert "2-who-wins" in opened[0].url
    assert opened[1] is None
    clock.wait(86_400)
    assert CheckIn(Visitor(log, "device 1", notebook="home"))() is None


def test_a_join_that_met_a_full_disk_can_be_tried_again(log, monkeypatch):
    room = new_room(log, 0)
    page = Page(RoomPage(Visitor(log, "phone", query={"code": room.code})))

    def full(*_):
        raise StorageError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(log, "append", full)
        page.panel.connected()
    assert "The disk is full." in page.text
    page.tap("Try again")
    assert "You’re in." in page.text
    assert len(room.session.names()) == 1


def test_a_stand_ins_play_is_not_a_persons_and_next_deal_ends_it(log):
    table = new_table(log, people=2)
    gone = table.to_move
    page = Page(table_panel(table, [gone]))
    table.stand_in(gone, bot_plays=True)
    assert "Waiting for a bot" in page.text
    finish(table)
    frames = read_frames(log)
    assert frames.playing_seats["player"].tolist() == [p for p in table.people if p != gone]
    assert not frames.name(gone).startswith("Bot")
    page.tap("Next deal")
    table.refresh()
    assert not table.bot_for(gone)
    log.personal.erase(table.session, gone)
    assert read_frames(log).name(gone) == "Someone"


def test_nobody_is_told_to_time_deals_that_were_played_on_screens(log):
    table = new_table(log, people=2)
    for player in table.people:
        table.stand_in(player, bot_plays=True)
    finish(table)
    assert [advice.split()[0] for advice in not_recorded(read_frames(log))] == ["Ask"]
