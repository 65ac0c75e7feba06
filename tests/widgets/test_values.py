"""The kit's widgets as a notebook's author meets them."""

from fractions import Fraction

import ipywidgets
import nbclient
import nbformat
import pytest
from bs4 import BeautifulSoup
from traitlets import TraitError

import widgets
from engine import parse_cards
from sessions.classes.roster import Entry, enrol
from sessions.rooms.members import enter
from sessions.rooms.room import Room
from sessions.session import Session
from sessions.store.log import Log
from widgets.core.formats import link
from widgets.core.visitor import Visitor

WIDGETS = [name for name in widgets.__all__ if name != "use_language"]
NEEDS = {
    "question": ["Why call?"],
    "practice": ["name"],
    "level": ["My level"],
    "bars": [{"heads": 3, "tails": 2}],
    "check": ["before"],
    "printable": ["chart"],
    "chart": [lambda frames: frames.players],
    "replay": ["a deal"],
}
PIECES = ("chart", "comments", "comparison", "deal_list", "debrief", "journal", "replay", "studies")


def widget_called(name):
    data = [widgets.filters()] if name in PIECES else []
    return getattr(widgets, name)(*NEEDS.get(name, []), *data)


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("BLUFFLAB_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


def test_the_picked_hand_can_be_observed_set_and_linked():
    picker, twin, seen = widgets.hand_picker(), widgets.hand_picker(), []
    picker.observe(lambda change: seen.append(str(change.new)), "value")
    ipywidgets.link((picker, "value"), (twin, "value"))
    picker.press("toggle:As")
    picker.press("show_suit:0")
    twin.value = "Kh, kd"
    picker.press("toggle:Kc")
    assert seen == ["As", "Kh Kd", "Kh Kd Kc"]
    assert picker.value == twin.value == parse_cards("Kh Kd Kc")
    assert "Three kings" in twin.html
    assert repr(twin) == "<Picker: Kh Kd Kc, three kings>"


@pytest.mark.parametrize(
    ("cards", "cause"),
    [("2s 3s 4s 5s 6s 7s", "five cards at most"), ("joker", "jokers=1"), ("As As", "twice")],
)
def test_a_hand_that_cannot_be_picked_changes_nothing(cards, cause):
    picker = widgets.hand_picker()
    picker.value = "9d"
    with pytest.raises(ValueError, match=cause):
        picker.value = cards
    assert str(picker.value) == "9d"


def test_interactive_takes_a_picker():
    picker, calls = widgets.hand_picker(), []
    ipywidgets.interactive(lambda hand: calls.append(str(hand)), hand=picker)
    picker.press("toggle:Qs")
    assert calls[-1] == "Qs"


def test_the_browser_neither_gets_nor_writes_a_value():
    picker = widgets.hand_picker()
    update = {"method": "update", "state": {"value": "As", "html": "forged"}}
    picker.comm.handle_msg({"content": {"data": update}, "buffers": []})
    assert (len(picker.value), "Pick five" in picker.html) == (0, True)
    assert "value" not in picker.get_state()


def test_mastery_drives_a_progress_bar_and_cannot_be_set():
    practice, bar = widgets.practice("categories"), ipywidgets.FloatProgress(max=1)
    ipywidgets.link((practice, "value"), (bar, "value"))
    [(right,)] = practice.panel.question.exercise.right
    practice.press(f"answer:1:{right}")
    assert 0 < bar.value == practice.value < 1
    with pytest.raises(TraitError, match="can be read, but not set"):
        practice.value = 1.0


@pytest.mark.slow
def test_the_dashboards_value_is_its_filtered_frames():
    dashboard, sizes = widgets.dashboard(), []
    dashboard.observe(lambda change: sizes.append(len(change.new.deals)), "value")
    dashboard.filters.press("show_example")
    dashboard.filters.press("set_filters", {"source": "example", "players": "4"})
    assert sizes == [192, 144]
    assert set(dashboard.value.deals["players"]) == {4}


def test_widgets_that_store_nothing_make_no_log(data):
    for make in (widgets.ladder, widgets.hand_picker, widgets.guided_round):
        make()
    widgets.printable("worksheet")
    assert widgets.odds(after_a_draw=True).value > Fraction(1, 10)
    assert not data.exists()


@pytest.mark.parametrize("name", WIDGETS)
def test_each_widget_has_a_telling_repr_and_a_still(name):
    screen = widget_called(name)
    bundle, _ = screen._repr_mimebundle_()
    assert len(bundle["text/plain"].partition(": ")[2]) > 5
    assert "0x" not in bundle["text/plain"]
    still = BeautifulSoup(bundle["text/html"], "html.parser")
    assert len(still.fieldset.get_text().split()) > 3
    assert not still.select("[data-do], script")


@pytest.fixture
def secrets(data):
    """A class, which this computer has joined too."""
    with Log(data) as log:
        room = Room.open(Session.open(log, "class", "Miss Quill’s 7B"))
        enrol(room, [Entry("S0417", "Zoë North")])
        member = enter(log, room.code, Visitor(log).device, "school")
        return ["Quill", "S0417", "North", room.code, member.name, member.personal_code]


def test_no_still_holds_a_name_or_a_code(secrets):
    screens = [widget_called(name) for name in WIDGETS]
    live = " ".join(getattr(screen, "html", "") for screen in screens)
    saved = " ".join(str(screen._repr_mimebundle_()) for screen in screens)
    assert {"Quill", "North", secrets[3], secrets[-1]} <= {each for each in secrets if each in live}
    assert [each for each in secrets if each in saved] == []
    assert "Deal my cards" in saved


@pytest.mark.slow
def test_a_notebook_run_by_nbconvert_saves_no_name_or_code(secrets):
    source = "import widgets\nfor page in widgets.class_board, widgets.room:\n    display(page())"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    saved = nbformat.writes(nbclient.execute(notebook))
    assert saved.count("A still picture") == 2
    assert [each for each in secrets if each in saved] == []


def test_links_are_relative_to_the_notebook(tmp_path, monkeypatch):
    (tmp_path / "kit/host/pack").mkdir(parents=True)
    (tmp_path / "kit/play").mkdir()
    (tmp_path / "kit/play/room.ipynb").touch()
    for folder, expected in (
        ("kit", "play/liars.ipynb"),
        ("kit/host/pack", "../../play/liars.ipynb"),
        (".", "#missing:play/liars"),
    ):
        monkeypatch.chdir(tmp_path / folder)
        assert link("play/liars") == expected
