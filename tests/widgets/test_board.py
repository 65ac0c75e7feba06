"""The teacher's board: who got what wrong, the checks, the class list, and the marks."""

import json

from engine.exercises import Asked
from engine.exercises.exercise import MISCONCEPTIONS
from sessions.classes.roster import Entry, enrol
from sessions.rooms import presence
from sessions.rooms.members import Member, enter
from sessions.rooms.seating import Seating
from tests.sessions.support import new_room, stored_bytes
from tests.widgets.classroom import answer, board_of, sheet, student, take_check
from tests.widgets.support import Page
from widgets.core.check_in import CheckIn
from widgets.core.visitor import Visitor
from widgets.lessons.check import Check
from widgets.lessons.practice import Practice
from widgets.teaching.destinations import Destinations


def miss_kickers(log, number):
    practice = Page(Practice(student(log, number), ["kickers"]))
    for _ in range(3):
        answer(practice, right=False)
        cards = practice.cards
        practice.tap("Next question")
    return cards


def test_the_board_shows_gain_trouble_and_whereabouts_and_hides_names_on_the_projector(log):
    room, board = new_room(log, 3), board_of(log)
    names = [Member(room, player).name for player in room.members]
    board.tap("Open check after")
    take_check(log, 0, "before", 3)
    take_check(log, 1, "before", 6)
    take_check(log, 1, "after", 8)
    assert "9 out of 12 Before the lessons, you had 3" in take_check(log, 0, "after", 9).text
    miss_kickers(log, 2)
    presence.mark(log, "device 2", "lessons/2-who-wins")
    Member(room, room.members[0]).set_note("=HYPERLINK(1)")

    for text in ("4.5 → 8.5", "+4.0", f"Go and help: {names[2]} (kickers)", "Who wins? 1 Away 2"):
        assert text in board.text
    assert names[2] in board.soup.select_one("[data-key=kickers]").text
    assert all(each.title in board.text for each in MISCONCEPTIONS.values())
    rows = {row["student"]: row for row in sheet(board)}
    first, third = rows[names[0]], rows[names[2]]
    assert (first["Name"], first["Overall (%)"], first["gain"]) == ("'=HYPERLINK(1)", "75", "6")
    assert (third["Kickers (% mastered)"], third["Ties (% mastered)"]) == ("0", "")

    board.tap("Projector")
    assert not any(name in board.screen.html for name in (*names, "HYPERLINK"))


def test_a_student_opens_to_their_answers_with_the_cards(log):
    room, board = new_room(log, 1), board_of(log)
    cards = miss_kickers(log, 0)
    board.tap(Member(room, room.members[0]).name)
    assert "3 missed answers" in board.text
    assert cards <= board.cards
    assert len(board.soup.select(".bl-marked.bl-wrong")) == 3
    board.tap("← Back")
    rows = sheet(board, "Download every answer")
    assert [(row["right"], row["misconception"]) for row in rows] == [("0", "Kickers")] * 3
    assert all(row["answer"] != row["right answer"] and row["cards"] for row in rows)


def test_the_check_after_waits_for_the_teacher_and_can_be_reset(log):
    new_room(log, 1)
    board, page = board_of(log), Page(Check(student(log), "after"))
    assert "This check is closed" in page.text
    board.tap("Send", notebook="lessons/check-after")
    first_cards = page.cards
    take_check(log, 0, "after", 5)
    page.tap("Review my answers")
    assert (page.text.count("Right."), page.text.count("Not quite.")) == (5, 7)
    board.screen.press(board.soup.select_one("[data-key=after] [data-do^=ask]")["data-do"])
    board.tap("Yes, reset")
    assert "Question 1 of 12" in page.text
    assert page.cards != first_cards


def test_the_earlier_check_is_read_but_no_longer_given(log):
    new_room(log, 3)
    board = board_of(log)
    sat = {(0, "before"): (4, 10), (0, "after"): (7, 10), (1, "before"): (5, 10)}
    for (number, occasion), (score, length) in (sat | {(2, "before"): (3, 3)}).items():
        for place in range(length):
            body = {"drill": "name", "seed": "old", "right": place < score, "misconception": None}
            student(log, number).learner().save(f"check/{occasion}/{place}", **body)
    board.tap("Open check after")
    assert "Before the lessons" not in take_check(log, 1, "after", 9).text
    take_check(log, 2, "before", 1)
    take_check(log, 2, "after", 12)
    assert "Check, of 12 1.0 → 12.0" in board.text
    assert "Check, of 10 4.0 → 7.0" in board.text
    columns = ("check before (of 10)", "check after (of 10)", "check after (of 12)", "gain")
    rows = {tuple(row[each] for each in columns) for row in sheet(board)}
    assert rows == {("4", "7", "", "3"), ("5", "", "9", ""), ("", "", "12", "11")}
    review = Page(Check(student(log), "before"))
    review.tap("Review my answers")
    assert review.text.count("Right.") == 4


def test_answers_that_the_board_does_not_know_are_shown_and_crash_nothing(log):
    room, board = new_room(log, 1), board_of(log)
    learner = student(log).learner()
    for _ in range(4):
        marking = Asked("name", 1).exercise().mark((9,))._replace(misconception="their own")
        learner.answer(Asked("a_teachers_drill", 1), marking)
    assert len(sheet(board, "Download every answer")) == 4
    assert sheet(board)[0]["Overall (%)"] == "0"
    board.tap(Member(room, room.members[0]).name)
    assert "a_teachers_drill" in board.text


def test_the_class_or_one_student_is_sent_to_a_step(log):
    room, board = new_room(log, 2), board_of(log)
    one, other = CheckIn(student(log, 0)), CheckIn(student(log, 1))
    step = "lessons/2-who-wins#Still-level?-It-is-a-tie"
    assert board.soup.select(f'option[value="{step}"]')
    board.tap("Send", notebook="lessons/3-why-that-order")
    assert "3-why-that-order" in one().url
    board.tap(Member(room, room.members[0]).name)
    board.tap("Send", notebook=step)
    assert "2-who-wins" in one().url
    assert "3-why-that-order" in other().url
    assert one() is other() is None


def test_the_teacher_deletes_for_good(log):
    room, board = new_room(log, 2), board_of(log)
    first, second = (Member(room, player).name for player in room.members)
    board.tap(first)
    board.tap("Delete this student")
    assert first.encode() in stored_bytes(log)
    board.tap("Yes, delete")
    assert first.encode() not in stored_bytes(log)
    board.tap("Delete this class")
    board.tap("Yes, delete")
    assert second.encode() not in stored_bytes(log)
    assert "No class yet" in board.text


def test_a_list_gives_slips_and_marks_and_doubles_nobody(log):
    room, board = new_room(log, 1), board_of(log)
    board.tap("Class list")
    for button in ("Add 3 students", "Update their"):
        board.tap("Read the list", list="007 Zoe North\nAl South\nAl South")
        board.tap(button)
    Member(room, room.members[0]).set_note("needs watching")
    assert "watching" not in board.text
    slips = {li.b.text: li.select_one(".bl-code").text for li in board.soup.select(".bl-slips li")}
    assert len(board.soup.select(".bl-slips li")) == 4
    board.tap("← Back")
    board.tap("needs watching")
    [zoe] = [player for player, name in board.panel.page.others().items() if "Zoe" in name]
    board.tap("That is who", other=zoe)
    board.tap("Yes, join")
    board.tap("← Back")
    assert enter(log, slips["Zoe North"], "at home", "home").player == zoe
    answer(Page(Practice(student(log), ["name"])))
    Seating(room).remove(student(log).learner().player)
    rows = [(row["Student ID"], row["Name"], row["Overall (%)"]) for row in sheet(board)]
    assert rows == [("", "Al South", ""), ("", "Al South", ""), ("007", "Zoe North", "100")]


def test_a_list_saved_again_without_zeros_or_accents_doubles_nobody(log):
    room = new_room(log, 0)
    enrol(room, [Entry("00123", "Zoë O'Neil"), Entry("", "José García"), Entry("7", "Al South")])
    enrol(room, [Entry("123", "Zoë O'Neil"), Entry("", "Garcia, Jose"), Entry("8", "Al South")])
    assert [Member(room, p).school_id for p in room.members] == ["00123", "", "7", "8"]


def test_a_teachers_own_lesson_is_offered_under_its_title(log, tmp_path):
    cell = {"cell_type": "markdown", "metadata": {}, "source": ["# *Fair* dice\n", "## Two dice"]}
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons/week-3.ipynb").write_text(json.dumps({"cells": [cell]}))
    (tmp_path / "lessons/unsaved.ipynb").touch()
    offered = Destinations(Visitor(log, notebooks=tmp_path))
    assert offered.pages["lessons/week-3"] == "Fair dice (week-3)"
    assert offered.steps["lessons/week-3"] == {"#Two-dice": "Two dice"}
    assert offered.pages["lessons/unsaved"] == "unsaved"
