"""The kit's own dashboards, the debrief and the report."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from bs4 import BeautifulSoup

import widgets
from engine.trinity.bots.styles import STYLES
from playtests.design import Design
from playtests.frames.reading import read_frames
from playtests.simulation import trials
from playtests.simulation.example import add_example
from playtests.simulation.experiment import Experiment
from playtests.simulation.running import Runner
from playtests.simulation.studies import forget_studies
from sessions.session import Session
from sessions.store.log import Log
from sessions.versions import STANDARD
from tests.playtests.evenings import WAYS, Evening, mixed_evenings
from tests.playtests.importing_support import fill, take
from tests.playtests.support import FORM, class_game, last_seat_wins
from tests.serving import until
from tests.sessions.support import finish, new_table
from tests.widgets.dashboards import (
    PAGES,
    Widget,
    assert_is_sound,
    hosting,
    notebook,
    piece,
    report_of,
)
from tests.widgets.support import Page
from widgets.core.pages import shipped
from widgets.core.panel import Form
from widgets.core.visitor import Visitor
from widgets.lab.page import Lab

HOSTILE = "<img src=x>"
TITLES = [name.capitalize() for name in PAGES]


@pytest.fixture(scope="module")
def example_folder(tmp_path_factory):
    with Log(tmp_path_factory.mktemp("example")) as log:
        add_example(log)
        read_frames(log, "example")
    return log.folder


@pytest.fixture
def example(example_folder, tmp_path):
    with Log(shutil.copytree(example_folder, tmp_path / "copy")) as log:
        yield log


def walk(log, names=PAGES, folder="dashboards", **query):
    """Draw every widget, open a mark's deals and one replay, and fetch the numbers."""
    for name in names:
        for widget in notebook(log, f"{folder}/{name}", **query):
            soup = widget.soup
            assert_is_sound(widget.soup)
            keys = [b["data-do"] for b in soup.select("[data-do^=download]:not([data-do*=report])")]
            downloads = [widget.screen.press(key) for key in keys]
            for opens in ("toggle", "watch"):
                if button := widget.soup.select_one(f"button[data-do^={opens}]"):
                    widget.screen.press(button["data-do"])
                    assert_is_sound(widget.soup)
            yield soup, downloads


def test_the_check_for_missing_values_can_fail():
    for html in ("<p>None</p>", "<p>(nan%)</p>", '<i style="left:nan%"></i>'):
        with pytest.raises(AssertionError):
            assert_is_sound(BeautifulSoup(html, "html.parser"))


@pytest.mark.slow
def test_the_example_fills_every_chart_and_is_labelled_everywhere(example):
    drawn = list(walk(example, source="example"))
    unanswered = [each.h3.text for soup, _ in drawn for each in soup.select(".bl-unanswered")]
    assert unanswered == ["What did bots find?"]
    assert sum("Made-up example." in soup.text for soup, _ in drawn) == len(PAGES)
    downloads = [each for _, some in drawn for each in some]
    assert len(downloads) > 25
    assert all("made-up" in each.name and b"example data" in each.content for each in downloads)
    assert read_frames(example).sessions.empty
    notebook(example, "dashboards/debrief", source="example")[0].tap("Remove the example")
    assert not example.streams()


@pytest.mark.parametrize("data", ["empty", "nothing played", "feedback", "one deal", "all"])
@pytest.mark.slow
def test_every_page_and_the_report_cope_with_thin_data(log, clock, data):
    if data == "nothing played":
        Session.open(log, "playtest", "Empty")
    elif data == "one deal":
        finish(new_table(log, bots=1), clock)
    elif data != "empty":
        fill(log, text=HOSTILE) if data == "all" else take(log, data)
    assert not any(soup.select(".bl-finding.bl-clear") for soup, _ in walk(log))
    report = report_of(log)
    assert [heading.text for heading in report.select("h2[id]")] == TITLES
    assert not report.select("[data-do], script")
    assert_is_sound(report)


@pytest.mark.slow
@pytest.mark.parametrize("way", [*WAYS, "mixed"])
def test_every_page_and_the_report_are_drawn_for_each_way_in(log, clock, way):
    evenings = mixed_evenings(log, clock, 1) if way == "mixed" else [Evening(log, clock, 1, way)]
    assert len(list(walk(log))) > 30
    report = report_of(log)
    assert_is_sound(report)
    assert f"{sum(len(each.known) for each in evenings)} deals in " in report.main.text


@pytest.mark.slow
def test_a_report_on_simulations_has_evidence_without_times(log, here):
    bots = {"lock": STYLES["lock"], "hold": STYLES["hold"]}
    Experiment([STANDARD], [4], bots, 40, 1).run(log, Runner(here))
    report = report_of(log, source="simulation")
    assert_is_sound(report)
    assert report.select(".bl-found .bl-deals li")


def test_a_report_names_the_playtests_that_were_chosen(log):
    take(log, *(last_seat_wins(4).replace("A,", f"{name},") for name in ("Barn", "Mill", "Inn")))
    _, filters = piece(log, widgets.debrief)
    for name in ("Barn", "Inn"):
        filters.tap(name)
    report = BeautifulSoup(filters.tap("Download the report").content, "html.parser")
    assert "8 deals in “Barn, undated” and “Inn, undated”" in report.main.text
    assert "Mill" not in report.main.text


def test_a_notebook_of_ones_own_is_in_the_report_and_in_the_tabs(log, tmp_path):
    take(log, last_seat_wins(4))
    (folder := tmp_path / "mine" / "dashboards").mkdir(parents=True)
    shutil.copy(shipped() / "dashboards/debrief.ipynb", folder)
    cells = [
        nbformat.v4.new_markdown_cell("# Aces\n\nMy *own* page."),
        nbformat.v4.new_code_cell("%matplotlib inline\nimport widgets\ndata = widgets.filters()"),
        nbformat.v4.new_code_cell("1 / 0"),
        nbformat.v4.new_code_cell('widgets.chart(lambda f: len(f.deals), data, "How many?")'),
        nbformat.v4.new_code_cell('data.value.deals["seconds"].plot()'),
        nbformat.v4.new_code_cell("import plotly.express as px\npx.bar(y=[1, 2])"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "aces.ipynb")
    (folder / "broken.ipynb").write_text("{")
    report = report_of(log, folder.parent)
    assert [heading.text for heading in report.select("h2[id]")] == ["Debrief", "Aces", "broken"]
    assert report.em.text == "own"
    assert "ZeroDivisionError" in report.main.text
    assert "It is 4." in report.main.text
    assert report.img["src"].startswith("data:image/png")
    assert report.select(".plotly-graph-div")
    assert not report.select("script[src]")
    with hosting(log) as visitor:
        visitor.notebooks = folder.parent
        dashboard = widgets.dashboard()
        first = dashboard.children[2]
        Widget(dashboard.tabs).tap("Aces")
    assert first.comm is None
    assert any("It is 4." in getattr(child, "html", "") for child in dashboard.children)


def test_comments_are_searched_as_plain_text(example):
    comments, _ = piece(example, widgets.comments, query={"source": "example"})
    comments.tap("Search", words="ACTION 3")
    assert set(comments.value["text"]) == {"Made up: Whose discard does action 3 take?"}
    comments.tap("Search", words=".*(")
    assert "0 comments" in comments.text


def test_the_debrief_draws_a_dot_for_each_and_has_the_evidence_a_tap_away(log):
    take(log, FORM, last_seat_wins(6), last_seat_wins(3).replace("A,", "B,"))
    page, filters = piece(log, widgets.debrief)
    dots = {figure.b.text: len(figure.select("i")) for figure in page.soup.select(".bl-dots")}
    assert dots == {"Minutes a deal": 9, "The winning seat": 9, "The rules were clear.": 4}
    page.tap("Evidence")
    assert "“Who bets first?”" in page.text
    filters.tap("A, ")
    page.screen.press(page.buttons("Evidence")[1]["data-do"])
    assert "won 6 of 6" in page.text
    page.tap("Replay A, deal 6")
    assert "Neither the cards nor the moves" in page.text
    page.tap("← Back")
    assert page.value["about"].tolist() == ["clarity", "last seat", "recover unused"]


@pytest.mark.slow
def test_one_tap_makes_a_version_and_its_verdict_and_table_are_one_result(log, monkeypatch):
    monkeypatch.setattr(trials, "DEALS", 40)
    take(log, last_seat_wins(8))
    page, _ = piece(log, widgets.debrief)
    page.tap("Try it on bots")
    assert [each.rules.rotate_lead for each in Design(log).saved.values()] == [True]
    until(lambda: "Last seat’s edge went from" in page.text, 120)
    for soup in (piece(log, widgets.debrief)[0].soup, report_of(log)):
        verdict = soup.select_one("[data-key=verdict]")
        [row] = (row for row in verdict.select("tr") if row.th.text == "Last seat’s edge")
        change = row.select("td")[2].find(string=True).strip()
        assert f"by {change}: " in verdict.p.text
    assert read_frames(log, "simulation").deals.empty


@pytest.mark.slow
def test_the_page_on_liars_poker_follows_the_log(log):
    finish(table := class_game(log))
    assert any("Quillon" in soup.text for soup, _ in walk(log, ["bluffs"], "host"))
    filters, *_, people = notebook(log, "host/bluffs")
    filters.change(**{"class": table.session})
    claims = filters.tap("Download the claims").content
    assert claims.count(b"\n") == len(filters.value.claims) + 1
    for secret in ("Quillon", "Year 9", table.id, table.session, *table.people):
        assert secret.encode() not in claims
    log.erase(table.session)
    assert until(lambda: "No Liar’s Poker yet" in filters.text)
    assert "Quillon" not in people.screen.html


def test_the_labs_studies_are_kept_and_people_meet_bots(log):
    take(log, last_seat_wins(4))
    experiment = Experiment([STANDARD], [4], STYLES, 4, 1, ["styles"], 4)
    with ThreadPoolExecutor(1) as executor:
        for _ in range(2):
            experiment.run(log, Runner(executor))
    studies, _ = piece(log, widgets.studies)
    assert "Which style beats which?" in studies.text
    assert len(studies.panel.charts[0].table) == 15
    assert "more playtest" not in studies.text
    comparison, _ = piece(log, widgets.comparison)
    assert comparison.panel.selected == ("People: Standard", "Bots: Standard")
    assert comparison.value.set_index("measure").loc["last seat’s edge", "first"] == 0.75
    forget_studies(log)
    assert "Which style beats which?" not in piece(log, widgets.studies)[0].text


def test_a_reload_during_a_run_says_that_the_run_has_ended(log):
    page = Page(Lab(Visitor(log), []))
    page.panel.job.runner = Runner()
    reloaded = Page(Lab(Visitor(log), []))
    reloaded.panel.resume(Form(page.panel.tab_state))
    assert "The last run ended when its page was reloaded" in reloaded.text
