"""What students read follows their language. What is stored and marked does not."""

import ast
import re
from pathlib import Path
from random import Random

import pytest

import widgets
from blufflab import library, translating
from engine import Category, compare, evaluate, liars
from engine.exercises import DRILLS, VOTE, Asked
from engine.exercises.exercise import SKILLS
from engine.exercises.own import declared, exercise_from
from engine.hands import wording
from engine.languages import ENGLISH, _, catalogues, ngettext, speaking
from engine.languages.catalogues import LANGUAGES, Catalogue, fault_in, read_catalogue
from engine.words import listed
from sessions.classes import polls
from sessions.rooms import members
from sessions.rooms.room import Room
from sessions.session import Session
from sessions.store.database import StorageError
from sessions.store.log import Log
from tests import pseudo_language
from tests.sessions.support import move
from tests.widgets.classroom import board_of, student
from tests.widgets.support import Page
from widgets.core import formats
from widgets.core.check_in import CheckIn
from widgets.core.notice import storage_message
from widgets.core.panel import Form, Go
from widgets.core.screen import Screen
from widgets.core.stage import Stage
from widgets.core.visitor import Visitor
from widgets.games.ladder import Ladder
from widgets.games.local import LocalGame
from widgets.lessons.check import Check
from widgets.lessons.counting import Counting
from widgets.lessons.course import CourseMap
from widgets.lessons.cover import Cover
from widgets.lessons.dealing import Dealing
from widgets.lessons.guided import Guided
from widgets.lessons.levels import Levels
from widgets.lessons.odds import Odds
from widgets.lessons.picker import Picker
from widgets.lessons.practice import Practice
from widgets.lessons.truths import Truths
from widgets.rooms.door import Door
from widgets.rooms.player import RoomPage
from widgets.site.handing_in import HandingIn
from widgets.teaching.asking import Asking
from widgets.teaching.class_game import ClassGame
from widgets.teaching.paper import Chart, ScoreSheet, TallySheet, Worksheet

SPANISH = LANGUAGES["es"]
ROOT = Path(widgets.__file__).parents[1]


@pytest.fixture
def log(tmp_path):
    with Log(tmp_path / "data") as opened:
        yield opened


@pytest.fixture(scope="module")
def pseudo(tmp_path_factory):
    return Catalogue(pseudo_language.write_to(tmp_path_factory.mktemp("pseudo")))


@pytest.fixture(scope="module")
def messages():
    return translating.messages_in(library.shipped())


def a_class(log, language=None, students=1):
    room = Room.open(Session.open(log, "class", "3º"))
    room.configure(language=language)
    for number in range(students):
        members.enter(log, room.code, f"device {number}", "")
    room.refresh()
    return room


def test_spanish_has_every_message_and_no_other(messages):
    spanish = read_catalogue(SPANISH.file)
    wanted = {(each.id, each.context) for each in messages}
    translated = {(each.id, each.context) for each in spanish if all(each.string or [""])}
    assert translated == wanted, "run: python -m tools.translate"
    assert [each.id for each in spanish if fault_in(each) or each.fuzzy] == []
    assert "model-translated" in spanish.header_comment


def test_no_function_uses_the_name_of_gettext_for_a_value_that_it_drops():
    clashes = []
    for path in ROOT.glob("[eswb]*/**/*.py"):
        text = path.read_text(encoding="utf-8")
        for function in ast.walk(ast.parse(text)) if "engine.languages" in text else ():
            if isinstance(function, ast.FunctionDef):
                nodes = list(ast.walk(function))
                calls = any(getattr(getattr(n, "func", None), "id", "") == "_" for n in nodes)
                stores = (
                    n.id
                    for n in nodes
                    if isinstance(getattr(n, "ctx", None), ast.Store) and isinstance(n, ast.Name)
                )
                if calls and "_" in [*stores, *(n.arg for n in nodes if isinstance(n, ast.arg))]:
                    clashes.append(f"{path.name}: {function.name}")
    assert clashes == []


def test_in_english_the_wording_is_the_notation():
    claims = liars.Rules().claims
    assert [wording.in_words(each) for each in claims] == [str(each) for each in claims]
    assert [wording.kind(each) for each in Category] == [str(each) for each in Category]


def test_notation_stays_english_on_a_spanish_page():
    claim = liars.Claim.parse("a pair of jacks with an 8 and a 7")
    with speaking(SPANISH):
        assert wording.in_words(claim) == "una pareja de jotas con un 8 y un 7"
        assert str(claim) == "a pair of jacks with an 8 and a 7"
        assert evaluate("Kd 9c").headline == "king high"
        assert compare("As Ah", "Kd 2c").reason == "A pair beats high card."


def test_a_hand_has_an_article_in_a_spanish_sentence_and_none_on_the_ladder():
    with speaking(SPANISH):
        assert wording.in_words(Category.THREE_OF_A_KIND) == "un trío"
        assert wording.kind(Category.THREE_OF_A_KIND) == "trío"


def test_numbers_lists_and_plurals_follow_the_language():
    with speaking(SPANISH):
        assert formats.thousands(2_598_960) == "2.598.960"
        assert [formats.percent(share) for share in (0.0211, 0.5)] == ["2,1\xa0%", "50\xa0%"]
        assert formats.one_in(1 / 4165) == "1 de cada 4.165"
        assert listed(["as", "rey", "jota"]) == "as, rey y jota"
        hands = [ngettext("%(num)s hand", "%(num)s hands", count) for count in (1, 10_000)]
        assert hands == ["1 mano", "10.000 manos"]


@pytest.mark.parametrize("typed", ["5108", "5,108", "5.108", "5 108"])
def test_a_whole_number_is_read_as_any_language_writes_it(typed):
    assert Form({"hands": typed}).whole("hands", "It") == 5108


@pytest.mark.parametrize("typed", ["5,1", "5.10", "0.500", "", "5,,108"])
def test_a_decimal_is_no_whole_number(typed):
    with pytest.raises(ValueError, match="It must be a whole number"):
        Form({"hands": typed}).whole("hands", "It")


@pytest.mark.parametrize("drill", [*DRILLS, VOTE])
def test_a_question_has_the_same_cards_key_and_traps_in_any_language(drill, pseudo):
    for seed in range(6):
        asked = Asked(drill, seed, {"true": bool(seed % 2)} if drill == VOTE else None)
        english = asked.exercise()
        for language in (SPANISH, pseudo):
            with speaking(language):
                other = asked.exercise()
            assert (other.hands, other.right, other.traps) == (
                english.hands,
                english.right,
                english.traps,
            )
            assert len(set(other.options)) == len(english.options)
        assert not pseudo_language.untranslated([other.prompt, other.why, *other.options])


@pytest.mark.parametrize("language", [ENGLISH, SPANISH], ids=["en", "es"])
@pytest.mark.parametrize(
    ("key", "typed", "is_right"),
    [
        ("straight flush", "Escalera de color", True),
        ("straight flush", "escalera", False),
        ("escalera", "¡una corrida!", True),
        ("escalera", "a straight", True),
        ("escalera", "color", False),
        ("póquer", "poker", True),
        ("three kings", "un trío de reyes", True),
        ("three kings", "tercia de reinas", False),
        ("una pareja de nueves con un as", "par de 9 con as", True),
        ("two pair, queens and 9s", "dobles parejas de nueves y damas", True),
        ("a straight to the queen", "escalera a la reina", True),
        ("two pair, including jacks", "una doble pareja que incluye jotas", True),
        ("ace", "as", True),
        ("as", "un as", True),
        ("as", "el rey", False),
        ("Qh 10s", "diez de picas y la reina de corazones", True),
        ("Qh 10s", "reina de corazones y 10 de tréboles", False),
        (0.25, "1 de cada 4", True),
        (0.25, "25 por ciento", True),
        (0.25, "0,25", True),
        (0.25, "1 de cada 5", False),
        ("1 de cada 6", "0,17", True),
        ("1 de cada 6", "0,2", False),
        ("Madrid", "madrid", True),
        ("Madrid", "una pareja", False),
    ],
)
def test_a_typed_answer_has_one_mark_whatever_the_language(language, key, typed, is_right):
    with speaking(language):
        assert exercise_from(declared("?", answer=key)).mark(typed).right is is_right


def test_a_question_in_spanish_may_ask_for_a_percentage():
    assert exercise_from(declared("¿Qué porcentaje son picas?", answer=0.25)).mark("25").right


@pytest.mark.parametrize("key", ["25 per cent", "25 por ciento"])
def test_a_key_in_words_is_a_number_in_any_language(key):
    exercise = exercise_from(declared("?", answer=key, within=0.01))
    assert exercise.form == "number"
    assert exercise.mark("0,255").right
    for typed, asked_again in [("ni idea", "Type a number"), ("25", "two ways")]:
        with pytest.raises(ValueError, match=asked_again):
            exercise.mark(typed)


def test_a_teacher_types_a_claim_in_spanish_and_is_asked_what_a_point_means(log):
    room = a_class(log, "es")
    asking = Asking(room, back=lambda: None)
    with pytest.raises(ValueError, match=r"Type 3\.7440 or 3744"):
        asking.ask_own(Form({"prompt": "¿Cuántos fulls hay?", "answer": "3.744"}))
    asking.ask_claim(Form({"claim": "Una pareja de jotas"}))
    assert "Anuncio una pareja de jotas." in board_of(log).text


def said_in(soup):
    names = ("aria-label", "title", "placeholder")
    labels = (tag.get(name) for tag in soup.find_all() for name in names)
    return {*soup.stripped_strings, *filter(None, labels)}


def let_a_bot_move(panel, rng):
    game = panel.panel if isinstance(panel, LocalGame) else getattr(panel, "game", None)
    table = game and game.table
    if table and table.to_move and table.bot_for(table.to_move) and not game.paused:
        move(table, rng=rng)


def wander(page, rng, taps):
    """Taps at random, most often on the next thing to do, and gathers all that is said."""
    said = said_in(soup := page.soup)
    for _tap in range(taps):
        offers = soup.select("button[data-do]:not([data-do^=confirmed]), form[data-do] button")
        next_steps = soup.select("[data-focus] button[data-do], .bl-main[data-do]")
        button = rng.choice(next_steps if next_steps and rng.random() < 0.7 else offers)
        try:
            if button.has_attr("data-do"):
                notice = page.screen.press(button["data-do"])
            else:
                notice = page._submit(button.find_parent("form"), {})
        except ValueError as refusal:
            notice = str(refusal)
        let_a_bot_move(page.panel, rng)
        said |= said_in(soup := page.soup) | ({notice} if isinstance(notice, str) else set())
    return said


PANELS = {
    "first level": (lambda visitor: Levels(visitor, [1]), 70),
    "kickers": (lambda visitor: Levels(visitor, [5]), 60),
    "game": (lambda visitor: LocalGame(visitor, "liars"), 90),
    "projector": (ClassGame, 30),
    "practice": (lambda visitor: Practice(visitor, list(SKILLS)), 40),
    "check": (lambda visitor: Check(visitor, "before"), 20),
    "dealing": (lambda visitor: Dealing(visitor, 0), 20),
    "dealing jokers": (lambda visitor: Dealing(visitor, 2), 12),
    "counting": (Counting, 25),
    "claims": (Truths, 0),
    "map": (CourseMap, 0),
    "room": (RoomPage, 3),
    "hand in": (HandingIn, 0),
    "guided": (lambda visitor: Guided(), 20),
    "odds": (lambda visitor: Odds(draw=True), 20),
    "picker": (lambda visitor: Picker(2), 30),
    "ladder": (lambda visitor: Ladder(2), 0),
    "chart": (lambda visitor: Chart(), 0),
    "scores": (lambda visitor: ScoreSheet(), 0),
    "tally": (lambda visitor: TallySheet(), 0),
    "worksheet": (lambda visitor: Worksheet(), 0),
}


@pytest.mark.parametrize("name", PANELS)
def test_nothing_that_a_student_can_reach_is_untranslated(name, log, pseudo):
    make, taps = PANELS[name]
    with speaking(pseudo):
        said = wander(Page(make(student(log)), log), Random(name), taps)
    assert len(said) > 1
    assert pseudo_language.untranslated(said) == set()


def test_two_students_read_one_class_question_each_in_their_own_language(log):
    room = a_class(log, students=2)
    polls.ask(room, Asked("win_flush", 1), wants_reasons=False)
    with speaking(SPANISH):
        spanish = Page(Cover(student(log, 0)))
        spanish.tap("Mano A")
        assert "¿Qué mano gana?" in spanish.text
    english = Page(Cover(student(log, 1)))
    english.tap("Hand A")
    room.refresh()
    one, other = (each.record.body for each in polls.answers_to(room, room.poll))
    assert one == other


def test_a_class_in_spanish_gets_its_aliases_slips_and_projected_question_so(log):
    room = a_class(log, "es")
    board = board_of(log)
    board.tap("Class list")
    animal = members.Member(room, room.members[0]).name.split()[0]
    assert animal in SPANISH.messages.gettext(members.codes._ANIMALS)
    assert "Escanea esto" in board.soup.select_one('.bl-slips[lang="es"]').text
    assert "Print the slips" in board.text
    polls.ask(room, Asked("win_flush", 1), wants_reasons=False)
    projected = board_of(log).text
    assert "¿Qué mano gana?" in projected
    assert "End the question" in projected


@pytest.mark.parametrize(
    ("visit", "reopens"),
    [
        ({}, True),
        ({"language": "es"}, False),
        ({"has_chosen_language": True}, False),
        ({"notebook": "play/trinity-practice"}, False),
    ],
)
def test_a_page_opens_again_in_the_language_that_its_class_has_set(log, visit, reopens):
    a_class(log, "es")
    visitor = Visitor(log, "device 0", is_host=False, **{"notebook": "lessons/course"} | visit)
    assert isinstance(CheckIn(visitor).follow(), Go) is reopens


def test_someone_who_joins_from_the_home_page_is_not_called_back_to_it(log):
    room = a_class(log, "es")
    visitor = Visitor(log, "a new device", is_host=False, notebook="home")
    check_in = CheckIn(visitor)
    screen = Screen(Door(visitor), log, check_in)
    [join] = re.findall('data-do="([^"]+)"', screen.html)
    assert screen.press(join, {"code": room.code}) == Go(formats.link("play/room"))
    assert check_in.follow() is None


def test_a_catalogue_is_started_filled_in_and_updated(tmp_path, messages):
    started = translating.update("fr", tmp_path, library.shipped())
    assert (started.translated, started.messages) == (0, len(messages))
    text = started.file.read_text(encoding="utf-8")
    for english, french in [("Accept", "Accepter"), ("You hold %(hand)s.", "Tu as %(main)s.")]:
        text = text.replace(
            f'msgid "{english}"\nmsgstr ""', f'msgid "{english}"\nmsgstr "{french}"'
        )
    started.file.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))  # as Notepad saves it
    with speaking(Catalogue(started.file)):
        assert [_("Accept"), _("Liar!")] == ["Accepter", "Liar!"]
        assert _("You hold %(hand)s.", hand="X") == "You hold X."
    updated = translating.update("fr", tmp_path, library.shipped())
    assert updated.translated == 2
    assert updated.faults == ["'You hold %(hand)s.': the English has no place called 'main'"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("fr.po", 'msgid "é"\nmsgstr "è"'.encode("cp1252"), "Save it as UTF-8"),
        ("fr.po", b'msgid "a"\nwhat is this', "cannot be read as a catalogue"),
        ("fr.po", b'msgid "Right."\nmsgstr "Juste.', "line 2 must begin and end with a quotation"),
        ("fr.po", b'msgid "Right."\n\nmsgstr Juste.', "line 3 must begin and end"),
        ("french.po", b"", "language's code"),
    ],
)
def test_a_catalogue_that_cannot_be_read_says_why(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        catalogues.read_catalogue(tmp_path / name)


@pytest.mark.parametrize("typed", ['"Juste."', '  "Juste."  ', "“Juste.”", '""\r\n"Juste."'])
def test_a_catalogue_is_read_as_editors_save_it(tmp_path, typed):
    (tmp_path / "fr.po").write_bytes(f'\ufeffmsgid "Right."\r\nmsgstr {typed}\r\n'.encode())
    assert catalogues.read_catalogue(tmp_path / "fr.po")["Right."].string == "Juste."


@pytest.mark.parametrize("is_host", [False, True])
@pytest.mark.parametrize("doing", ["joining", "playing"])
def test_a_storage_fault_is_explained_to_the_host_and_a_student_is_sent_to_them(
    log, monkeypatch, caplog, is_host, doing
):
    room, cause = a_class(log, "es"), f"The disk filled while {doing}."
    visitor = Visitor(log, "device 0" if doing == "playing" else "new", is_host=is_host)
    monkeypatch.setattr(Stage, "of_kernel", Stage(lambda: visitor))

    def fail(*_arguments, **_options):
        raise StorageError(cause)

    with speaking(SPANISH):
        page, sent = Page(Levels(visitor, [1]) if doing == "playing" else Door(visitor)), []
        monkeypatch.setattr(page.screen, "send", lambda reply, _buffers: sent.append(reply))
        monkeypatch.setattr(log, "append", fail)
        key = (page.soup.select("form[data-do]") or page.buttons("Repartir"))[0]["data-do"]
        for number in range(2):
            page.screen.receive({"press": key, "fields": {"code": room.code}, "id": number}, [])
        shown = f"{page.text} {sent}"
    assert (cause in shown, "Avisa a tu profe" in shown) == (is_host, not is_host)
    assert caplog.messages == ([] if is_host else [cause])


def test_on_a_site_a_student_reads_the_cause_of_a_storage_fault(log):
    visitor = Visitor(log, is_host=False, on_site=True)
    with speaking(SPANISH):
        said = storage_message(StorageError("The disk is full."), visitor)
    assert said == "No se puede guardar tu trabajo en este navegador. The disk is full."
