"""A question on every screen, a pause, and a teacher's own questions."""

from fractions import Fraction

import pytest

import widgets
from engine.exercises import VOTE, Asked
from engine.exercises.exercise import MISCONCEPTIONS, SKILLS
from engine.exercises.own import declared
from engine.liars import Claim
from sessions.rooms.members import Member
from sessions.rooms.seating import Seating
from sessions.store.log import StaleError
from tests.sessions.support import new_room
from tests.widgets.classroom import ask_own, board_of, sheet, student
from tests.widgets.support import Page
from widgets.core.maths import with_maths
from widgets.lessons.cover import Cover
from widgets.lessons.levels import Levels
from widgets.lessons.own_question import OwnQuestion


def screens(log, count):
    visitors = [student(log, number) for number in range(count)]
    return [Page(Levels(each, [1]), log, Cover(each)) for each in visitors]


def test_a_vote_redraws_none_of_a_lessons_boxes(log):
    new_room(log, 1)
    visitor = student(log, 0)
    page = Page(Levels(visitor, [1]), log, Cover(visitor))
    ask_own(board_of(log), prompt="Which is rarer?", choices="Straight\n* Flush")
    before = visitor.learning.changes()
    page.tap("Flush")
    assert "Your answer is in." in page.text
    assert visitor.learning.changes() == before
    visitor.learner().save("track", harder=True)
    assert visitor.learning.changes() != before


def test_a_question_is_counted_then_spread_then_asked_again_then_revealed(log):
    room, board = new_room(log, 3), board_of(log)
    pages = screens(log, 3)
    ask_own(board, prompt="Which is rarer?", choices="Straight\n* Flush", why="Only 5,108.")
    for page, choice in zip(pages, ("Flush", "Straight", "Flush"), strict=True):
        page.tap(choice)
    pages[2].tap("Change my answer")
    pages[2].tap("Straight")
    pages[0].tap("Send", reason="<b>fewer</b> suits")
    assert "3 of 3 answered" in board.text
    assert not board.soup.select(".bl-bar")
    board.tap("Show the spread")
    assert "Straight 2 Flush 1" in board.text
    board.tap("Show 1 reason")
    assert "Flush: <b>fewer</b> suits" in board.text
    assert not any(Member(room, player).name in board.text for player in room.members)
    board.tap("Ask again")
    for page in pages:
        page.tap("Flush")
    board.tap("Show the spread")
    assert "Now Straight 0 Flush 3 Before talking Straight 2 Flush 1" in board.text
    board.tap("Show 1 reason")
    assert not any("5,108" in page.text or "✓" in page.text for page in (*pages, board))
    board.tap("Reveal")
    assert "Right. Only 5,108." in pages[1].text
    board.tap("End the question")
    assert not pages[0].soup.select("dialog")
    assert not any(Member(room, player).name in board.text for player in room.members)
    board.tap("Projector")
    marks = sorted(row["Which is rarer? (% right)"] for row in sheet(board))
    assert marks == ["0", "0", "100"]
    assert "1 of 3 right" in board.text


def test_a_question_that_is_put_a_second_time_counts_once(log, clock):
    new_room(log, 1)
    [page] = screens(log, 1)
    for typed in ("5", "6"):
        ask_own(board := board_of(log), prompt="Faces?", answer="6")
        page.tap("Answer", typed=typed)
        board.tap("End the question")
        clock.wait(60)
    [row] = sheet(board := board_of(log))
    assert (row["Faces? (% right)"], row["answers"]) == ("0", "1")
    assert "0 of 1 right" in board.text


def test_an_answer_survives_a_reload_and_comes_too_late_after_the_spread(log):
    new_room(log, 2)
    board, (one, two) = board_of(log), screens(log, 2)
    ask_own(board, prompt="A pair, in per cent?", answer="42%", within="0.01")
    with pytest.raises(ValueError, match="Type a number"):
        one.tap("Answer", typed="lots")
    one.tap("Answer", typed="0,415")
    assert "Your answer is in" in screens(log, 1)[0].text
    key = two.soup.select_one("dialog form")["data-do"]
    board.tap("Show the spread")
    with pytest.raises(StaleError):
        two.screen.press(key, {"typed": "42%"})
    board_of(log).tap("Reveal")
    assert "Right." in one.text
    assert "The answer is 42%" in two.text


def test_one_number_typed_in_two_ways_is_one_bar(log):
    new_room(log, 2)
    board, pages = board_of(log), screens(log, 2)
    ask_own(board, prompt="A heart?", answer="0.25")
    for page, typed in zip(pages, ("25%", "0,25"), strict=True):
        page.tap("Answer", typed=typed)
    board.tap("Show the spread")
    assert len(board.soup.select(".bl-bar")) == 1
    assert "25% 2" in board.text


@pytest.mark.slow
def test_every_kind_of_generated_question_can_be_put_to_the_class(log):
    new_room(log, 1)
    board, [page] = board_of(log), screens(log, 1)
    forms = [("A claim", {}), ("A claim", {"claim": "three 9s"})]
    forms += [("A skill", {"skill": skill}) for skill in SKILLS]
    forms += [("A mistake", {"misconception": name}) for name in MISCONCEPTIONS]
    for kind, fields in forms:
        board.tap("Ask the class")
        board.tap(kind)
        board.tap("Put it", **fields)
        assert not page.soup.select("dialog :is(.bl-lit, .bl-right)")
        question = page.screen._cover.question
        question._mark(question.solution)
        board.tap("Show the spread")
        board.tap("Reveal")
        assert question.exercise.why in page.text
        assert board.soup.select(".bl-frequency.bl-right")
        board.tap("End the question")


@pytest.mark.parametrize("true", [True, False])
def test_a_vote_is_settled_by_the_cards_that_turn_over(true):
    for seed in range(20):
        vote = Asked(VOTE, seed, {"true": true}).exercise()
        claim = Claim.parse(vote.prompt.split("and claim ")[1].rstrip("."))
        assert claim.holds(vote.turned_over) == (vote.solution == (0,)) == true


def test_a_lost_vote_on_a_claim_is_not_a_miss(log):
    room, board, [page] = new_room(log, 1), board_of(log), screens(log, 1)
    board.tap("Ask the class")
    board.tap("Put it on every screen")
    vote = board.panel.live.question.exercise
    page.tap(vote.options[1 - vote.solution[0]])
    for step in ("End the question", "Projector", Member(room, room.members[0]).name):
        board.tap(step)
    assert "0 missed answers" in board.text


def test_a_pause_takes_no_taps_and_stops_the_tables(log):
    room, board = new_room(log, 3), board_of(log)
    seating, [page] = Seating(room), screens(log, 1)
    seating.seat_everyone(room.members)
    seating.start()
    board.tap("Pause all screens")
    assert "Paused" in page.text
    with pytest.raises(StaleError):
        page.tap("Deal my cards")
    assert seating.tables[0].paused_at is not None
    board.tap("Resume all screens")
    page.tap("Deal my cards")
    assert seating.tables[0].paused_at is None


@pytest.mark.parametrize(
    ("arguments", "right", "wrong"),
    [
        ({"choices": ["A", "B"], "answer": "B"}, ["B"], ["A"]),
        ({"choices": [1, 2, 3], "answer": [1, 3]}, ["3", "1", "Check"], ["1", "Check"]),
        (
            {"pick": "Js Jh 4d", "answer": "Jh Js"},
            ["jack of s", "jack of h", "Check"],
            ["4", "Check"],
        ),
        ({"answer": 5108}, "5,108", "5107"),
        ({"answer": Fraction(1, 4)}, "25 %", "25"),
        ({"answer": Fraction(1, 6)}, "16.7%", "0.16"),
        ({"answer": Fraction(1, 6)}, "0,17", "0.2"),
        ({"answer": 1 / 6}, "1 in 6", "1/7"),
        ({"answer": 0.125}, "1/8", "0.12"),
        ({"answer": 0.42, "within": 0.01}, "3/7", ".4"),
        ({"answer": ["a full house", "boat"], "cards": "Js Jh Jd 4c 4d"}, " Full House!", "house"),
    ],
)
def test_each_form_of_own_question_is_marked_once_and_reaches_the_marks(
    log, arguments, right, wrong
):
    new_room(log, 2)
    question = declared("Well?", why="Because.", **arguments)
    for number, given in enumerate((right, wrong)):
        page = Page(OwnQuestion(student(log, number), question, ""))
        assert "Because" not in page.screen.html
        assert not page.soup.select(".bl-right, .bl-lit")
        for label in ["Answer"] if isinstance(given, str) else given:
            page.tap(label, **({"typed": given} if isinstance(given, str) else {}))
        again = Page(OwnQuestion(student(log, number), question, ""))
        assert again.panel.value == [not number]
        assert "Because." in again.text
        assert not again.soup.select("[data-do]")
    assert sorted(row["Well? (% right)"] for row in sheet(board_of(log))) == ["0", "100"]


def test_a_right_answer_that_was_typed_stays_beside_the_cards(log):
    new_room(log, 1)
    question = declared("Name it.", cards="Ks Kh Kd 4c 2s", answer="three kings")
    page = Page(OwnQuestion(student(log), question, ""))
    page.tap("Answer", typed="tercia de reyes")
    assert "You answered: tercia de reyes Right." in page.text


def test_a_function_deals_fresh_questions_that_a_reload_does_not_change(log):
    def doubling(rng):
        number = rng.randrange(10**6)
        return {"prompt": f"Twice {number}?", "answer": 2 * number}

    new_room(log, 1)
    page = Page(OwnQuestion(student(log), doubling, ""))
    prompts = []
    for error in (0, 1, 0, 0):
        prompts.append(page.soup.h3.text)
        assert Page(OwnQuestion(student(log), doubling, "")).soup.h3.text == prompts[-1]
        page.tap("Answer", typed=str(2 * int(prompts[-1][6:-1]) + error))
        page.tap("Another one")
    assert len(set(prompts)) == 4
    assert sheet(board_of(log))[0]["Doubling (% right)"] == "75"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"choices": ["A", "B"], "answer": "b"}, "not one of the choices"),
        ({"choices": "AB"}, "as a list"),
        ({"choices": ["A", "A"]}, "each different"),
        ({"pick": "Js Jh", "answer": "Qs"}, "some of the cards"),
        ({"answer": float("nan")}, "number"),
    ],
)
def test_a_mistake_in_a_question_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        widgets.question("Well?", **arguments)


def test_maths_is_typeset_and_everything_else_stays_text():
    drawn = with_maths(r"Is $\frac{1}{2} < \text{<b>x</b>}$ <i>$5 or $10</i>?")
    assert "<mfrac>" in drawn
    assert "<b>" not in drawn
    assert "&lt;i&gt;$5 or $10" in drawn


@pytest.mark.parametrize(
    "latex",
    [
        r"\newcommand{\a}[1]{#1#1}" + r"\a{" * 12 + "x" + "}" * 12,
        r"\def\a#1{#1#1}" + r"\a{" * 12 + "x" + "}" * 12,
        r"\newenvironment{a}[1]{#1#1}{}" + r"\begin{a}{" * 12 + "x" + r"}\end{a}" * 12,
        r"\sideset{_a}{_b}{" * 12 + "x" + "}" * 12,
        "x" * 5000,
    ],
    ids=["newcommand", "def", "newenvironment", "sideset", "long"],
)
def test_a_formula_that_could_grow_without_bound_is_shown_as_typed(latex):
    assert with_maths(f"${latex}$") == f"<code>{latex}</code>"


def test_what_a_student_types_is_never_typeset(log):
    new_room(log, 1)
    board, [page] = board_of(log), screens(log, 1)
    ask_own(board, prompt="Why?")
    page.tap("Answer", typed="$x^2$")
    for step in ("Show the spread", "End the question"):
        board.tap(step)
        assert "$x^2$" in board.text
        assert not board.soup.select("math")
