"""The pieces of a dashboard, as a notebook's author combines them."""

import json

import ipywidgets
import pandas as pd
import pytest

import widgets
from playtests import measures
from playtests.frames.reading import read_frames
from tests.playtests.evenings import TWO_ROUNDS, Evening
from tests.playtests.importing_support import take
from tests.playtests.support import last_seat_wins
from tests.serving import until
from tests.sessions.support import finish, new_table
from tests.widgets.dashboards import Widget, hosting, piece
from widgets.dashboards import loading


@pytest.fixture(autouse=True)
def no_rest(monkeypatch):
    monkeypatch.setattr(loading, "_LEAST_REST_SECONDS", 0)


@pytest.fixture
def played(log, clock):
    Evening(log, clock, 1, "screens", deals=5)
    Evening(log, clock, 2, "every move", TWO_ROUNDS, deals=4)
    return log


def pot(frames):
    return measures.estimate(frames, frames.deals, "pot", by="players", kind="count")


def address_of(widget):
    return json.loads(widget.soup.select_one("[data-address]")["data-address"])


def test_a_measure_of_ones_own_is_answered_drawn_and_traced_to_its_deals(played):
    chart, _ = piece(played, widgets.chart, pot, says="the pot is {}")
    pots = read_frames(played).finished.dropna(subset="pot").set_index("deal")["pot"]
    assert chart.value["estimate"].tolist() == [pytest.approx(pots.mean())]
    assert f"The pot is {pots.mean():.1f} (" in chart.text
    assert "This leaves out 4 of 9 deals" in chart.text
    assert len(chart.soup.select(".bl-track s")) == 5
    chart.tap("4 players")
    listed = [float(tag.text) for tag in chart.soup.select(".bl-deals b + .bl-tag")]
    assert listed == sorted(pots, reverse=True)
    chart.tap("Replay")
    assert pots[address_of(chart)["replay-pot"]] == pots.max()
    assert len(chart.cards) == 20


def test_a_share_lists_the_deals_in_which_it_happened(played):
    chart, filters = piece(played, widgets.chart, measures.lock_rate)
    chart.tap("Standard")
    frames = filters.value.where(version="Standard")
    locked = frames.seats.loc[frames.seats["locked"] == 1, "deal"]
    listed = {button["data-do"].split(":")[-1] for button in chart.soup.select(".bl-deals button")}
    assert listed == set(locked) != set()


@pytest.mark.parametrize(
    ("measure", "form", "says"),
    [
        (measures.action_mix, "points", "it is highest for"),
        (measures.time_by_round, "line", "it is longest for"),
        (measures.attacks, "grid", "the commonest is"),
        (lambda f: f.finished.groupby("version").size(), "bars", "Under Standard, it is 5."),
        (lambda f: f.actions["phase"].value_counts(), "bars", "The commonest is"),
        (lambda f: f.finished.groupby("number")["seconds"].max(), "line", "highest for number"),
        (lambda f: len(f.finished), "none", "It is 9."),
        (measures.deck_runs_out, "none", "0%"),
        (lambda f: f.sessions, "table", "Made-up night 2"),
        (lambda f: f.finished.groupby("source")["seconds"].agg(["min", "max"]), "table", "screen"),
    ],
)
def test_any_table_gets_a_form_that_fits(played, measure, form, says):
    chart, _ = piece(played, widgets.chart, measure)
    assert chart.soup.select(f".bl-as-{form}"), chart.text
    assert says.lower() in chart.text.lower()


@pytest.mark.parametrize(
    ("measure", "says"),
    [
        (lambda f: f.deals["pott"], "KeyError: 'pott'"),
        (lambda f: None, "this gave nothing"),
        (lambda f: measures.estimate(f, f.deals, "pott"), "no column “pott”"),
        (lambda f: measures.estimate(f, f.deals, "ended_by"), "does not hold numbers"),
        (lambda f: measures.estimate(f, f.deals, "pot", kind="share"), "Try kind='count'"),
        (lambda f: measures.estimate(f, f.seats, "chips"), "Try kind='chips'"),
        (lambda f: measures.estimate(f, f.deals, "pot", kind="size"), "no kind 'size'"),
    ],
)
def test_a_measure_that_raises_shows_its_error_in_its_own_card(played, measure, says):
    chart, _ = piece(played, widgets.chart, measure)
    assert says in chart.soup.select_one(".bl-failed").text
    assert chart.value is None


def test_a_chart_follows_its_filters_its_switch_and_any_widget(played):
    def longer_than(frames, column, least):
        return int((frames.finished[column] > least).sum())

    slider = ipywidgets.IntSlider(0)
    chart, filters = piece(
        played, widgets.chart, longer_than, column=["number", "pot"], least=slider
    )
    seen = []
    chart.screen.observe(lambda change: seen.append(change.new), "value")
    slider.value = 3
    filters.change(version="Standard")
    slider.value = 1
    chart.tap("Pot")
    assert seen == [3, 2, 4, 5]


def test_a_piece_follows_the_log_although_its_filters_are_not_shown(played, clock):
    chart, _ = piece(played, widgets.chart, lambda frames: len(frames.finished))
    assert chart.value == 9
    Evening(played, clock, 3, "screens", deals=2)
    chart.screen.poll()
    assert chart.value == 11


def test_versions_are_pooled_only_on_request(played):
    chart, filters = piece(played, widgets.chart, measures.lock_rate)
    assert chart.value["deals"].tolist() == [5, 4]
    filters.change(pool="on")
    assert chart.value[["version", "deals"]].to_numpy().tolist() == [["All versions", 9]]
    assert "versions pooled" in filters.text


def test_the_address_brings_back_the_filters_and_the_replay(played):
    deals, filters = piece(played, widgets.deal_list)
    filters.change(version="Standard", players="4")
    deals.tap("Replay Made-up night 1, deal 2")
    address = address_of(filters) | address_of(deals)
    again, its_filters = piece(played, widgets.deal_list, query=address)
    assert (again.value, len(its_filters.value.finished)) == (deals.value, 5)
    its_filters.screen.press("go_to:filters", {"version": "Two rounds"})
    assert (again.value, len(its_filters.value.finished)) == (None, 4)
    stale = {"version": "Gone", "session": "x", "since": "soon", "players": "9", "source": "?"}
    assert not any(address_of(piece(played, widgets.deal_list, query=stale)[1]).values())
    filters.change(since="2030-01-01")
    assert "Nothing matches" in filters.text


def test_new_deals_appear_without_a_reload(log, clock):
    chart, filters = piece(log, widgets.chart, measures.deal_length, needs="a deal")
    assert "No deals here yet" in filters.text
    assert "It needs a deal." in chart.text
    finish(new_table(log), clock)
    assert until(lambda: "1 deal in 1 playtest" in filters.text)
    assert chart.value["deals"].tolist() == [1]


def test_one_pages_edits_do_not_reach_another(played):
    first = piece(played, widgets.deal_list)[1].value
    first.deals["seconds"] = 0.0
    first.seats.loc[0, "won"] = 7
    second = piece(played, widgets.deal_list)[1].value
    pd.testing.assert_frame_equal(second.deals, read_frames(played).deals)
    assert second.seats["won"].max() == 1


def test_plain_frames_do_wherever_filters_do(played):
    frames = read_frames(played).where(version="Standard")
    with hosting(played):
        assert len(widgets.filters(frames).value.finished) == 5
        assert widgets.chart(pot, frames).value["deals"].tolist() == [5]
        assert widgets.debrief(frames).value.equals(measures.findings(frames))
        with pytest.raises(TypeError, match="not a DataFrame"):
            widgets.chart(pot, frames.deals)
        with pytest.raises(TypeError, match="without its brackets"):
            widgets.chart(pot(frames), frames)


def test_a_replay_shows_one_seats_cards_or_all_and_only_once_it_is_over(log, clock):
    table = new_table(log, people=3)
    finish(table, clock)
    table.start_deal(table.turn)
    deals, _ = piece(log, widgets.deal_list)
    assert deals.why_not("Replay Test night, deal 2") == "A deal can be replayed once it is over."
    choice = ipywidgets.Dropdown(options=[table.deal_id(2), table.deal_id(1)])
    replay, _ = piece(log, widgets.replay, choice)
    assert "No finished deal here" in replay.text
    assert not replay.cards
    choice.value = table.deal_id(1)
    hands = table.deals[0].states()[0].piles.hands
    assert replay.cards == {card.name for hand in hands for card in hand}
    replay.change(viewpoint="1")
    replay.tap("Next move")
    assert (replay.value, replay.cards) == (1, {card.name for card in hands[1]})
    replay.screen.value = 3
    assert "3 of " in replay.text


def test_an_open_replay_forgets_an_erased_name_and_closes_with_its_deal(log, clock):
    take(log, last_seat_wins(2))  # so that the page outlives the deal
    table = new_table(log, people=3)
    finish(table, clock)
    page, filters = piece(log, widgets.deal_list, query={"replay-deals": table.deal_id(1)})
    page.tap("Next move")
    player, name = next(iter(log.personal.names(table.session).items()))
    assert name in page.text
    log.personal.erase(table.session, player)
    assert until(lambda: filters.text and name not in page.screen.html)
    assert (page.panel.replay.step, page.panel.replay.names.count("Someone")) == (1, 1)
    log.erase(table.session)
    assert until(lambda: filters.text and page.value is None)


def test_a_version_has_one_colour_on_every_chart(played):
    def the_other_way_round(frames):
        return measures.action_mix(frames)[::-1]

    for measure in (measures.action_mix, the_other_way_round, measures.deal_length):
        legend = piece(played, widgets.chart, measure)[0].soup.select(".bl-legend span")
        assert {each.text: each["class"] for each in legend} == {
            "Standard": ["bl-c0"],
            "Two rounds": ["bl-c1"],
        }


def test_a_guest_gets_no_piece(played):
    frames = read_frames(played)
    with hosting(played) as visitor:
        visitor.is_host = False
        data = widgets.filters()
        shown = [data, widgets.dashboard()]
        shown += [widgets.chart(pot, data), widgets.replay(frames.deals["deal"][0], frames)]
    assert all("This is for the host" in Widget(each).text for each in shown)
