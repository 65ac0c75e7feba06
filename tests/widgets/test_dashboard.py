import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import plotly.graph_objects as go
import pytest
from bs4 import BeautifulSoup

from engine.trinity.bots.styles import STYLES
from playtests.analysis.authors_claims import authors_claims
from playtests.analysis.inquiries import PAGES
from playtests.design import Design
from playtests.frames.reading import read_frames
from playtests.simulation import trials
from playtests.simulation.experiment import Experiment
from playtests.simulation.made_up import add_example
from playtests.simulation.running import Runner
from playtests.simulation.studies import forget_studies
from sessions.session import Session
from sessions.store.log import Log
from sessions.versions import STANDARD
from tests.playtests.test_bluffing import class_game
from tests.playtests.test_debrief import FORM, last_seat_wins
from tests.playtests.test_exchange import fill
from tests.playtests.test_sheets import take
from tests.serving import until
from tests.sessions.support import finish, new_table
from tests.widgets.support import Page
from widgets.analysis.card import Card
from widgets.analysis.lab import Lab
from widgets.analysis.page import Dashboard
from widgets.analysis.report import report_on
from widgets.analysis.sessions import moments
from widgets.core.panel import Form, templates
from widgets.core.visitor import Visitor

HOSTILE = "<img src=x>"


@pytest.fixture(scope="module")
def example_folder(tmp_path_factory):
    with Log(tmp_path_factory.mktemp("example")) as log:
        add_example(log)
        read_frames(log, "example")
    return log.folder


@pytest.fixture
def example(example_folder, tmp_path):
    with Log(shutil.copytree(example_folder, tmp_path / "copy")) as log:
        yield Page(Dashboard(Visitor(log, query={"source": "example"})))


def walk(page):
    """Open every page, check each figure against plotly's schema, and fetch its numbers."""
    for name in Dashboard.pages[:-1]:
        page.tap(name)
        soup = page.soup
        assert not soup.select("img")
        assert not {"nan", "NaN", "None", "inf"} & set(
            soup.get_text(" ").replace("%", " ").split()
        ) - {"None"}
        for chart in soup.select("[data-figure]"):
            go.Figure(json.loads(chart["data-figure"]))
            assert HOSTILE not in chart["data-figure"]
        downloads = [
            b["data-do"] for b in soup.select("button[data-do^=download]:not([data-do*=report])")
        ]
        yield name, soup, [page.screen.press(key) for key in downloads]


@pytest.mark.slow
def test_the_example_fills_every_chart_and_is_labelled_everywhere(example):
    for name, soup, downloads in walk(example):
        assert "Made-up example." in soup.text
        assert not soup.select(".bl-waiting"), name
        assert downloads or name == "Debrief"
        assert all("made-up" in d.name and b"example data" in d.content for d in downloads)
    assert authors_claims(example.panel.frames)["deals"].max() == len(example.panel.frames.deals)
    log = example.panel.log
    assert read_frames(log).sessions.empty
    example.tap("Remove the example")
    assert not log.streams()


@pytest.mark.parametrize(
    "data", ["nothing played", "deals", "actions", "feedback", "one deal", "all"]
)
@pytest.mark.slow
def test_every_page_and_the_report_cope_with_thin_data(log, clock, data):
    if data == "nothing played":
        Session.open(log, "playtest", "Empty")
    elif data == "one deal":
        finish(new_table(log, bots=1), clock)
    else:
        fill(log, text=HOSTILE) if data == "all" else take(log, data)
    pages = list(walk(Page(Dashboard(Visitor(log)))))
    assert not any(soup.select(".bl-finding.bl-clear") for _, soup, _ in pages)
    report = BeautifulSoup(report_on(log, None), "html.parser")
    assert [h["id"] for h in report.select("h2[id]")] == list(Dashboard.pages[:-1])
    assert not report.select("[data-do], img, script[src]")


def test_filters_apply_to_every_page(example):
    example.change(version="Stealing", players="4")
    assert "2 filters · 72 deals" in example.text
    example.tap("Sessions")
    assert len(example.soup.select("tbody tr")) == 6
    example.change(since="2030-01-01")
    assert "Nothing matches" in example.text


def test_new_deals_appear_without_a_reload(log, clock):
    page = Page(Dashboard(Visitor(log)))
    assert "No deals here yet" in page.text
    finish(new_table(log), clock)
    assert until(lambda: "People’s play · 1 deal" in page.text)


def test_comments_are_searched_as_plain_text(example):
    example.tap("Feedback")
    example.tap("Search", words="ACTION 3")
    assert {li.p.text for li in example.soup.select(".bl-comment")} == {
        "Made up: Whose discard does action 3 take?"
    }
    example.tap("Search", words=".*(")
    assert "0 comments" in example.text


def test_a_replay_shows_one_seats_cards_or_all_and_only_once_it_is_over(log, clock):
    table = new_table(log, people=3)
    finish(table, clock)
    table.start_deal(table.turn)
    page = Page(Dashboard(Visitor(log)))
    for label in ("Sessions", "Test night"):
        page.tap(label)
    assert page.why_not("Replay deal 2") == "A deal can be replayed once it is over."
    page.tap("Replay deal 1")
    hands = table.deals[0].states()[0].piles.hands
    assert page.cards == {card.name for hand in hands for card in hand}
    page.change(eye="1")
    page.tap("Next move")
    assert page.cards == {card.name for card in hands[1]}


@pytest.mark.parametrize("tab", ["Sessions", "Debrief"])
def test_an_open_replay_forgets_an_erased_name_and_closes_with_its_deal(log, clock, tab):
    take(log, last_seat_wins(2))  # so that the page outlives the deal
    table = new_table(log, people=3)
    finish(table, clock)
    page = Page(Dashboard(Visitor(log)))
    page.tap(tab)
    body = page.panel.body
    body.watch(table.deal_id(1))
    body.replay.move_by(2)
    player, name = next(iter(log.personal.names(table.session).items()))
    assert name in str(body.replay.__html__())
    log.personal.erase(table.session, player)
    body.update(read_frames(log))
    assert name not in str(body.replay.__html__())
    assert (body.replay.step, body.replay.names.count("Someone")) == (2, 1)
    log.erase(table.session)
    body.update(read_frames(log))
    assert body.replay is None


def test_deals_from_several_sources_say_which(log, clock):
    finish(new_table(log, people=3), clock)
    take(log, last_seat_wins(1))
    frames = read_frames(log)
    rows = templates().get_template("analysis/moment.html").module.rows
    for deals, tags in ((frames.deals, ["screen", "sheet"]), (frames.deals[:1], [])):
        soup = BeautifulSoup(rows(moments(frames, deals), None), "html.parser")
        assert [tag.text for tag in soup.select(".bl-tag")] == tags


def test_a_series_has_one_colour_on_every_chart(example):
    cards = [Card(*each, example.panel.frames) for each in PAGES["Feedback"].items()]
    nights = example.panel.frames
    nights = replace(nights, answers=nights.answers[nights.answers["deal"].isna()])
    cards.append(Card("by length", PAGES["Feedback"]["by length"], nights))
    traces = [trace for card in cards for trace in json.loads(card.figure)["data"]]
    colours = {(trace["name"], trace["marker"]["color"]) for trace in traces}
    assert len(colours) == len(dict(colours))
    assert dict(colours)["the night"] != dict(colours)["that deal"]


def test_the_debrief_draws_a_dot_for_each_and_has_the_evidence_a_tap_away(log):
    take(log, FORM, last_seat_wins(6), last_seat_wins(3).replace("A,", "B,"))
    page = Page(Dashboard(Visitor(log)))
    dots = {figure.b.text: len(figure.select("i")) for figure in page.soup.select(".bl-dots")}
    assert dots == {"Minutes a deal": 9, "The winning seat": 9, "The rules were clear.": 4}
    page.tap("Evidence")
    assert "“Who bets first?”" in page.text
    page.tap("A")
    page.screen.press(page.buttons("Evidence")[1]["data-do"])
    assert "won 6 of 6" in page.text
    page.tap("Replay deal 6")
    assert "Neither the cards nor the moves" in page.text
    page.tap("← Back")
    page.tap("B")
    reloaded = Page(Dashboard(Visitor(log)))
    reloaded.panel.resume(Form(page.panel.tab_state))
    assert len(reloaded.panel.nights) == 2
    page.tap("Choices")
    assert (len(page.soup.select(".bl-chart")), len(page.soup.select(".bl-waiting"))) == (0, 1)
    assert b"won 9 of 9" in report_on(log, None)


@pytest.mark.slow
def test_one_tap_makes_a_version_and_tries_it_on_bots(log, monkeypatch):
    monkeypatch.setattr(trials, "DEALS", 40)
    take(log, last_seat_wins(8))
    page = Page(Dashboard(Visitor(log)))
    page.tap("Try it on bots")
    assert [each.rules.rotate_lead for each in Design(log).saved.values()] == [True]
    until(lambda: "Last seat’s edge went from" in page.text, 120)
    page = Page(Dashboard(Visitor(log)))
    page.tap("Compare them")
    assert [side.split(":")[0] for side in page.panel.body.chosen] == ["Bots", "Bots"]
    report = BeautifulSoup(page.tap("Download the report").content, "html.parser")
    assert (
        report.find(id="Compare").find_next("p").text.startswith("A is Bots: Standard. B is Bots")
    )


@pytest.mark.slow
def test_liars_poker_opens_when_it_is_all_there_is_and_follows_the_log(log):
    finish(table := class_game(log))
    page = Page(Dashboard(Visitor(log)))
    assert "Quillon" in page.text
    for chart in page.soup.select("[data-figure]"):
        go.Figure(json.loads(chart["data-figure"]))
    page.change(group=table.session)
    assert (
        page.tap("Download the claims").content.count(b"\n")
        == len(page.panel.body.frames.claims) + 1
    )
    log.erase(table.session)
    assert until(lambda: "No Liar’s Poker yet" in page.text)


def test_the_labs_studies_are_kept_beside_peoples_play(log):
    take(log, "deals")
    experiment = Experiment([STANDARD], [2], STYLES, 4, 1, ["styles"], 4)
    with ThreadPoolExecutor(1) as executor:
        for _ in range(2):
            experiment.run(log, Runner(executor))
    page = Page(Dashboard(Visitor(log)))
    page.tap("Balance")
    assert "Which style beats which?" in page.text
    assert len(page.panel.body.studies[0].table) == 15
    assert "more playtest" not in page.panel.body.studies[0].finding.text
    forget_studies(log)
    page.tap("Balance")
    assert "Which style beats which?" not in page.text


def test_a_reload_during_a_run_says_that_the_run_has_ended(log):
    page = Page(Lab(Visitor(log), []))
    page.panel.job.runner = Runner()
    reloaded = Page(Lab(Visitor(log), []))
    reloaded.panel.resume(Form(page.panel.tab_state))
    assert "The last run ended when its page was reloaded" in reloaded.text
