"""The course as games, played through the screen alone."""

from random import Random

import pytest

from engine import Category, evaluate, liars
from engine.exercises import DRILLS, Asked
from engine.exercises.levels import LEVELS, Marked, step_to_come, within
from engine.exercises.mastery import Mastery
from engine.liars.judging import belief, judge_answer
from sessions.classes import course
from sessions.classes.decisions import Truthfulness
from sessions.rooms.seating import Seating
from tests.engine.plain_marking import right_answers
from tests.sessions.support import everyone_is_here, move, new_room, new_table
from tests.widgets.classroom import play_level, press, student
from tests.widgets.support import Page
from widgets.core.visitor import Visitor
from widgets.games.local import table_panel
from widgets.lessons.arrival import Arrival
from widgets.lessons.course import CourseMap
from widgets.lessons.levels import Levels
from widgets.lessons.picker import Picker
from widgets.rooms.console import Console
from widgets.rooms.door import Door


def opened(log, number, device=0):
    page = Page(Levels(student(log, device), [number]))
    page.panel._rng = Random(number)
    return page


def test_a_newcomer_bluffs_in_three_taps(log):
    page = opened(log, 1)
    page.tap("Deal my cards")
    assert "Bluff: tap Pair" in page.text
    assert (
        len(page.soup.select(".bl-kinds .bl-sketch")) == len(page.soup.select(".bl-rungs li")) == 2
    )
    page.tap("Pair")
    page.tap("a pair of kings")
    state = page.panel.game.deal.state
    assert (str(state.claim), state.claim.holds(state.hand)) == ("a pair of kings", False)


@pytest.mark.parametrize("number", LEVELS)
@pytest.mark.slow
def test_a_level_deals_its_hands_asks_within_them_and_counts_the_answers(log, number):
    page, level = opened(log, number), LEVELS[number]
    asked = play_level(page, Random(number))
    learner = page.panel.learner
    assert all(each.highest <= level.rules.top for each in asked)
    assert all(each.right == right_answers(each) for each in asked)
    assert learner.mastery().right.total() == len(asked) > 2
    stored = learner.notes("answer/*")
    assert [Asked.of(each.body).exercise() for each in stored] == asked
    assert any("about" in each.body for each in stored)
    assert page.panel.value == [number]
    assert Page(CourseMap(student(log))).panel.value == [level.title]
    assert bool(Truthfulness(log, learner.session).counts()) == (not level.rules.featured)


@pytest.mark.parametrize("number", LEVELS)
def test_each_levels_new_hands_are_certain_to_come_up_and_its_drills_fit_it(number):
    level = LEVELS[number]
    assert set(level.new) <= set(level.rules.featured[: level.rules.points])
    for drill in level.drills:
        assert within(drill, level.rules.top, Random(1)).exercise().highest <= level.rules.top


def test_a_misconception_in_the_game_leads_the_step_after_it():
    shown = [Marked("higher_category", False, "flush_vs_straight")]
    [first, *_] = step_to_come(LEVELS[4], Mastery([]), shown, [])
    assert DRILLS[first].aim == "flush_vs_straight"


def test_someone_who_misses_everything_still_gets_through(log):
    page = opened(log, 2)
    page.tap("Deal my cards")
    game = page.panel.game
    while game.table.in_play:
        move(game.table)
    page = opened(log, 2)
    game = page.panel.game
    game.question and game.back_to_game()
    page.tap("Go on")
    for _ in range(4):
        question = page.panel.question
        question._mark(min({(0,), (1,)} - question.exercise.right))
        page = opened(log, 2) if question.number == 1 else page
        page.buttons("Next q") + page.buttons("Finish") and press(page, "[data-key=next]")
    assert "✓ done" in page.text


def test_two_tabs_share_one_game_and_an_answer_counts_once(log):
    one, two = opened(log, 2), opened(log, 2)
    one.tap("Deal my cards")
    assert "Quick question" in two.text
    questions = [page.panel.game.question for page in (one, two)]
    for question in questions:
        question._mark(question.solution)
    assert one.panel.learner.mastery().tried.total() == 1
    assert "Make a claim" in opened(log, 2).text


def test_work_done_alone_moves_to_the_class_when_the_student_says_so(log):
    room = new_room(log, 0)
    page = opened(log, 1)
    asked = play_level(page, Random(1))
    visitor = student(log)
    Door(visitor).enter(room.code)
    assert course.levels_done(visitor.learner()) == set()
    Page(Arrival(visitor)).tap("Yes, it is mine")
    assert visitor.learner().session == room.session.id
    assert course.levels_done(visitor.learner()) == {1}
    assert visitor.learner().mastery().right.total() == len(asked)
    assert not page.panel.learner.notes("answer/*")


def test_class_tables_play_at_a_level_and_can_move_up(log):
    room = new_room(log, 3)
    page = Page(Console(Visitor(log), room, lambda: None))
    page.change(level="1")
    everyone_is_here(room)
    page.tap("Seat everyone")
    page.tap("Start all tables")
    assert [table.rules.top for table in Seating(room).tables] == [Category.PAIR]
    page.change(level="3")
    page.tap("End their games")
    [table] = Seating(room).tables
    assert evaluate(table.deal.state.hand).category is Category.STRAIGHT


def test_the_call_turns_over_just_the_proof_and_waits_for_a_lone_player(log, clock):
    table = new_table(log, liars.Rules(jokers=0, featured=[Category.PAIR]), people=1, bots=1)
    page, hand = Page(table_panel(table, table.people)), table.deal.state.hand
    move(table, "claim a pair")
    move(table, "liar")
    pair = {card.name for card in liars.Claim(Category.PAIR).proof(hand)}
    assert page.cards == pair
    assert len(page.soup.select(".bl-turning.bl-lit")) == 2
    assert "+1 penalty" in page.text
    clock.wait(60)
    assert page.panel.due_work() is None
    page.tap("Next round")
    assert "+1 penalty" not in page.text


@pytest.mark.parametrize(
    ("swapped", "claim", "on_calling"),
    [
        ("2d", "four 9s", "sensible"),
        ("", "a pair of 9s with a king", "unwise"),
        ("Kd 5c 2d", "a pair of 9s with a 3", "unwise"),
        ("Kd 5c 2d", "three 9s", "close"),
        ("Kd 5c 2d", "four 9s", "sensible"),
    ],
)
def test_a_call_is_judged_on_what_was_known_whatever_was_drawn(swapped, claim, on_calling):
    for draws in ("9c 9d 3s", "4h 6s Jc"):
        state = liars.start(2, deck=f"9s 9h Kd 5c 2d {draws}", opener=0)
        for text in ("claim a pair of 9s", "accept", f"discard {swapped}", f"claim {claim}"):
            state = state.apply(text)
        assert judge_answer(True, belief(state.view(0))) == on_calling


def test_sentences_in_the_picker_are_spaced():
    assert "more. A joker" in " ".join(Page(Picker(2)).soup.text.split())
