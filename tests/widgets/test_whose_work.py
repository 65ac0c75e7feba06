"""Whose work is whose: joined rows, shared devices, removed students and re-marked questions."""

import pytest

from engine.exercises.own import declared
from sessions.classes import checks
from sessions.classes.roster import Entry, enrol
from sessions.rooms.members import Member
from tests.sessions.support import new_room, stored_bytes
from tests.widgets.classroom import answer, ask_own, board_of, sheet, student, take_check
from tests.widgets.support import Page
from widgets.core.check_in import CheckIn
from widgets.core.visitor import Visitor
from widgets.lessons.check import Check
from widgets.lessons.cover import Cover
from widgets.lessons.levels import Levels
from widgets.lessons.own_question import OwnQuestion
from widgets.lessons.practice import Practice
from widgets.rooms.console import Console
from widgets.rooms.door import Door


def practise(log, number, times=1, right=True):
    for _ in range(times):
        log.now.wait(1)
        answer(Page(Practice(student(log, number), ["kickers"])), right)


def type_code(log, number, code):
    visitor = student(log, number)
    Door(visitor).enter(code)
    return Page(Levels(visitor, [1]), log, Cover(visitor))


def marks(board, *columns):
    return {row["Name"]: tuple(row[each] for each in columns) for row in sheet(board)}


@pytest.fixture
def room(log):
    """Device 0 came by the room's code. Zoe and Al are on the list, with made-up names."""
    room = new_room(log, 1)
    enrol(room, [Entry("007", "Zoe North"), Entry("008", "Al South")])
    Member(room, room.members[0]).set_note("Walk-in")
    return room


def join_to(board, name, player):
    board.tap(name)
    board.tap("That is who", other=player)
    board.tap("Yes, join")
    board.tap("← Back")


def test_two_rows_with_work_are_joined_and_both_codes_show_all_of_it(log, room):
    board, zoe = board_of(log), Member(room, room.members[1])
    take_check(log, 0, "before", 3)
    practise(log, 0, 2)
    type_code(log, 0, zoe.personal_code)
    practise(log, 0, right=False)
    board.tap("Walk-in")
    assert board.soup.select("[name=other] option")[1].text.endswith("used the same browser")
    board.tap("That is who", other=zoe.player)
    assert "Are Walk-in (14 answers) and Zoe North (1 answer) one student?" in board.text
    board.tap("Yes, join")
    board.tap("← Back")
    assert marks(board, "Student ID", "answers", "right", "check before (of 12)") == {
        "Zoe North": ("007", "3", "2", "3"),
        "Al South": ("008", "", "", ""),
    }
    assert "3 out of 12" in Page(Check(student(log), "before")).text
    board.tap("Class list")
    assert len(board.soup.select(".bl-slips li")) == 2


def test_a_wrong_join_is_undone_with_the_work_done_meanwhile(log, room):
    board, zoe = board_of(log), Member(room, room.members[1])
    practise(log, 0, 2)
    join_to(board, "Walk-in", zoe.player)
    type_code(log, 1, zoe.personal_code)
    assert student(log, 1).member().player == zoe.player
    practise(log, 1, 3, right=False)
    practise(log, 0)
    board.tap("Zoe North")
    board.tap("Detach")
    assert "Walk-in becomes a student apart from Zoe North" in board.text
    board.tap("Yes, detach")
    board.tap("← Back")
    found = marks(board, "answers", "right")
    assert (found["Walk-in"], found["Zoe North"]) == (("3", "3"), ("3", "0"))


def test_of_two_joined_sittings_the_first_finished_counts_alone(log, clock, room):
    board, zoe = board_of(log), Member(room, room.members[1])
    checks.set_open(room, "after", True)
    take_check(log, 0, "after", 4)
    clock.wait(60)
    type_code(log, 1, zoe.personal_code)
    take_check(log, 1, "after", 12)
    join_to(board, "Walk-in", zoe.player)
    found = marks(board, "check after (of 12)", "answers", "Overall (%)")
    assert found["Zoe North"] == ("4", "12", "33")


def test_a_joined_student_is_removed_and_deleted_whole_under_the_teachers_name(log, room):
    board, (walk_in, zoe, _) = board_of(log), room.members
    alias = Member(room, walk_in).name
    join_to(board, "Walk-in", zoe)
    console = Page(Console(Visitor(log), room, lambda: None))
    room.refresh()
    console.tap(alias)
    console.tap("Delete for good")
    assert "This erases Zoe North’s name" in console.text
    console.tap("Remove from room")
    assert room.removed == [walk_in, zoe]
    board.tap("Zoe North")
    board.tap("Delete this student")
    assert "This erases Zoe North’s name" in board.text
    board.tap("Yes, delete")
    assert not any(name.encode() in stored_bytes(log) for name in (alias, "Zoe North", "Walk-in"))


def test_work_left_on_a_tablet_waits_for_the_student_who_says_it_is_theirs(log, room):
    board, zoe, al = board_of(log), *(Member(room, p) for p in room.members[1:])
    take_check(log, 5, "before", 7)
    practise(log, 5, 2)
    page = type_code(log, 5, al.personal_code)
    assert "The check before: 12 of 12 answered Questions answered: 2" in page.text
    page.tap("No, it is not mine")
    assert "Is this your work?" not in page.text
    type_code(log, 5, zoe.personal_code).tap("Yes, it is mine")
    found = marks(board, "check before (of 12)", "answers")
    assert (found["Al South"], found["Zoe North"]) == (("", ""), ("7", "2"))
    assert "Is this your work?" not in type_code(log, 5, al.personal_code).text

    practise(log, 5)
    board.tap("Zoe North")
    board.tap("Give back earlier work")
    board.tap("Yes, give back")
    board.tap("← Back")
    type_code(log, 5, al.personal_code).tap("Yes, it is mine")
    found = marks(board, "check before (of 12)", "answers")
    assert (found["Al South"], found["Zoe North"]) == (("7", "3"), ("", ""))


def test_a_check_begun_in_class_is_not_mixed_with_one_from_a_tablet(log, room):
    take_check(log, 0, "before", 0, length=5)
    take_check(log, 5, "before", 12)
    type_code(log, 5, Member(room, room.members[0]).personal_code).tap("Yes, it is mine")
    assert "Question 6 of 12" in Page(Check(student(log, 5), "before")).text


def test_a_level_under_way_goes_on_after_joining(log, room):
    page = Page(Levels(student(log, 5), [1]))
    page.tap("Deal my cards")
    held = page.cards
    joined = type_code(log, 5, room.code)
    assert "Games under way: 1" in joined.text
    joined.tap("Yes, it is mine")
    assert joined.cards == held
    joined.tap("Pair")
    joined.tap("Claim a pair")
    assert joined.panel.game.view.turns


def test_the_rooms_code_on_a_device_that_is_already_in_asks_who_it_is(log, room):
    first = student(log).member()
    page = type_code(log, 0, room.code)
    assert f"Are you {first.name}?" in page.text
    page.tap("Yes, that is me")
    assert "Are you" not in page.text
    type_code(log, 0, room.code).tap("No, I am someone else")
    assert "Are you" not in type_code(log, 0, room.code).text
    assert student(log).member().player != first.player


def test_sending_one_student_to_the_check_after_opens_it_for_them_alone(log, room):
    board = board_of(log)
    type_code(log, 1, Member(room, room.members[1]).personal_code)
    mine, others = (Page(Check(student(log, number), "after")) for number in (0, 1))
    board.tap("Walk-in")
    board.tap("Send", notebook="lessons/check-after")
    board.tap("← Back")
    assert ("Question 1" in mine.text, "is closed" in others.text) == (True, True)
    assert "open for 1" in board.text
    board.tap("Close check after")
    assert "is closed" in mine.text


def test_a_removed_student_changes_no_marks_and_reset_reaches_them(log, room):
    board, console = board_of(log), Console(Visitor(log), room, lambda: None)
    take_check(log, 0, "before", 3)
    practise(log, 0)
    open_page = Page(Practice(student(log), ["kickers"]))
    console.remove(room.members[0])
    answer(open_page, right=False)
    assert marks(board, "answers", "check before (of 12)")["Walk-in"] == ("1", "3")
    board.screen.press(board.soup.select_one("[data-key=before] [data-do^=ask]")["data-do"])
    board.tap("Yes, reset")
    assert marks(board, "answers", "check before (of 12)")["Walk-in"] == ("1", "")


def test_a_send_that_was_followed_is_not_repeated_on_coming_back(log, clock, room):
    board, hidden_tab = board_of(log), CheckIn(student(log))
    hidden_tab()
    board.tap("Send", notebook="lessons/3-why-that-order")
    assert CheckIn(student(log))()
    clock.wait(300)
    type_code(log, 4, Member(room, room.members[0]).personal_code)
    assert (hidden_tab(), CheckIn(student(log, 4))()) == (None, None)


def ticks(board, *words):
    boxes = board.soup.select("label.bl-tick")
    return {box.input["name"]: "on" * box.span.text.startswith(words) for box in boxes}


def overall(board):
    board.tap("← Back")
    found = {row["student"]: row["Overall (%)"] for row in sheet(board)}
    room = board.panel.room
    board.tap("Re-mark or withdraw")
    return [found[Member(room, player).name] for player in room.members]


def test_a_question_with_a_wrong_key_is_re_marked_or_withdrawn_and_each_is_undone(log):
    new_room(log, 3)
    board = board_of(log)
    ask_own(board, prompt="Which is rarer?", choices="* Straight\nFlush\nPair", why="Slip.")
    for number, choice in enumerate(("Flush", "Straight", "Pair")):
        Page(Levels(visitor := student(log, number), [1]), log, Cover(visitor)).tap(choice)
    board.tap("End the question")
    board.tap("Projector")
    board.tap("Re-mark or withdraw")
    assert overall(board) == ["0", "100", "0"]
    board.tap("Re-mark everyone", **ticks(board, "Flush"))
    assert overall(board) == ["100", "0", "0"]
    board.tap("Withdraw this question")
    board.tap("Yes, withdraw")
    assert overall(board) == ["", "", ""]
    board.tap("Put it back")
    assert overall(board) == ["100", "0", "0"]
    with pytest.raises(ValueError, match="at least one right answer"):
        board.tap("Re-mark everyone", **ticks(board))
    board.tap("Go back to the first key")
    assert overall(board) == ["0", "100", "0"]


def test_a_new_key_reaches_the_students_page_the_export_and_later_answers(log):
    new_room(log, 3)
    board, asked = board_of(log), declared("How many aces?", answer=5, why="Five suits.")
    pages = [Page(OwnQuestion(student(log, number), asked, "")) for number in range(3)]
    pages[0].tap("Answer", typed="3")
    board.tap("Re-mark or withdraw")
    with pytest.raises(ValueError, match="Type a number"):
        board.tap("Re-mark everyone", **ticks(board), added="four")
    board.tap("Re-mark everyone", **ticks(board), added="4")
    pages[1].tap("Answer", typed="4.0")
    pages[2].tap("Answer", typed="5")
    assert overall(board) == ["0", "100", "0"]
    assert "Not quite. The answer is 4." in pages[0].text
    assert ("Right." in pages[1].text, "Five suits" in pages[1].text) == (True, False)
    board.tap("← Back")
    assert {row["right answer"] for row in sheet(board, "Download every answer")} == {"4"}


def test_a_re_marking_keeps_no_words_of_a_student_who_is_then_deleted(log):
    room, board = new_room(log, 1), board_of(log)
    page = Page(OwnQuestion(student(log), declared("Rarer?", answer="straight"), ""))
    page.tap("Answer", typed="Zebedee was here")
    board.tap("Re-mark or withdraw")
    board.tap("Re-mark everyone", **ticks(board), added="flush")
    Console(Visitor(log), room, lambda: None).erase(room.members[0])
    assert b"zebedee" not in stored_bytes(log).lower()
