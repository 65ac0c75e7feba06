"""A gradebook's export comes back with marks, and its importer would take it.

The importers' rules are those of Canvas's gradebook_importer.rb and Moodle's load_data.php.
All names are made up.
"""

import csv
import io

import openpyxl
import pytest

from sessions.classes.gradebook import matched
from sessions.classes.marks import per_cent
from sessions.classes.roster import Entry, identify
from sessions.rooms.members import Member
from tests.playtests.importing_support import as_workbook
from tests.sessions.support import new_room, stored_bytes
from tests.widgets.classroom import board_of, student, take_check
from tests.widgets.support import Page
from widgets.teaching.list_file import ListFile

CANVAS = (
    "\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Cards (301),Current Score\r\n"
    ",,,,,Manual Posting,\r\n"
    "    Points Possible,,,,,10.00,(read only)\r\n"
    '"Virtanen, Ansa",7101,,avirtanen,Maths 8B,,90.00\r\n'
    '"Okoye, Borwin",7102,,bokoye,"Maths ""8B""",7.00,70.00\r\n'
    '"Marsh, Celeste",7103,,cmarsh,Maths 8B,6.00,\r\n'
    '"Student, Test",7199,,a81f,Maths 8B,,\r\n'
).encode()
MOODLE = (
    '"First name","Last name","ID number",Institution,"Email address","Course total (Real)",'
    '"Last downloaded from this course"\n'
    "Borwin,Okoye,,,borwin@example.org,-,1773522250\n"
    "Ansa,Virtanen,,,ansa@example.org,81.00,1773522250\n"
    "Célia,Newcomer,,,celia@example.org,-,1773522250"
).encode()


@pytest.fixture
def board(log):
    """Ansa has 9 of 12, Borwin 8 of 12, and Dov has answered nothing."""
    room, board = new_room(log, 3), board_of(log)
    board.tap("Open check after")
    for number, name in enumerate(("Ansa Virtanen", "Borwin Okoye", "Dov Ingram")):
        identify(Member(room, student(log, number).learner().player), Entry("", name))
    take_check(log, 0, "after", 9)
    take_check(log, 1, "after", 8)
    board.tap("Fill in a gradebook")
    return board


def fill(board, content, **choices):
    board.change(upload="", files=["grades.csv"], contents=[content])
    for name, value in choices.items():
        board.change(**{name: value})
    return board.tap("Download with 2 marks").content


def rows_in(content, **options):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), **options))


def test_canvas_gets_a_new_assignment(board):
    header, posting, points, *students = rows = rows_in(fill(board, CANVAS))
    assert (header[0], header[1], header[4]) == ("Student", "ID", "Section")
    assert [row[:-1] for row in rows] == rows_in(CANVAS)
    assert (header[-1], posting[-1], points[-1]) == ("Bluff Lab", "", "100")
    assert [row[-1] for row in students] == ["75", "66.7", "", ""]
    assert "left as they are: Marsh, Celeste." in board.text
    assert "not found in the file: Dov Ingram." in board.text


def test_an_assignment_is_marked_out_of_its_own_points_and_no_other_byte_changes(board):
    expected = CANVAS.replace(b"8B,,90", b"8B,7.5,90").replace(b",7.00,", b",6.7,")
    assert fill(board, CANVAS, column="5") == expected


def test_moodle_can_match_every_row_by_its_address_which_is_not_stored(board, log):
    content = fill(board, MOODLE, mark="Check after (of 12)", out_of="12")
    ends = (b",Bluff Lab", b",8", b",9", b",")
    assert content.split(b"\n") == [a + b for a, b in zip(MOODLE.split(b"\n"), ends, strict=True)]
    assert b"example.org" not in stored_bytes(log)
    assert "example.org" not in board.screen.html


def test_a_file_that_was_filled_in_before_gets_no_second_column(board):
    first = fill(board, CANVAS)
    board.tap("Choose another")
    assert fill(board, first) == first


def test_the_encoding_the_separator_and_the_decimal_comma_are_kept(board):
    text = "Name;Vorname;Größe;End-of-Line\r\nOkoye;Borwin;1,5;#\r\nVirtanen;Ansa;2;#\r\n"
    expected = text.replace(";End", ";Bluff Lab;End").replace("1,5;", "1,5;66,7;")
    content = fill(board, text.encode("cp1252"), encoding="cp1252")
    assert content == expected.replace("2;#", "2;75;#").encode("cp1252")


def test_a_workbook(board):
    rows = [["Name", "Double"], ["Borwin Okoye", "=2*C2"], ["Ansa Virtanen", "=2*C3"]]
    sheet = openpyxl.load_workbook(io.BytesIO(fill(board, as_workbook(rows)))).active
    assert list(sheet.values) == [
        (*r, m) for r, m in zip(rows, ("Bluff Lab", 66.7, 75), strict=True)
    ]


@pytest.mark.parametrize(
    ("rows", "students", "expected"),
    [
        ("7 Al South|8 Al South", "008 Al South|007 Al South", [1, 0]),
        (" Al South| Al South", " Al South", [None, None]),
        ("901 South, Al|7 North, Zoë", "7 Al South|8 Zoe North", [0, 1]),
        ("7 Zoe North|9 Al South", "7 Zoe North|8 Al South", [0, None]),
    ],
)
def test_a_mark_never_goes_to_a_namesake(rows, students, expected):
    sides = ([Entry(*each.split(" ", 1)) for each in side.split("|")] for side in (rows, students))
    assert matched(*sides) == expected


@pytest.mark.parametrize(("saved_in", "is_a_guess"), [("cp1250", True), ("utf-8-sig", False)])
def test_a_guessed_encoding_is_pointed_out_until_it_is_chosen(saved_in, is_a_guess):
    page = Page(ListFile("list.csv", "Michał Zieliński\r\nPaweł Woźniak".encode(saved_in)))
    assert ("Check the accents" in page.text) == is_a_guess
    page.screen.press("read_as", {"encoding": saved_in.removesuffix("-sig")})
    assert "Paweł Woźniak" in page.text
    assert "Check the accents" not in page.text


def test_a_class_lists_columns_can_be_changed_before_anyone_is_added(log):
    room, board = new_room(log, 0), board_of(log)
    board.tap("Class list")
    board.tap("Read the list", list="Name\tID\tCandidate\nAda\t1\t4411\nBo\t1\t4412")
    assert "2 students have the id 1" in board.why_not("Add them")
    board.screen.press(board.soup.select_one("[data-key=Candidate]")["data-do"], {"role": "id"})
    board.tap("Add 2 students")
    room.refresh()
    assert [Member(room, each).school_id for each in room.members] == ["4411", "4412"]


@pytest.mark.parametrize(
    ("content", "offered"),
    [(CANVAS, "Cards (301)"), (MOODLE, "Course total (Real)")],
    ids=["Canvas", "Moodle"],
)
def test_marks_cannot_go_into_a_column_of_ids_or_one_that_is_read_only(board, content, offered):
    board.change(upload="", files=["grades.csv"], contents=[content])
    options = board.soup.select("select[name=column] option")
    assert [each.text.strip() for each in options] == ["A new column", offered]


def test_half_a_per_cent_rounds_up():
    assert [per_cent(right / 8) for right in (1, 3, 5, 7)] == [13, 38, 63, 88]
    assert per_cent(29 / 200) == 15
