"""What notebooks place on a page. Each function returns one widget.

Those that need pandas import it when called, so that students' kernels never load it.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from engine import Card, Category, liars, trinity
from engine.exercises.own import declared
from engine.exercises.own_level import declared_level
from engine.game import Bot
from engine.languages.catalogues import language_called
from sessions.versions import Version
from widgets.core.screen import Screen
from widgets.core.stage import Stage
from widgets.dashboards.pieces import (
    chart,
    comments,
    comparison,
    dashboard,
    deal_list,
    debrief,
    filters,
    journal,
    replay,
    studies,
)
from widgets.games.ladder import Ladder
from widgets.games.local import LocalGame
from widgets.games.trinity_practice import TrinityPractice
from widgets.lessons.bars import Bars
from widgets.lessons.check import Check
from widgets.lessons.counting import Counting
from widgets.lessons.course import CourseMap
from widgets.lessons.dealing import Dealing
from widgets.lessons.guided import Guided
from widgets.lessons.levels import Levels
from widgets.lessons.odds import Odds
from widgets.lessons.own_question import OwnQuestion
from widgets.lessons.picker import Picker
from widgets.lessons.practice import Practice
from widgets.lessons.truths import Truths
from widgets.opening import show, show_unlogged
from widgets.playtesting.paper import PlaytestPaper
from widgets.playtesting.playtests import Playtests
from widgets.playtesting.questionnaire import Questionnaire
from widgets.playtesting.questions import Questions
from widgets.playtesting.results_link import ResultsLink
from widgets.playtesting.versions import Versions
from widgets.recorder.page import RecorderPage
from widgets.rooms.door import Door
from widgets.rooms.host import Rooms
from widgets.rooms.player import RoomPage
from widgets.site.handing_in import hand_in
from widgets.teaching.board import Board
from widgets.teaching.class_game import ClassGame
from widgets.teaching.paper import Chart, ScoreSheet, TallySheet, Worksheet
from widgets.teaching.tally import Tally

__all__ = [
    "bars",
    "chart",
    "check",
    "class_board",
    "class_claims",
    "class_game",
    "comments",
    "comparison",
    "count_hands",
    "course_map",
    "dashboard",
    "deal_hands",
    "deal_list",
    "debrief",
    "filters",
    "guided_round",
    "hand_in",
    "hand_picker",
    "host_rooms",
    "import_export",
    "join_box",
    "journal",
    "ladder",
    "level",
    "levels",
    "liars_poker",
    "odds",
    "playtest_list",
    "practice",
    "printable",
    "question",
    "question_editor",
    "questionnaire",
    "recorder",
    "replay",
    "results_link",
    "room",
    "rules_lab",
    "rules_search",
    "studies",
    "tally_hands",
    "trinity_poker",
    "trinity_practice",
    "use_language",
    "version_editor",
]


def _refuse_a_list(arguments: Iterable[object], example: str) -> None:
    if any(isinstance(each, list | tuple | set | range) for each in arguments):
        raise ValueError(f"Give them one by one, as in {example}, and not in a list.")


def use_language(code: str) -> None:
    """Draw this notebook's widgets in a language such as ``"es"``, whatever its reader's is."""
    Stage.current().speak(language_called(code))


def ladder(jokers: int = 0) -> Screen:
    """The hands from best to worst, each with an example."""
    return show_unlogged(Ladder(jokers))


def levels(*numbers: int) -> Screen:
    """These levels of the course, or all seven: a game against a bot, then a few questions.

    Your own levels follow from 8, in the order that they have on the course map.
    """
    _refuse_a_list(numbers, example="levels(1, 2)")
    return show(lambda visitor: Levels(visitor, numbers))


def level(
    title: str,
    rules: liars.Rules = liars.Rules(points=3),  # noqa: B008 - rules never change
    *,
    bot: str = "gentle",
    deals: Iterable[Category | str] = (),
    practice: str | Iterable[str] | None = None,
    why: str = "",
    lesson: str = "",
) -> Screen:
    """A level of your own: a game against ``bot``, then questions on the skills in ``practice``.

    ``deals`` stack the first rounds, each with a category or a hand such as ``"Js Jh 9d 4c 2s"``.
    ``why`` is shown before the game and ``lesson`` after it. In a notebook under ``lessons/``, it
    reaches the course map, the board, class tables and a site.
    """
    own = declared_level(title, rules, bot, deals, practice, why, lesson)
    return show(lambda visitor: Levels(visitor, [own]))


def course_map() -> Screen:
    """The levels and the lessons on chance, and how far the learner has come."""
    return show(CourseMap)


def hand_picker(jokers: int = 0) -> Screen:
    """Pick any five cards and see what they make."""
    return show_unlogged(Picker(jokers))


def practice(*skills: str) -> Screen:
    """Generated questions on the named skills, until they are mastered."""
    _refuse_a_list(skills, example='practice("name", "order")')
    return show(lambda visitor: Practice(visitor, skills))


def question(
    prompt: str | Callable[..., Mapping[str, Any]],
    *,
    choices: Iterable[object] = (),
    answer: object = None,
    why: str = "",
    cards: str | Iterable[Card] = "",
    pick: str | Iterable[Card] = "",
    within: float = 0,
    name: str = "",
) -> Screen:
    """A question of your own, which is marked and reaches the class board.

    ``answer`` is one of the ``choices`` or a list of them, some of the cards to ``pick`` from, a
    number (give or take ``within``), or the words to accept. With none, any answer is kept.
    For fresh questions, give a function of a ``Random`` that returns these arguments in a dict.
    """
    if callable(prompt):
        return show(partial(OwnQuestion, source=prompt, name=name))
    fixed = declared(
        prompt, choices=choices, answer=answer, why=why, cards=cards, pick=pick, within=within
    )
    return show(partial(OwnQuestion, source=fixed, name=name))


def check(occasion: str) -> Screen:
    """Twelve questions without hints, ``"before"`` or ``"after"`` the course."""
    return show(lambda visitor: Check(visitor, occasion))


def deal_hands(jokers: int = 0) -> Screen:
    """Predict, then deal many hands beside the exact frequencies. A class's deals are pooled."""
    return show(lambda visitor: Dealing(visitor, jokers))


def bars(counts: Mapping[Any, Any], title: str = "") -> Screen:
    """A bar for each label's number. Fractions from 0 to 1 are shown as chances."""
    return show_unlogged(Bars(counts, title))


def count_hands() -> Screen:
    """Count each category with combinations."""
    return show(Counting)


def guided_round() -> Screen:
    """A first round of Liar's Poker, step by step."""
    return show_unlogged(Guided())


def odds(after_a_draw: bool = False) -> Screen:
    """The exact chance of any claim."""
    return show_unlogged(Odds(after_a_draw))


def class_claims() -> Screen:
    """How often the claims in this class's games were true."""
    return show(Truths)


def class_board() -> Screen:
    """The teacher's live view of a class."""
    return show(Board, host_only=True)


def class_game() -> Screen:
    """For a projector: the whole class plays any level against a bot, by a show of hands."""
    return show(ClassGame, host_only=True)


def tally_hands(jokers: int = 0) -> Screen:
    """Type in the hands that groups dealt from real packs. They join the class's deals."""
    return show(lambda visitor: Tally(visitor, jokers), host_only=True)


def printable(sheet: str) -> Screen:
    """To print: "chart", "score sheet", "tally sheet", "worksheet" or "playtest"."""
    if sheet == "playtest":
        return show(PlaytestPaper, host_only=True)
    sheets = {
        "chart": Chart,
        "score sheet": ScoreSheet,
        "tally sheet": TallySheet,
        "worksheet": Worksheet,
    }
    if sheet not in sheets:
        names = ", ".join([*sheets, "playtest"])
        raise ValueError(f"There is no sheet {sheet!r}. Choose from: {names}.")
    return show_unlogged(sheets[sheet](), host_only=True)


def liars_poker(rules: liars.Rules | None = None) -> Screen:
    """Liar's Poker for bots and people who share one device. Without ``rules``, they choose."""
    if not isinstance(rules, liars.Rules | None):
        raise ValueError(f"Give the rules as liars.Rules(…), not {rules!r}.")
    return show(partial(LocalGame, game="liars", rules=rules))


def trinity_poker(rules: trinity.Rules | None = None) -> Screen:
    """Trinity Poker for bots and people who share one device. Every move is logged.

    Once they have been played, ``rules`` are a version like any other.
    """
    if not isinstance(rules, trinity.Rules | None):
        raise ValueError(f"Give the rules as trinity.Rules(…), not {rules!r}.")
    version = Version.of(rules) if rules else None
    return show(partial(LocalGame, game="trinity", version=version), host_only=True)


def trinity_practice() -> Screen:
    """A guided deal, the rules and practice against bots, for the host and a playtest's guests."""
    return show(TrinityPractice)


def join_box() -> Screen:
    """Where a room's code or a personal code is typed."""
    return show(Door)


def room() -> Screen:
    """A member's place in a room: the lobby, then a shared table."""
    return show(RoomPage)


def host_rooms() -> Screen:
    """Make rooms, seat people and run the tables."""
    return show(Rooms, host_only=True)


def playtest_list() -> Screen:
    """Start a playtest, and see to its players, invitations and feedback."""
    return show(Playtests, host_only=True)


def recorder() -> Screen:
    """Record a table of real cards. It is for the host, and for those whom the host invites."""
    return show(RecorderPage)


def questionnaire() -> Screen:
    """A player's feedback on a playtest."""
    return show(Questionnaire)


def question_editor() -> Screen:
    """Edit the questionnaire."""
    return show(Questions, host_only=True)


def version_editor() -> Screen:
    """Make rules versions."""
    return show(Versions, host_only=True)


def import_export() -> Screen:
    """Sheets and archives in; tables and archives out."""
    from widgets.playtesting.transfer import Transfer

    return show(Transfer, host_only=True)


def results_link() -> Screen:
    """Makes and withdraws a read-only link to the results. Its ``value`` is the link."""
    return show(ResultsLink, host_only=True)


def rules_lab(*bots: Bot) -> Screen:
    """Try rules on bots. Any that are given here can be entered beside the kit's own."""
    from widgets.lab.page import Lab

    return show(lambda visitor: Lab(visitor, bots), host_only=True)


def rules_search() -> Screen:
    """Let bots search for rules that meet some goals better."""
    from widgets.lab.search import RulesSearch

    return show(RulesSearch, host_only=True)
