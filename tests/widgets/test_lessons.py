import re
from math import comb
from random import Random

import nbformat
import pytest

from blufflab import library
from blufflab.menu import menu
from engine import Category, frequencies, liars
from engine.exercises import DRILLS
from sessions.classes.decisions import Truthfulness
from sessions.classes.learner import Learner
from tests.sessions.support import finish, move, new_room, new_table
from tests.widgets.classroom import answer, student
from tests.widgets.support import Page
from widgets.core.cells import Failure, run_cells
from widgets.core.screen import Screen
from widgets.core.visitor import Visitor
from widgets.games.coach import advice
from widgets.games.local import table_panel
from widgets.lessons.bars import Bars
from widgets.lessons.counting import Counting
from widgets.lessons.course import CourseMap
from widgets.lessons.dealing import Dealing
from widgets.lessons.guided import STAGES, Guided
from widgets.lessons.odds import Odds
from widgets.lessons.practice import Practice
from widgets.lessons.truths import Truths
from widgets.teaching.paper import TOPICS, Worksheet

NOTEBOOKS = {
    name: nbformat.read(path, 4) for name, path in library.notebooks_in(library.shipped()).items()
}


@pytest.mark.parametrize("skill", sorted({drill.skill for drill in DRILLS.values()}))
@pytest.mark.slow
def test_a_skill_can_be_mastered_and_stays_so_after_a_reload(log, skill):
    page = Page(Practice(student(log), [skill]))
    page.tap("Harder")
    while page.panel.to_go:
        assert not page.soup.select(".bl-lit, .bl-right")
        assert page.panel.question.exercise.why not in page.text
        answer(page)
        assert "Right." in page.text
        page.tap("Next question" if page.panel.to_go else "Mastered")
    assert "★ Mastered" in Page(Practice(student(log), [skill])).text


def test_a_wrong_answer_lights_the_deciding_cards_and_says_why(log):
    page = Page(Practice(student(log), ["kickers"]))
    answer(page, right=False)
    assert len(page.soup.select(".bl-lit")) == 2
    assert re.search("Not quite.* a kicker decides", page.text)


def test_deals_follow_predictions_and_pool_across_a_class(log):
    new_room(log, 2)
    for number, batch in enumerate(("Deal 100", "Deal 10,000")):
        page = Page(Dealing(student(log, number), jokers=2))
        assert "%" not in page.text
        page.tap("Two pair")
        page.tap(batch)
    assert "Three of a kind can be dealt in 232,968 ways, and two pair in 123,552" in page.text
    page.tap("Whole class")
    assert "10,100 hands dealt by the class" in page.text
    assert len(page.soup.select(".bl-other")) == 2
    host = Page(Dealing(Visitor(log), jokers=2))
    host.tap("Show the class’s deals")
    assert "10,100 hands dealt by the class" in host.text


@pytest.mark.parametrize(("jokers", "guesses"), [(0, ["Pair", "Two pair", "Flush"]), (2, ["Two"])])
def test_the_lesson_waits_for_the_deals_and_says_what_the_table_shows(log, jokers, guesses):
    page = Page(Dealing(student(log), jokers))
    for button in (*guesses, "Deal 10"):
        page.tap(button)
        assert not page.soup.select("[data-key=lesson]")
    page.tap("Deal 10,000")
    lesson = " ".join(page.soup.select_one("[data-key=lesson]").text.split())
    upsets = ["Pair beats high card, yet is commoner", "beats full house, yet is just as common"]
    assert all((upset in lesson) == bool(jokers) for upset in upsets)
    assert ("in 3 places" if jokers else "The rarer hand wins") in lesson
    line = page.soup.select_one(".bl-plot polyline")["points"].split()
    heights = [float(point.split(",")[1]) for point in line]
    assert abs(heights[0] - 60) > 30 > 10 > abs(heights[-1] - 60)  # the exact chance is at 60
    assert all(float(mark["style"][5:-1]) > 15 for mark in page.soup.select(".bl-bar .bl-mark"))


def test_a_missed_ordering_shows_the_students_own_order(log):
    page = Page(Practice(student(log), ["order"]))
    for place in page.panel.question.solution[::-1]:
        page.panel.question.pick(place)
    page.tap("Check")
    assert re.findall(r"You said (\d)", page.text) == ["3", "2", "1"]


def test_counting_catches_the_forgotten_straight_flushes(log):
    page = Page(Counting(student(log)))
    page.tap("Flush")
    page.tap("Check", hands="5,148")
    assert "Nearly" in page.text
    page.tap("Check", hands="5108")
    assert "4 × 1,287 − 40 = 5,108 hands" in page.text
    assert "✓ Flush" in Page(Counting(student(log))).text


def test_the_guided_round_is_a_legal_game_that_catches_a_lie():
    page = Page(Guided())
    page.tap("Claim a pair of kings")
    assert "Your bluff worked" in page.text
    for stage in STAGES[1:]:
        page.tap(stage.wrong[0][0])
        assert stage.wrong[0][1] in page.text
        page.tap(stage.right)
    assert page.panel.state.outcome.scores == (0, 1)


def test_the_odds_after_a_draw():
    page = Page(Odds(draw=True))
    assert f"{comb(49, 3) - comb(45, 3):,} of {comb(49, 3):,} possible draws" in page.text
    page.tap("Try another claim")
    page.tap("Pair")
    page.tap("a pair of 9s")
    assert "100% of the time" in page.text


def test_the_coach_works_from_the_cards_passed_on():
    state = liars.start(2, deck="9s 9h Kd 5c 2d 9c", opener=0)
    assert advice(state.view(0)).startswith("You hold a pair of 9s")
    for text in ("claim a pair", "accept", "discard 2d"):
        state = state.apply(text)
    assert "true 8.2% of the time" in advice(state.apply("claim three 9s").view(0))  # 4 in 49
    assert "cannot make that true" in advice(state.apply("claim four 9s").view(0))


def test_claims_are_counted_and_reviewed_only_once_their_round_is_over(log):
    table = new_table(log, liars.Rules(points=1))
    truths, opener = Truthfulness(log, table.session), table.to_move
    move(table, "claim five aces")
    assert not truths.counts()
    move(table, "liar")
    assert truths.counts() == {(Category.FIVE_OF_A_KIND, False): 1}
    page = Page(table_panel(table, [opener]))
    page.tap("Review")
    assert re.search("Unwise You claimed five aces .* You could truly have claimed", page.text)


def test_the_coach_and_review_run_through_whole_games(log):
    table, rng = new_table(log, liars.Rules(points=3), people=3), Random(2)
    while table.in_play:
        assert advice(table.deal.state.view(table.deal.state.to_move))
        move(table, rng=rng)
    table.start_deal(table.turn)
    finish(table)
    visitor = student(log)
    visitor.learner = lambda: Learner(log, table.session, table.people[0])
    assert re.search(r"You made \d+ claims\. \d+ were true", Page(Truths(visitor)).text)


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.slow
def test_a_worksheet_repeats_by_number_and_has_a_key(topic):
    page = Page(Worksheet())
    sheets = []
    for number in "121":
        page.change(topic=topic, track="harder", number=number)
        sheets.append(page.soup.select(".bl-worksheet"))
    assert sheets[0] == sheets[2] != sheets[1]
    assert [len(part.select("li")) for part in sheets[0]] == [8, 8]


def test_every_large_number_in_the_course_is_the_engines():
    plain, wild = frequencies(), frequencies(2)
    hands = sum(plain.values())
    known = {*plain.values(), *wild.values(), hands, sum(wild.values())}
    known |= {hands // plain[Category.STRAIGHT_FLUSH], *Dealing.batches}
    known |= {round(hands / plain[Category.FLUSH]), 1000}
    found = {
        int(number.replace(",", ""))
        for name, notebook in NOTEBOOKS.items()
        if name.startswith(("lessons/", "host/pack/"))
        for cell in notebook.cells
        for number in re.findall(r"\d+(?:,\d{3})+|\d{3,}", cell.source.replace("_", ","))
    }
    assert {5108, 2598960} <= found <= known


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_notebooks_are_short_clean_and_link_to_each_other(name):
    folder = (library.shipped() / name).parent
    computes = any(cell.get("outputs") for cell in NOTEBOOKS[name].cells)
    assert computes or not name.startswith(("code/", "host/analyse", "host/what-bots"))
    for cell in NOTEBOOKS[name].cells:
        is_handing_in = cell.source == "widgets.hand_in()"  # what it shows is a student's own
        if cell.cell_type == "code" and computes and not is_handing_in:
            assert cell.execution_count
            assert "nbval-check-output" in cell.metadata.tags
            continue
        assert not cell.get("outputs")
        if cell.cell_type == "code":
            assert len(cell.source.splitlines()) <= 15
            continue
        assert all((folder / to).exists() for to in re.findall(r"\]\((.*?)\)", cell.source))


def test_every_menu_entry_is_a_notebook():
    assert {name for section in menu(True).values() for name in section} <= NOTEBOOKS.keys()


def test_starting_a_count_again_keeps_its_tick_on_the_map(log):
    page, course = Page(Dealing(student(log), 0)), Page(CourseMap(student(log)))
    for guess in ("Pair", "Two pair", "Flush"):
        page.tap(guess)
    page.tap("Deal 100")
    page.tap("Start my count again")
    assert ("0 hands dealt" in page.text, "lesson 3 · done" in course.text) == (True, True)


def worked_out(lesson):
    """The bars that a lesson's unfolding cells draw."""
    cells = [cell for cell in NOTEBOOKS[f"lessons/{lesson}"].cells if cell.cell_type == "code"]
    unfolding = [cell.source for cell in cells if "unfold" in cell.metadata.get("tags", ())]
    outputs = [
        each for cell in run_cells(["from widgets import bars", *unfolding]) for each in cell
    ]
    assert not [each.error for each in outputs if isinstance(each, Failure)]
    return [each.value for each in outputs if isinstance(each, Screen)]


def test_what_the_lessons_work_out_in_view_agrees_with_the_engine():
    dealt, counted = worked_out("3-why-that-order")
    assert sum(dealt.values()) == 1000
    assert counted.items() < frequencies().items()
    [wild] = worked_out("4-jokers-are-wild")
    assert wild[Category.HIGH_CARD] == wild[Category.TWO_PAIR] == 0 < wild[Category.PAIR]
    [chances] = worked_out("6-should-i-call")
    swaps = (("9s 9h Kd 5c", "2d"), ("9s 9h Kd", "5c 2d"), ("9s 9h", "Kd 5c 2d"))
    assert list(chances.values()) == [liars.chance("three 9s", *swap) for swap in swaps]


@pytest.mark.parametrize("counts", [[], {}, {"a": -1}, {"a": "3"}, {"a": float("nan")}])
def test_bars_refuse_what_they_cannot_draw(counts):
    with pytest.raises(ValueError, match="number"):
        Bars(counts, "")


def test_bars_show_chances_out_of_one_and_labels_as_text():
    page = Page(Bars({"<b>heads</b>": 0.25, "edge": 0}, ""))
    assert page.text == "<b>heads</b> 25% Edge 0%"
    assert page.soup.select_one(".bl-bar b")["style"] == "width:25.0%"
