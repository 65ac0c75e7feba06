"""A teacher's own level, from its notebook to the map, the board, class tables and homework."""

from random import Random

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

import widgets
from engine import Category, evaluate, liars, parse_cards
from engine.exercises import DRILLS
from sessions.classes import homework
from sessions.classes.hand_in import HandIn, read_codes
from sessions.rooms.members import enter
from sessions.rooms.seating import Seating
from tests.sessions.support import new_room
from tests.widgets.classroom import ask_own, play_level, student
from tests.widgets.support import Page
from widgets.core.stage import Stage
from widgets.core.visitor import Visitor
from widgets.lessons import own_levels
from widgets.lessons.course import CourseMap
from widgets.lessons.levels import Levels
from widgets.rooms.console import Console
from widgets.teaching.board import Board

TRIPS = """
import widgets
from engine import Category, liars

rules = liars.Rules(top=Category.THREE_OF_A_KIND, points=4, jokers=0)
widgets.level("Trips", rules, bot="odds", deals=["Js Jh 9d 4c 2s", "three of a kind"],
              practice=["categories", "truth"])
"""


def save(folder, name, *sources):
    (folder / "lessons").mkdir(exist_ok=True)
    cells = [new_code_cell(source) for source in sources]
    nbformat.write(new_notebook(cells=cells), folder / f"lessons/{name}.ipynb")


@pytest.fixture(scope="module")
def notebooks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    save(folder, "week-3", "print('level {}')", TRIPS, "1 / 0")
    save(folder, "week-3-copy", "print('level {}')", TRIPS, "1 / 0")
    return folder


@pytest.fixture
def trips(notebooks):
    [(notebook, level)] = own_levels.levels_in_folder(notebooks, patiently=True).values()
    assert notebook.startswith("lessons/week-3")
    return level


@pytest.fixture
def as_owner(log, monkeypatch):
    monkeypatch.setattr(Stage, "of_kernel", Stage(lambda: Visitor(log)))


def test_it_is_played_as_declared_and_reaches_the_map_and_board_of_each_class(
    log, notebooks, trips
):
    first, second = new_room(log, 1), new_room(log, 0)
    enter(log, second.code, "device 1", "school")
    visitor = Visitor(log, "device 0", is_host=False, notebooks=notebooks)
    page, course = Page(Levels(visitor, [trips])), Page(CourseMap(visitor))
    assert "Extra level Trips" in course.text
    page.tap("Deal my cards")
    table = page.panel.game.table
    assert (table.deal.state.hand, table.players[1].bot) == (parse_cards("Js Jh 9d 4c 2s"), "odds")
    asked = play_level(page, Random(1))
    assert max(each.highest for each in asked) <= Category.THREE_OF_A_KIND
    second_round = next(each for each in table.deal.states() if each.calls)
    assert evaluate(second_round.hand).category is Category.THREE_OF_A_KIND
    step = [each for each in visitor.learner().notes("answer/*") if "-step-" in each.key]
    assert {DRILLS[each.body["drill"]].skill for each in step} == {"categories", "truth"}
    assert (page.panel.value, "Extra level · done Trips" in course.text) == (True, True)

    for room, finished in ((first, 1), (second, 0)):
        board = Page(Board(Visitor(log, notebooks=notebooks, query={"class": room.session.id})))
        assert f"Extra level: Trips {finished}" in board.text
        assert board.soup.select(f'option[value$="?level={trips.number}"]')

    [hand_in], _ = read_codes(HandIn.of(visitor.learner(), "Al", "").code())
    second.refresh()
    homework.take(second, second.members[0], hand_in)
    assert "Extra level: Trips 1" in board.text
    assert Page(Levels(student(log, 1), [trips])).panel.value is True


def test_class_tables_play_it_even_after_its_notebook_has_gone(log, notebooks, trips):
    room = new_room(log, 3)
    console = Page(Console(Visitor(log, notebooks=notebooks), room, lambda: None))
    console.change(level=str(trips.number))
    Page(Console(Visitor(log), room, lambda: None)).change(timer="20")
    Seating(room).seat_everyone(room.members)
    assert Seating(room).tables[0].rules == trips.rules
    console.change(level="2")
    assert room.rules.featured == (Category.TWO_PAIR, Category.THREE_OF_A_KIND)


@pytest.mark.slow
def test_a_notebook_that_never_ends_or_dies_gives_the_levels_before_that(tmp_path, monkeypatch):
    save(tmp_path, "loops", "level = 1\nwhile True: pass")
    with monkeypatch.context() as hurried:
        hurried.setattr(own_levels, "LONGEST_RUN_SECONDS", 0.2)
        assert own_levels.levels_in_folder(tmp_path, patiently=True) == {}
    save(tmp_path, "dies", TRIPS, "import os; os._exit(1)")
    [(notebook, level)] = own_levels.levels_in_folder(tmp_path, patiently=True).values()
    assert (notebook, level.title) == ("lessons/dies", "Trips")
    (tmp_path / "lessons/dies.ipynb").unlink()
    assert own_levels.levels_in_folder(tmp_path) == {}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"title": " "}, "needs a title"),
        ({"rules": {"points": 2}}, r"are a liars\.Rules"),
        ({"bot": "clever"}, "gentle, odds, strong"),
        ({"deals": ["Js Jh"]}, "five cards"),
        ({"deals": "Js Jh 9d 4c joker", "rules": liars.Rules(jokers=0)}, "too few jokers"),
        ({"deals": [Category.FLUSH], "rules": liars.Rules(top=Category.PAIR)}, "no flush"),
        ({"practice": ["bluffing"]}, "no skill 'bluffing'"),
        ({"practice": "jokers", "rules": liars.Rules(top=Category.PAIR)}, "needs hands above"),
    ],
)
def test_a_mistake_is_named_before_a_student_sees_it(as_owner, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        widgets.level(**{"title": "Mine"} | arguments)


def test_own_levels_follow_the_seventh_in_the_order_of_their_notebooks(log, tmp_path):
    for week in (10, 9):
        save(tmp_path, f"week-{week}", TRIPS.replace("Trips", f"Week {week}"), "widgets.levels(8)")
    visitor = Visitor(log, notebooks=tmp_path)
    assert [Levels(visitor, [number]).level.title for number in (8, 9)] == ["Week 9", "Week 10"]
    with pytest.raises(ValueError, match="levels 1 to 9, not 10"):
        Levels(visitor, [10])

    page = Page(Levels(visitor, [8, 9]))
    play_level(page, Random(1))
    assert page.panel.value == [8]
    page.tap("Next: Week 10")
    assert "Deal my cards" in page.text

    built = own_levels.for_a_site(tmp_path, pages={"lessons/week-10"})
    assert Levels(Visitor(log, site_levels=built), [9]).level.title == "Week 10"


def test_a_number_beyond_the_course_points_to_the_way_to_add_one(as_owner):
    with pytest.raises(ValueError, match=r"widgets\.level\("):
        widgets.levels(8)


@pytest.mark.parametrize("top", [Category.HIGH_CARD, Category.PAIR, Category.FLUSH])
@pytest.mark.parametrize("kickers", [False, True])
def test_with_no_practice_named_it_asks_within_its_hands(as_owner, top, kickers):
    page = Page(widgets.level("Mine", liars.Rules(top=top, points=2, kickers=kickers)).panel)
    assert all(each.highest <= top for each in play_level(page, Random(2)))


def test_liars_poker_plays_the_rules_that_it_is_given_at_a_table_of_its_own(as_owner):
    rules = liars.Rules(points=4, jokers=0, featured=["Js Jh 9d 4c 2s"])
    page = Page(widgets.liars_poker(rules).panel)
    assert "Penalty points to lose: 4" in page.text
    page.tap("Deal")
    assert widgets.liars_poker(rules).value.rules == rules
    assert widgets.liars_poker().value is widgets.liars_poker(liars.Rules(points=2)).value is None


def test_several_classes_open_on_an_overview_and_share_the_teachers_questions(log):
    rooms = [new_room(log, 2), new_room(log, 0)]
    for room, name in zip(rooms, ("8B", "7A"), strict=True):
        room.session.edit(name, None, "", room.session.version)
    student(log).learner().save("level/1")
    board = Page(Board(Visitor(log)))
    assert [each.text for each in board.soup.select(".bl-classes h3")] == ["7A", "8B"]
    assert "8B Students 2 Levels finished, mean 0.5" in board.text
    board.tap("Open 8B")
    ask_own(board, prompt="Why bluff?")
    reloaded = Page(Board(Visitor(log)))
    assert "8B a question is up" in reloaded.text
    reloaded.screen.receive({"view": "a", "open": True, "tab_state": board.screen.tab_state}, [])
    for step in ("End the question", "← All classes", "Open 7A", "Ask the class", "My own"):
        reloaded.tap(step)
    assert "Why bluff?" in reloaded.text
