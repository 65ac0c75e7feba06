"""A lesson with one projector and real cards: no student has a device."""

from collections import Counter

import pytest

from engine import Category
from sessions.classes import polls
from sessions.classes.progress import Progress
from tests.sessions.support import move, new_room
from tests.widgets.classroom import ask_own, board_of, student
from tests.widgets.support import Page
from widgets.core.visitor import Visitor
from widgets.lessons.cover import Cover
from widgets.lessons.dealing import Dealing
from widgets.lessons.levels import Levels
from widgets.teaching.class_game import ClassGame
from widgets.teaching.tally import Tally


def test_the_class_plays_a_bot_by_a_show_of_hands_and_a_reload_keeps_the_game(log):
    room, page = new_room(log, 0), Page(ClassGame(Visitor(log)))
    page.tap("Deal", level="3", bot="odds")
    table = page.panel.game.table
    assert (len(page.cards), table.players[1].bot) == (5, "odds")
    page.panel.game.play(table.turn, "claim high card")
    for text in ("accept", "discard", "claim a pair of 2s"):
        move(table, text)
    page = Page(ClassGame(Visitor(log)))
    assert page.cards == {card.name for card in page.panel.game.view.memories[-1].held}
    with pytest.raises(ValueError, match="no majority"):
        page.tap("Go with the most", believe="9", liar="9")
    page.tap("Go with the most", believe="9", liar="18")
    assert "9 for “Accept”, 18 for “Liar!”" in page.text
    assert page.panel.value.calls[-1].caller == 0
    assert log.streams("liars", session=room.session.id) == []
    page.tap("Leave this game")
    page.tap("Yes, leave")
    assert page.soup.select_one("[name=level] [selected]")["value"] == "4"


def test_a_show_of_hands_is_counted_corrected_and_taken_again(log):
    room, board = new_room(log, 0), board_of(log)
    ask_own(board, prompt="Which is rarer?", choices="Straight\n* Flush")
    assert ("A show of hands" in board.text, "0 of 0" in board.text) == (True, False)
    with pytest.raises(ValueError, match="from 0 to 150"):
        board.tap("Count them", **{"hands 0": "-1"})
    board.tap("Count them", **{"hands 0": "71", "hands 1": "11"})
    board.tap("Count them", **{"hands 0": "17"})
    assert "Straight 17 Flush 11" in board_of(log).text
    board.tap("Ask again")
    board.tap("Count them", **{"hands 0": "4", "hands 1": "24"})
    board.tap("Reveal")
    assert "Now Straight 4 ✓ Flush 24 Before talking Straight 17 ✓ Flush 11" in board.text
    assert Progress(room).own_questions() == []


def test_hands_for_typed_answers_add_to_those_from_screens_by_meaning(log):
    new_room(log, 1)
    board, visitor = board_of(log), student(log)
    ask_own(board, prompt="A heart?", answer="1/4")
    Page(Levels(visitor, [1]), log, Cover(visitor)).tap("Answer", typed="25%")
    for typed, hands in (("1/4", "3"), ("1/13", "5"), ("0.25", "8")):
        board.tap("Add this answer", typed=typed, hands=hands)
    assert "1 of 1 answered" in board.text
    board.tap("Show the spread")
    board.tap("Reveal")
    assert "✓ 25% 9 1/13 5" in board.text


@pytest.mark.parametrize("skill", ["order", "build"])
def test_cards_to_pick_or_order_are_counted_after_the_reveal(log, skill):
    room, board = new_room(log, 0), board_of(log)
    for step in ("Ask the class", "A skill"):
        board.tap(step)
    board.tap("Put it on", skill=skill)
    board.tap("Reveal")
    board.tap("Count them", **{"hands 0": "20", "hands 1": "6"})
    room.refresh()
    exercise = polls.exercise_of(room, room.poll)
    assert f"✓ {exercise.in_words(exercise.solution)[:60]}" in board.text
    assert "20 Another answer 6" in board.text


def test_tallies_of_real_deals_feed_the_classs_chart_and_can_be_struck_out(log):
    tally = Page(Tally(Visitor(log), 0))
    assert "No class yet" in tally.text
    new_room(log, 1)
    Dealing(student(log), 0).deal(10)
    tally.tap("Add a group", HIGH_CARD="11", PAIR="8", FLUSH="1")
    tally.tap("Add a group", HIGH_CARD="90", PAIR="9")
    for counts, cause in (
        ({}, "how many"),
        ({"PAIR": "x"}, "for pair"),
        ({"PAIR": "-1"}, "from 0"),
    ):
        with pytest.raises(ValueError, match=cause):
            tally.tap("Add a group", **counts)
    pooled = Page(Dealing(Visitor(log, query={"class": "shown"}), 0))
    assert "129 hands dealt by the class" in pooled.text
    tally.tap("Strike out Group 2")
    assert "20 hands dealt with real cards" in tally.text
    assert tally.panel.value == Counter({Category(0): 11, Category.PAIR: 8, Category.FLUSH: 1})
    assert ("30 hands dealt by" in pooled.text, "real cards: 20 of" in pooled.text) == (True, True)
    tally.tap("Count again Group 2")
    assert "119 hands dealt with real cards" in tally.text
