"""What players' and recorders' phones do when a room ends, or its playtest is merged."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from playtests import feedback
from playtests.importing.merging import merge_playtests, take_back
from sessions.people import invitations
from sessions.rooms import members
from sessions.rooms.members import Member
from sessions.rooms.room import Room
from sessions.rooms.seating import Seating
from sessions.session import Session
from tests.sessions.support import finish, new_room
from tests.widgets.support import Page
from widgets.core.bookmarks import make_current
from widgets.core.stage import Stage
from widgets.core.visitor import Visitor
from widgets.games.local import LocalGame
from widgets.playtesting.questionnaire import Questionnaire, field_of
from widgets.recorder.page import RecorderPage
from widgets.rooms.host import Rooms
from widgets.rooms.player import RoomPage

ENJOYED = field_of(feedback.USUAL_QUESTIONS[0])


def guest(log, device="device 0", **query):
    return Visitor(log, device, is_host=False, query=query)


def feedback_link(session):
    return {"for": invitations.token_for(session, invitations.FEEDBACK)}


@pytest.mark.parametrize("by_link", [False, True])
@pytest.mark.parametrize("merged", [False, True])
def test_a_player_answers_as_themselves_after_the_room_ends(log, by_link, merged):
    room = new_room(log, 2, "playtest")
    session, player = room.session, room.members[0]
    query = feedback_link(session) if by_link else {}
    page = Page(Questionnaire(guest(log, **query)))
    Seating(room).end()
    if merged:
        session = Session.open(log, "playtest", "The same night")
        merge_playtests(log, room.session.id, session.id)
    page.tap("Send", **{ENJOYED: "4"})
    assert (feedback.respondents(session), len(session.names())) == ({player}, 2)
    assert Page(Questionnaire(guest(log, **query))).buttons("Change my answers")


def test_the_end_of_a_room_leads_its_players_to_the_questionnaire_but_not_one_removed(log):
    room = new_room(log, 2, "playtest")
    stayed, removed = (Page(RoomPage(guest(log, f"device {number}"))) for number in range(2))
    Seating(room).remove(room.members[1])
    Seating(room).end()
    assert "Give your feedback" in stayed.text
    assert "Give your feedback" not in removed.text
    assert "Which playtest?" in Page(Questionnaire(guest(log, "device 1"))).text


def test_a_former_members_device_can_be_passed_on_and_the_hosts_follows_the_next_playtest(log):
    room = new_room(log, 2, "playtest")
    Seating(room).end()
    tablet = Page(Questionnaire(guest(log, **feedback_link(room.session))))
    tablet.tap("That is not me")
    assert "Who are you?" in tablet.text
    host = Visitor(log, "device 1")
    make_current(host, Session.open(log, "playtest", "Next week").id)
    assert "Next week" in Page(Questionnaire(host)).text


@pytest.mark.parametrize("by_own_code", [False, True])
def test_a_player_is_themselves_in_the_playtests_next_room(log, by_own_code):
    first = new_room(log, 1, "playtest")
    member = Member(first, first.members[0])
    Seating(first).end()
    second, page = Room.open(first.session), Page(RoomPage(guest(log)))
    page.tap("Join", code=member.personal_code if by_own_code else second.code)
    assert f"You are {member.name}" in page.text
    assert len(first.session.names()) == 1


@pytest.mark.parametrize("device", ["device 0", "another phone"])
def test_letting_back_in_reaches_a_phone_that_tried_its_code_again(log, device):
    room = new_room(log, 2, "playtest")
    member = Member(room, room.members[0])
    Seating(room).remove(member.player)
    page = Page(RoomPage(guest(log, device, code=member.personal_code)))
    page.panel.connected()
    assert "taken you out" in page.text
    members.let_back_in(room, member.player)
    assert f"You are {member.name}" in page.text


def test_a_recording_phone_carries_on_through_a_merge_and_its_undoing(log):
    night, other = (Session.open(log, "playtest", name, source="table") for name in "AB")
    for name in ("North", "East"):
        night.add_player(name)
    token = invitations.token_for(night, invitations.RECORD)
    phone = Visitor(log, "phone", is_host=False, invitation=token)
    page = Page(RecorderPage(phone))
    page.tap("These are the seats")
    page.tap("Start the deal")
    merge_playtests(log, night.id, other.id)
    for each in (page, Page(RecorderPage(phone))):
        assert "North puts down" in each.text
        assert each.panel.session.id == other.id
    take_back(log)
    assert "North puts down" in page.text
    assert page.panel.session.id == night.id


def test_feedback_from_a_table_goes_to_that_tables_playtest(log, monkeypatch):
    host = Visitor(log)
    monkeypatch.setattr(Stage, "of_kernel", Stage(lambda: host, served=True))
    game = Page(LocalGame(host, "trinity"))
    game.tap("Deal")
    table = game.panel.panel.table
    make_current(host, Session.open(log, "playtest", "Another night").id)
    finish(table)
    address = urlsplit(game.soup.find("a", string="Give feedback")["href"])
    page = Page(Questionnaire(Visitor(log, query=dict(parse_qsl(address.query)))))
    assert page.panel.session.id == table.session
    assert "Which playtest?" in Page(Questionnaire(guest(log, playtest=table.session))).text


def test_a_bot_is_sent_away_and_its_chips_wait_for_the_player_whose_chair_it_had(log):
    room = new_room(log, 3, "playtest")
    seating, player = Seating(room), room.members[0]
    seating.seat_everyone(room.members)
    seating.start()
    [table] = seating.tables
    seat = table.deal.players.index(player)
    seating.remove(player)
    host = Page(Rooms(Visitor(log)))
    host.tap("Test room")
    host.tap("Send away")
    assert "leaves after this deal" in host.text
    finish(seating.table(table.id))
    chips = table.deal.end.body["stacks"][seat]
    table.start_deal(table.turn, seed=1)
    assert set(table.deal.players) == set(table.people)
    finish(table)
    members.let_back_in(room, player)
    seating.seat_latecomer(player)
    table.start_deal(table.turn, seed=2)
    assert table.deal.start.body["stacks"][table.deal.players.index(player)] == chips


def test_a_table_keeps_two_players_and_can_have_a_bot_back(log):
    room = new_room(log, 1, "playtest")
    Seating(room).seat_everyone(room.members)
    host = Page(Rooms(Visitor(log)))
    host.tap("Test room")
    host.tap("Send away")
    assert host.why_not("Send away") == "A table needs two players."
    host.tap("Add a bot")
    assert len(Seating(room).tables[0].players) == 3
