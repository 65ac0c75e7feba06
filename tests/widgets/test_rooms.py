import socket
import subprocess
import sys
from functools import partial
from types import SimpleNamespace

import psutil
import pytest

import widgets
from blufflab import network
from engine.trinity import Rules
from playtests.design import Design
from sessions.rooms.members import Member
from sessions.rooms.seating import Seating
from sessions.session import playtests_in
from sessions.store.settings import LETS_OTHERS_IN
from sessions.versions import Version
from tests.sessions.support import everyone_is_here, new_room
from tests.widgets.support import Page
from widgets.core.check_in import CheckIn
from widgets.core.stage import Stage
from widgets.core.visitor import Visitor
from widgets.rooms.host import Rooms
from widgets.rooms.invitation import Invitation
from widgets.rooms.player import RoomPage


def test_the_hosts_note_and_others_codes_stay_off_a_players_page(log):
    room = new_room(log, 3)
    host = Page(Rooms(Visitor(log)))
    host.tap("Test room")
    member, other = (Member(room, player) for player in room.members[:2])
    host.tap(member.name)
    host.tap("Save", note="<b>Sam</b>")
    everyone_is_here(room)
    host.tap("Seat everyone")
    host.tap("Start all")
    page = Page(RoomPage(Visitor(log, "device 0")))
    assert "<b>Sam</b>" in host.text
    assert member.personal_code in page.text
    assert other.name in page.text
    assert not any(word in page.screen.html for word in ("Sam", other.personal_code, "chip"))


def test_a_link_joins_only_once_a_browser_shows_it(log):
    room = new_room(log, 0)
    page = Page(RoomPage(Visitor(log, "phone", query={"code": room.code})))
    assert Member.on(log, "phone") is None
    page.panel.connected()
    assert Member.on(log, "phone").alias in page.text


def test_an_open_page_follows_its_room_to_the_end(log):
    room = new_room(log, 1)
    page = Page(RoomPage(Visitor(log, "device 0")))
    Seating(room).remove(room.members[0])
    assert "no longer in this room" in page.text
    log.erase(room.session.id)
    assert "Room code" in page.text


def test_seating_calls_everyone_to_their_table(log):
    room = new_room(log, 3)
    attend = CheckIn(Visitor(log, "device 0", notebook="lessons/1-meet-the-hands"))
    assert attend() is None
    Seating(room).seat_everyone(room.members)
    assert "play/room" in attend().url


@pytest.fixture
def interfaces(monkeypatch):
    found = {"docker0": "172.17.0.1", "lo": "127.0.0.1", "wlan0": "192.168.1.7", "eth0": "10.0.0.2"}
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=ip)] for n, ip in found.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "eth0") for n in found}
    )
    return entries


def test_the_invitation_uses_the_likeliest_address_or_says_why_not(log, interfaces):
    visitor, room = Visitor(log, origin="http://127.0.0.1:8866"), new_room(log, 0)
    visitor.lan = lambda: network.addresses(8866)
    page = Page(Invitation(visitor, room))
    assert "Only this computer can join" in page.text
    for answer, are_let_in in (("Cancel", False), ("Yes, let them in", True)):
        page.tap("Let other devices in")
        assert not visitor.others_are_let_in
        page.tap(answer)
        assert visitor.others_are_let_in == are_let_in
    assert [address.interface for address in visitor.lan()] == ["wlan0", "docker0"]
    assert Invitation(visitor, room).url == f"http://192.168.1.7:8866/join?code={room.code}"
    assert "192.168.1.7" in page.text
    log.settings.put(LETS_OTHERS_IN, False)
    assert "192.168.1.7" not in Page(page.panel).text
    visitor.let_others_in()
    del interfaces["wlan0"], interfaces["docker0"]
    assert "on no network" in Page(Invitation(visitor, room)).text


@pytest.mark.parametrize("name", ["host_rooms", "filters", "trinity_poker"])
def test_the_kernel_keeps_the_hosts_widgets_from_others_too(log, monkeypatch, name):
    for is_host in (True, False):
        stage = Stage(partial(Visitor, log, "phone", is_host), served=True)
        monkeypatch.setattr(Stage, "of_kernel", stage)
        assert ("This is for the host" in getattr(widgets, name)().html) is not is_host


def test_students_kernels_load_neither_pandas_nor_plotly():
    code = "import sys, widgets; print({'pandas', 'plotly', 'scipy'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_rooms_that_are_given_no_name_can_be_told_apart(log):
    host = Page(Rooms(Visitor(log)))
    for _ in range(3):
        host.tap("Make the room", kind="class")
        host.tap("← All rooms")
    names = {room.session.name for room in host.panel.rooms()}
    assert names == {"My class", "My class 2", "My class 3"}


def test_a_room_alternates_two_versions_or_names_the_one_that_screens_cannot_play(log):
    Design(log).save(Version("Short", Rules(rounds=2)))
    Design(log).save(Version("Teams", Rules(house_rules="Play in pairs")))
    host = Page(Rooms(Visitor(log)))
    with pytest.raises(ValueError, match="“Teams” has house rules"):
        host.tap("Make the room", kind="playtest", other="Teams")
    host.tap("Make the room", kind="playtest", other="Short")
    (session,) = playtests_in(log)
    assert [version.name for version in session.versions] == ["Standard", "Short"]


def test_a_jupyter_server_with_no_class_address_says_whom_to_ask(log):
    visitor = Visitor(log, origin="https://hub.example/user/ann/blufflab")
    page = Page(Invitation(visitor, new_room(log, 0)))
    assert "ask its administrator" in page.text
    assert not page.buttons("Let other devices in")
