"""Homework, from a student's browser to the class's marks."""

import base64
import textwrap
import zlib
from random import Random

import pytest

from engine.exercises import DRILLS, Asked
from sessions.classes import checks
from sessions.classes.hand_in import SHORT_LENGTH, HandIn, Work, read_codes
from sessions.classes.learner import Learner
from sessions.rooms.members import Member
from sessions.store.log import Log
from tests.sessions.support import new_room
from tests.widgets.support import Page
from widgets.core.visitor import Visitor
from widgets.site.handing_in import HandingIn
from widgets.site.homework import Homework
from widgets.teaching.destinations import Destinations
from widgets.teaching.student import StudentPage


@pytest.fixture
def home(clock):
    with Log.scratch(clock) as log:
        yield Visitor(log, is_host=False, on_site=True)


@pytest.fixture
def room(log):
    return new_room(log, 3)


def work(learner, count, key=None, seed=1):
    rng = Random(seed)
    for number in range(count):
        asked = Asked(rng.choice(list(DRILLS)), rng.getrandbits(48))
        exercise = asked.exercise()
        learner.answer(asked, exercise.mark(min(exercise.right)), key and f"{key}/{number}")


def code_of(home, name="Ada", code=""):
    return HandIn.of(home.learner(), name, code).code()


def paste(room, text):
    page = Page(Homework(room))
    page.tap("Read the codes", codes=text)
    return page


def student(room, place=0):
    return Learner(room.log, room.session.id, room.members[place])


def test_a_code_survives_a_mail_and_handing_in_again_doubles_nothing(home, room):
    work(home.learner(), 20)
    home.learner().save("level/1")
    page = Page(HandingIn(home))
    page.tap("Go on", name="Ada", code=Member(room, room.members[0]).personal_code.lower())
    first = page.soup.textarea.text
    assert len(first) < 1200
    work(home.learner(), 5, seed=2)
    later = page.tap("Download the file").content.decode()
    for text in ("\r\n> ".join(textwrap.wrap(f"Hello {first} bye", 60)), later + first):
        board = paste(room, text)
        assert "Matched by code" in board.text
        assert board.tap("Add to the marks") == "Added the homework of 1 student."
    assert paste(room, later).tap("Add to the marks") == "All of that was already in the marks."
    at_home, in_class = home.learner().notes("answer/*"), student(room).notes("answer/*")
    assert [each.body for each in in_class] == [each.body for each in at_home]
    assert (len(in_class), len(student(room).notes("level/*"))) == (25, 1)


def test_a_long_code_keeps_the_latest_and_the_file_fills_in_the_rest(home, room):
    work(home.learner(), 300)
    whole = HandIn.of(home.learner(), Member(room, room.members[0]).alias.upper(), "")
    assert len(whole.short().code()) <= SHORT_LENGTH < len(whole.code())
    for hand_in in (whole.short(), whole):
        paste(room, hand_in.code()).tap("Add to the marks")
        assert len(student(room).notes("answer/*")) == len(hand_in.answers)


def test_an_unknown_name_waits_for_the_teacher_who_is_asked_once_and_warned_of_copies(home, room):
    work(home.learner(), 2)
    board = paste(room, code_of(home, "<b>Nobody</b>"))
    assert "<b>Nobody</b> : 2 answers. Choose who this is." in board.text
    with pytest.raises(ValueError, match="Choose whose"):
        board.tap("Add to the marks")
    board.tap("Add to the marks", **{board.soup.select_one("select")["name"]: room.members[1]})
    assert len(student(room, 1).notes("answer/*")) == 2
    assert "Matched by an earlier hand-in" in paste(room, code_of(home, "<b>Nobody</b>")).text
    stranger = paste(room, code_of(home, "Sam"))
    assert "Choose who this is. The same browser’s work was also handed in" in stranger.text
    owner, friend = (Member(room, player) for player in room.members[1:])
    friend.set_note("Grace H")
    assert f"also handed in for {owner.name}" in paste(room, code_of(home, "grace h")).text


def test_a_check_begun_in_class_is_not_finished_at_home(home, room):
    work(student(room), 3, "check/before", seed=5)
    for occasion in ("before", "after"):
        work(home.learner(), 10, f"check/{occasion}")
    board = paste(room, code_of(home, name := Member(room, room.members[0]).alias))
    assert board.tap("Add to the marks") == "Nothing was added."
    assert f"The check before was left out for {name}: they began it in class" in board.text
    assert f"The check after was left out for {name}: it is closed" in board.text
    checks.set_open(room, "after", True)
    assert board.tap("Add to the marks") == "Added the homework of 1 student."
    assert [len(student(room).notes(f"check/{o}*")) for o in ("before", "after")] == [3, 10]
    assert not board.panel.waiting


def test_homework_that_went_to_the_wrong_student_can_be_taken_back(home, room, clock):
    work(student(room), 2, seed=5)
    in_class = student(room).notes("answer/*")
    Member(room, room.members[0]).set_note("O’Neil, Zoë")
    for level in (1, 2):
        work(home.learner(), 3, seed=level)
        home.learner().save(f"level/{level}")
        board = paste(room, code_of(home, "zoe oneil"))
        assert "Matched by a similar name" in board.text
        board.tap("Add to the marks")
    clock.wait(60)
    student(room).save("level/2")
    page = Page(StudentPage(room, room.members[0], Destinations(Visitor(room.log)), lambda: None))
    page.tap("Take homework back")
    page.tap("Yes")
    assert student(room).notes("answer/*") == in_class
    assert [each.key for each in student(room).notes("level/*")] == ["level/2"]
    assert "Take homework back" not in page.text
    assert "also handed in" not in paste(room, code_of(home, "Sam")).text


def test_a_check_that_was_reset_does_not_come_back_with_an_old_code(home, room, clock):
    work(home.learner(), 12, "check/before-2")
    code = code_of(home, Member(room, room.members[0]).alias)
    assert ": the check before." in paste(room, code).text
    paste(room, code).tap("Add to the marks")
    clock.wait(60)
    checks.reset(room, "before", room.members)
    board = paste(room, code)
    assert board.tap("Add to the marks") == "Nothing was added."
    assert "you have reset it since" in board.text


def packed(content):
    return f"BLUFF1.{base64.b64encode(zlib.compress(content)).decode().rstrip('=')}.END"


def forged(key="answer/", **changes):
    body = {"drill": "name_pair", "seed": 1, "given": [0], "right": True, "misconception": None}
    return HandIn("abc", "Eve", "", 0, [Work(key, 1e9, body | changes)]).code()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("See you on Monday", "has no homework code"),
        (forged()[:-30], "cut short"),
        (forged()[:40] + forged()[44:], "cut short or changed"),
        (forged().replace("BLUFF1", "BLUFF2"), "newer Bluff Lab"),
        (forged("profile"), "changed"),
        (forged("level/1"), "no lesson gives"),
        (forged(right="yes"), "no lesson gives"),
        (forged(drill=next(iter(DRILLS)), about={"cards": "Zz"}), "no lesson gives"),
        (packed(b" " * 50_000_000), "changed"),
        (packed(b"[" * 100_000), "changed"),
        (packed(b'["a","Eve","",0,["answer/ seed"],[1],{"seed":[NaN]}]'), "changed"),
        (packed(b'["a","Eve","",0,["answer/ seed"],[1],{"seed":[]}]'), "changed"),
    ],
    ids=range(12),
)
def test_what_is_not_homework_is_named_and_spoils_no_other(home, room, text, cause):
    work(home.learner(), 1)
    board = Page(Homework(room))
    files = {"files": ["bad.txt", "good.txt"]}
    board.screen.press(
        "read_files", files | {"contents": [text.encode(), code_of(home).encode("utf-16")]}
    )
    assert cause in board.soup.select_one(".bl-wrong").text
    assert [each.hand_in.name for each in board.panel.waiting.values()] == ["Ada"]
    assert read_codes(forged())[1] == []


def test_starting_afresh_leaves_nothing_for_the_next_student(home):
    work(before := home.learner(), 1)
    page = Page(HandingIn(home))
    page.tap("Go on", name="Ada")
    page.tap("Start afresh")
    page.tap("Yes")
    assert ("Nothing to hand in" in page.text, home.learner() == before) == (True, False)
