"""Open pages follow what is changed elsewhere, without a tap or a reload."""

import pytest

import widgets
from engine.trinity import Rules
from playtests.design import Design
from sessions.people import invitations
from sessions.rooms.members import enter
from sessions.rooms.room import Room
from sessions.rooms.seating import Seating
from sessions.session import Session
from sessions.store.log import Log
from sessions.versions import Version
from widgets.core.stage import Stage
from widgets.core.visitor import Visitor


@pytest.fixture
def open_page(log, monkeypatch):
    """On a connection of its own, as another tab is."""

    def opened(*makers, **visitor):
        visitor = Visitor(Log(log.folder, log.now), **visitor)
        monkeypatch.setattr(Stage, "of_kernel", Stage(lambda: visitor, served=True))
        return [make() for make in makers]

    return opened


def shown(screen):
    screen.poll()
    return screen.html


def test_mastery_and_the_harder_switch_reach_a_lessons_other_boxes(open_page):
    first, second = open_page(*[lambda: widgets.practice("categories")] * 2)
    [(right,)] = first.panel.question.exercise.right
    first.press(f"answer:1:{right}")
    second.poll()
    assert second.value == first.value > 0
    first.press("choose_track:True")
    assert 'data-do="choose_track:True" aria-pressed="true"' in shown(second)


@pytest.mark.parametrize(
    "make",
    [
        widgets.trinity_poker,
        widgets.version_editor,
        widgets.playtest_list,
        widgets.recorder,
        widgets.host_rooms,
        widgets.rules_lab,
        lambda: widgets.printable("playtest"),
    ],
)
def test_a_renamed_version_is_offered_by_its_new_name(log, open_page, make):
    Design(log).save(Version("Six cards", Rules(hand_size=6)))
    [screen] = open_page(make)
    assert "Six cards" in screen.html
    Design(log).save(Version("Seven cards", Rules(hand_size=7)), replacing="Six cards")
    assert ("Seven cards" in shown(screen), "Six cards" in screen.html) == (True, False)


@pytest.mark.parametrize(
    "make", [widgets.questionnaire, widgets.question_editor, lambda: widgets.printable("playtest")]
)
def test_an_edited_question_is_shown(log, open_page, make):
    session = Session.open(log, "playtest", "Night")
    enter(log, Room.open(session).code, "this computer", "")
    [screen], design = open_page(make), Design(log)
    design.ask([design.questions[0]._replace(wording="It dragged on.")])
    assert "It dragged on." in shown(screen)


@pytest.mark.parametrize(
    "make", [widgets.playtest_list, widgets.recorder, widgets.questionnaire, widgets.import_export]
)
def test_a_deleted_playtest_goes(log, open_page, make):
    session = Session.open(log, "playtest", "Kitchen table")
    [screen] = open_page(make, invitation=invitations.token_for(session, invitations.RECORD))
    assert "Kitchen table" in screen.html
    log.erase(session.id)
    assert "Kitchen table" not in shown(screen)


def test_someone_who_is_removed_from_a_room_is_told(log, open_page):
    room = Room.open(Session.open(log, "class", "Year 9"))
    member = enter(log, room.code, "phone", "")
    [screen] = open_page(widgets.room, device="phone", is_host=False)
    room.refresh()
    Seating(room).remove(member.player)
    assert "no longer in this room" in shown(screen)
