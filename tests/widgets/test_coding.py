"""The coding notebooks' results, from a student's kernel to the board."""

import pytest

from engine import selfcheck
from sessions.classes import homework, marks
from sessions.classes.hand_in import HandIn, Work
from sessions.classes.progress import Progress
from sessions.rooms.members import Member
from sessions.store.log import Log
from tests.sessions.support import new_room
from tests.widgets.support import Page
from widgets.core.visitor import Visitor
from widgets.site.handing_in import HandingInCode
from widgets.teaching.board import Board


@pytest.fixture
def student(clock, monkeypatch):
    monkeypatch.setattr(selfcheck, "results", {})
    with Log.scratch(clock) as log:
        yield Visitor(log)


def check(name, function):
    function.__name__ = name
    selfcheck.check(function)


def add(board, code):
    board.tap("Read the codes", codes=code)
    return board.tap("Add to the marks")


def row(board, name):
    [found] = [each for each in board.soup.select(".bl-coding tbody tr") if name in each.th.text]
    total, *cells = (cell.text for cell in found.select("td"))
    return total, {
        each: cell for each, cell in zip(selfcheck.EXERCISES, cells, strict=True) if cell
    }


def test_results_from_two_notebooks_reach_the_board_and_add_up_in_any_order(student, log):
    room = new_room(log, 2)
    ada, other = (Member(room, player) for player in room.members)
    notebook, board = Page(HandingInCode(student)), Page(Board(Visitor(log)))
    check("is_straight", lambda hand: None)
    check("my_bot", lambda view, rng: view.moves[0])
    assert "Nothing to hand in yet" in notebook.text
    assert "Coding exercises" not in board.text

    check("is_flush", lambda hand: True)
    check("count_flushes", lambda: 5108)
    notebook.tap("Go on", name="Ada", code=ada.personal_code)
    assert "2 coding exercises (1 passed)" in notebook.text
    assert not notebook.buttons("Share")  # only a site knows whether its browser can
    first = notebook.soup.textarea.text
    add(board, first)
    assert row(board, ada.name) == ("1", {"is_flush": "✗", "count_flushes": "✓"})

    selfcheck.results.clear()  # another notebook has another kernel
    check("is_flush", lambda hand: len({card.suit for card in hand}) == 1)
    add(board, Page(HandingInCode(student)).tap("Download the file").content.decode())
    assert add(board, first) == "All of that was already in the marks."
    assert row(board, ada.name) == ("2", {"is_flush": "✓", "count_flushes": "✓"})
    assert row(board, other.name) == ("", {})
    assert set(marks.shares(Progress(room))["Coding exercises (of 13)"]) == {2 / 13, None}

    board.tap("Projector")
    assert "is_flush 1" in board.text
    assert ada.name not in board.text
    homework.take_back(ada)
    assert "coding" not in board.text + " ".join(marks.marks(Progress(room))[0])


def test_starting_afresh_leaves_nothing_for_the_next_student(student):
    check("count_flushes", lambda: 5108)
    notebook = Page(HandingInCode(student))
    notebook.tap("Go on", name="Ada")
    notebook.tap("Start afresh")
    notebook.tap("Yes")
    assert "Nothing to hand in yet" in Page(HandingInCode(student)).text


def test_a_result_can_carry_nothing_else():
    work = [Work("coding/is_flush/passed", 1.0, {"note": "anything"})]
    assert not homework.is_sound(HandIn("sender", "Ada", "", 0, work))
