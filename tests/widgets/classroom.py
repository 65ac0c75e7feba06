"""A teacher's board and students' pages, for the tests of a class."""

import csv
import io

from blufflab import library
from engine import liars
from tests.sessions.support import move
from tests.widgets.support import Page
from widgets.core.visitor import Visitor
from widgets.lessons.check import Check
from widgets.teaching.board import Board


def student(log, number=0):
    return Visitor(log, f"device {number}", is_host=False, notebook="lessons/2-who-wins")


def answer(page, right=True):
    question = page.panel.question
    exercise, given = question.exercise, min(question.exercise.right)
    if exercise.form == "choose":
        wrong = [*exercise.traps, *((n,) for n in range(len(exercise.options)) if (n,) != given)]
        return page.tap(exercise.options[(given if right else wrong[0])[0]])
    for item in given:
        question.pick(item)
    return page.tap("Check")


def board_of(log):
    return Page(Board(Visitor(log, notebooks=library.shipped())))


def sheet(board, button="Download marks"):
    return list(csv.DictReader(io.StringIO(board.tap(button).content.decode("utf-8-sig"))))


def take_check(log, number, occasion, score, length=12):
    for place in range(length):  # a fresh page each time, as after a reload
        page = Page(Check(student(log, number), occasion))
        answer(page, right=place < score)
        assert "Not quite" not in page.text
    return page


def ask_own(board, **fields):
    board.tap("Ask the class")
    board.change(reasons="on")
    board.tap("My own")
    board.tap("Put it on every screen", **fields)


def press(page, selector, rng=None):
    buttons = page.soup.select(f"{selector}[data-do]")
    page.screen.press((rng.choice(buttons) if rng else buttons[0])["data-do"])


def play_level(page, rng, right=True):
    """Returns every exercise that was asked."""
    asked = []
    for _ in range(300):
        if "✓ done" in page.text:
            return asked
        game = page.panel.game
        question = page.panel.question or (game and game.question)
        if question and question.given is None:
            exercise = question.exercise
            asked.append(exercise)
            assert not page.soup.select(".bl-lit"), "the answer is showing"
            question._mark(min(exercise.right) if right else next(iter(exercise.traps), (9,)))
        elif page.soup.select("[data-key^=respond]"):
            press(page, "[data-key^=respond] button", rng)
        elif page.soup.select("[data-key=kinds], [data-key^=draft]"):
            game.play(game.table.turn, str(liars.BOTS["gentle"](game.view, rng)))
        elif page.soup.select(".bl-main[data-do]"):
            press(page, ".bl-main")
        else:
            move(game.table, rng=rng)
    raise AssertionError(page.text)
