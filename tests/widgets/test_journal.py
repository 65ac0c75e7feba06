"""The journal, moments, the rulebook and the link to the results, as a designer uses them."""

import re
from datetime import date

import numpy as np
import pytest

import widgets
from engine.trinity import ACTIONS, Action, Rules
from playtests import feedback, measures
from playtests.design import Design
from playtests.exporting.archive import write_archive
from playtests.frames.reading import read_frames
from playtests.importing.options import Options
from playtests.importing.steps import import_files
from playtests.journal import Journal, Prediction
from playtests.recorder.recording import Recording
from playtests.simulation import trials
from sessions.session import Session, playtests_in
from sessions.store.log import Log
from sessions.versions import STANDARD, Version
from tests.playtests.alternating_nights import SHORT, alternating, lengths, take_night
from tests.serving import until
from tests.sessions.support import finish, new_table
from tests.widgets.dashboards import assert_is_sound, notebook, piece
from tests.widgets.support import Page
from widgets.core.panel import Form
from widgets.core.visitor import Visitor
from widgets.dashboards import loading
from widgets.dashboards.bounds import bound_in, written
from widgets.games.rules_sheet import RulesSheet
from widgets.playtesting.paper import PlaytestPaper
from widgets.playtesting.versions import Versions

LENGTH = "length of a deal"


@pytest.fixture(autouse=True)
def no_rest(monkeypatch):
    monkeypatch.setattr(loading, "_LEAST_REST_SECONDS", 0)


@pytest.fixture
def designed(log):
    Design(log).save(SHORT._replace(note="Private"), parent="Standard")
    return log


def journal_of(log):
    return notebook(log, "host/journal")[-1]


def predict(page, name=SHORT.name, **fields):
    is_first = page.soup.find(attrs={"aria-label": f"Predict for {name}"})
    page.tap(f"Predict for {name}" if is_first else f"Edit the entry of {name}")
    return page.tap("Save", **{"measure": LENGTH, "claim": "lower"} | fields)


def play_both(log, day=""):
    order = alternating(12)
    take_night(log, "Night", order, lengths(np.random.default_rng(1), order, 0.6, 0.15), day)


def row_of(log):
    return journal_of(log).value.set_index("version").loc[SHORT.name]


def test_a_variant_knows_its_parent_and_keeps_its_entry_through_an_edit(log):
    page = Page(Versions(Visitor(log, query={"variant": "Standard"})), log)
    page.tap("Save", name="Short", rounds="2")
    Journal(log).add_note(Rules(rounds=2), "An idea")
    page.tap("Edit")
    page.tap("Save", name="Shorter", rounds="1")
    entry = Journal(log)[Rules(rounds=1)]
    assert (entry.parent, [n.note for n in entry.notes.values()]) == (STANDARD, ["An idea"])
    assert journal_of(log).value["version"].tolist() == ["Standard", "Shorter"]


def test_a_prediction_made_beforehand_is_judged_by_one_night(designed):
    page = journal_of(designed)
    assert "A night of 12 alternating deals finds a change of 32%" in page.text
    predict(page)
    assert "Length of a deal will be lower than under Standard." in page.text
    play_both(designed)
    row = row_of(designed)
    assert (row["verdict"], row["late"], row["deals"]) == ("held", False, 6)
    assert "6 deals with 6, within the same night" in row["found"]
    page = journal_of(designed)
    predict(page, preface="Only the opening changes")
    assert not row_of(designed)["late"]
    assert_is_sound(page.soup)


def test_a_prediction_of_a_count_is_judged_from_the_recorder(designed):
    predict(journal_of(designed), measure="moves in a deal")
    session = Session.open(designed, "playtest", "Night", source="table")
    session.alternate_with(SHORT)
    recording = Recording.open(session, [session.add_player(name) for name in ("North", "South")])
    for is_short in alternating(8):
        recording.start_deal()
        for action in ("open", *("swap", "check") * (2 if is_short else 3)):
            for player in recording.deal.players:
                recording.act(player, action, cards=2 if action == "open" else None)
        recording.end()
    row = row_of(designed)
    assert row["verdict"] == "held"
    assert "went from 14.0 to 10.0: −4.0" in row["found"]


@pytest.mark.parametrize("how", ["changed", "typed up later", "another parent"])
def test_a_prediction_made_after_play_is_marked(designed, clock, how):
    Design(designed).save(Version("Long", Rules(rounds=4)))
    predict(journal_of(designed))
    play_both(designed, date.fromtimestamp(clock() - 3 * 86400) if how == "typed up later" else "")
    if how != "typed up later":
        predict(
            journal_of(designed), **{"claim": "higher"} if how == "changed" else {"parent": "Long"}
        )
    assert "written after play began" in journal_of(designed).text
    assert "90%" not in row_of(designed)["found"]


@pytest.mark.parametrize(
    ("typed", "unit", "bound"),
    [
        ("6:30", "time", 390),
        ("45 s", "time", 45),
        ("12.5%", "share", 0.125),
        ("-5", "points", -0.05),
    ],
)
def test_a_bound_reads_back_as_it_was_typed(typed, unit, bound):
    assert bound_in(typed, unit) == bound_in(written(bound, unit), unit) == bound


@pytest.mark.parametrize(
    ("typed", "unit"),
    [("", "number"), ("", "time"), ("0.3", "share"), ("7", "rating"), ("1,000", "number")],
)
def test_an_unclear_bound_is_refused(typed, unit):
    with pytest.raises(ValueError, match=r"Type the|runs from"):
        bound_in(typed, unit)


def test_bots_try_a_version_on_a_measure_of_ones_own(designed, monkeypatch):
    monkeypatch.setattr(trials, "DEALS", 40)
    page = journal_of(designed)
    predict(page, measure="pot", claim="under", bound="20")
    page.tap("Try Two rounds on bots")
    until(lambda: not page.panel.job.runner)
    assert "Bots played 40 deals under each, 4 to a table. Pot went from" in page.text
    assert not page.buttons("Try Two rounds on bots")
    without, _ = piece(designed, widgets.journal)
    assert "Pot will be under 20" in without.text


def test_the_journal_travels_only_when_asked_and_adds_to_what_is_there(designed):
    play_both(designed)
    journal = Journal(designed)
    journal.add_note(SHORT.rules, "Regretted")
    journal.strike_note(SHORT.rules, *journal[SHORT.rules].notes)
    journal.add_note(SHORT.rules, "<b>Mine</b>")
    journal.predict(SHORT.rules, Prediction(LENGTH, "lower"))
    assert "<b>Mine</b>" in journal_of(designed).text
    for is_asked in (False, True):
        archive = write_archive(designed, playtests_in(designed), with_design=is_asked)
        assert (b"Mine" in archive) == is_asked
        assert b"Regretted" not in archive
    with Log.scratch() as other:
        asked = import_files(other, [("a.jsonl", archive)], Options()).plan.questions
        assert Journal(other)[SHORT.rules].notes == {}
        for _ in range(2):
            import_files(other, [("a.jsonl", archive)], Options(answers=dict.fromkeys(asked, True)))
        assert Journal(other).as_it_stands() == journal.as_it_stands()


def test_a_rulebook_has_the_designers_words_and_not_their_private_note(designed):
    predict(journal_of(designed), preface="Welcome, friends.")
    text = Page(PlaytestPaper(Visitor(designed, query={"version": SHORT.name}))).text
    assert "Welcome, friends. New since Standard. Rounds: 2." in text
    assert "Private" not in text
    with Log.scratch() as site:
        Journal(site).take_rulebooks(Journal(designed).rulebooks([SHORT]))
        assert "Welcome, friends. New since Standard." in Page(RulesSheet(SHORT, site)).text
        assert Journal(site)[SHORT.rules].prediction is None


def test_deals_are_listed_by_their_moments(log, clock):
    for seed in range(8):
        finish(new_table(log, people=4, name=f"Night {seed}", seed=seed), clock, seconds=3 + seed)
    deals = read_frames(log).finished.set_index("deal")
    page, _ = piece(log, widgets.deal_list)

    def listed():
        return [line.deal for line in page.panel.lines]

    page.tap("Length")
    assert deals["seconds"][listed()].tolist() == sorted(deals["seconds"], reverse=True)
    page.tap("Show the shortest first")
    assert deals["seconds"][listed()].tolist() == sorted(deals["seconds"])
    page.tap("Lead change")
    assert set(listed()) == set(deals.index[deals["lead_changes"] > 0]) != set()
    page.tap("Replay")
    assert page.soup.select(".bl-scrubber .bl-turn")
    page.tap("Turning point")
    assert "The best cards are now with" in page.soup.select_one("[role=status]").text


def test_a_recorded_deal_is_told_in_words_with_its_stamps_and_takes_a_note(log, clock):
    session = Session.open(log, "playtest", "Night", source="table")
    ada, bo = map(session.add_player, ("Ada", "Bo"))
    recording = Recording.open(session, [ada, bo])
    recording.start_deal()
    for player, action, target in ((ada, "open", None), (bo, "open", None), (ada, "remove", bo)):
        clock.wait(5)
        recording.act(player, action, target, 2 if action == "open" else None, 0)
    recording.stamp("great moment")
    clock.wait(5)
    recording.act(bo, "swap", None, None, 0)
    recording.end(ada)
    page, _ = piece(log, widgets.deal_list, by="stamp")
    page.tap("Replay")
    assert [mark["style"] for mark in page.soup.select(".bl-scrubber i")] == ["left:75.0%"]
    assert (
        "Bo put down 2 cards. Ada removed the top card of Bo’s pile. great moment Bo swapped"
        in page.text
    )
    page.change(move="3")
    page.tap("Save note", note="<i>Here</i>")
    again, _ = piece(log, widgets.deal_list, query={"replay-deals": page.value})
    again.tap("Your note, move 3")
    assert "<i>Here</i>" in again.soup.select_one("[role=status]").text
    again.tap("Save note", note="")
    assert not page.buttons("Your note")


def test_a_new_action_is_told_with_its_rule(log):
    peek = Action("peek", looks="their bet", cost=5)
    Design(log).save(Version("Peek", Rules(actions=[*ACTIONS, peek])), parent="Standard")
    assert re.search(r"Peek: [^:]*5 chips", journal_of(log).text)


def record_one_deal(session, clock):
    players = list(session.names())
    recording = Recording.open(session, players)
    recording.start_deal(timing_only=True)
    clock.wait(60)
    recording.end(players[0])


def test_deals_of_one_night_with_the_same_number_have_different_titles(log, clock):
    def titles(**filters):
        page, _ = piece(log, widgets.deal_list, query=filters)
        return [title.text for title in page.soup.select(".bl-deals b")]

    table = new_table(log, name="Night")
    finish(table, clock)
    assert titles() == ["Night, deal 1"]
    record_one_deal(Session(log, table.session), clock)
    assert titles() == ["Night, deal 1 on screens", "Night, deal 1 at a real table"]
    record_one_deal(Session(log, table.session), clock)
    recorded = [f"Night, table {number}, deal 1 at a real table" for number in (1, 2)]
    assert titles() == ["Night, deal 1 on screens", *recorded]
    assert titles(source="table") == recorded
    page, _ = piece(log, widgets.deal_list)
    page.tap(f"Replay {recorded[1]}")
    assert page.soup.select_one("[aria-label=Replay] h3").text == recorded[1]


def test_compare_tells_what_bots_found_in_a_trial_from_the_journal(designed, monkeypatch):
    monkeypatch.setattr(trials, "DEALS", 40)
    studies, journal = notebook(designed, "dashboards/compare")[-1], journal_of(designed)
    assert "It needs a trial from the journal" in studies.text
    journal.tap("Try Two rounds on bots")
    until(lambda: not journal.panel.job.runner)
    found = re.search(r"Bots played 40 deals.*?Moves in a deal went from .*?:", journal.text)[0]
    assert f"From Standard to Two rounds. {found}" in studies.text
    Design(designed).save(SHORT._replace(name="Brief"), replacing=SHORT.name)
    assert "From Standard to Brief." in studies.text
    Design(designed).save(Version("Brief", Rules(rounds=1)), replacing="Brief")
    assert "Bots played" not in studies.text


def test_a_trial_from_before_any_play_stays_until_it_is_run_at_the_size_played(
    designed, clock, monkeypatch
):
    def try_on_bots():
        page.tap("Try Two rounds on bots")
        until(lambda: not page.panel.job.runner)

    monkeypatch.setattr(trials, "DEALS", 10)
    page = journal_of(designed)
    try_on_bots()
    night = Session.open(designed, "playtest", "Night")
    for name in ("Ann", "Bo"):
        night.add_player(name)
    record_one_deal(night, clock)
    page = journal_of(designed)
    assert "4 to a table" in page.text
    try_on_bots()
    assert "2 to a table" in page.text
    assert not page.buttons("Try Two rounds on bots")


def test_a_night_with_two_versions_has_both_on_paper(log):
    peek = Version("Peek", Rules(actions=[*ACTIONS, Action("peek", looks="their bet")]))
    Session.open(log, "playtest", "Night", other=peek, day=date.fromtimestamp(log.now()))
    page = Page(PlaytestPaper(Visitor(log)))
    headings = [heading.text for heading in page.soup.select(".bl-aid h2")]
    assert headings == ["Trinity Poker: Standard rules", "Trinity Poker: Peek rules"]
    assert "☐ peek" in page.text
    assert "Write the action’s name: swap, add, recover, remove, peek." in page.text
    page.change(version="Peek")
    assert [heading.text for heading in page.soup.select(".bl-aid h2")] == headings[1:]
    page.change(version="")
    assert [heading.text for heading in page.soup.select(".bl-aid h2")] == headings


def test_pooling_the_versions_changes_no_verdict_and_no_comparison(designed):
    predict(journal_of(designed))
    play_both(designed)
    for make in (widgets.journal, widgets.comparison):
        usual, pooled = (piece(designed, make, query={"pool": on})[0] for on in ("", "yes"))
        assert pooled.value.equals(usual.value)
        assert len(usual.value)


def test_the_journal_says_when_its_filters_hide_a_versions_play(designed):
    predict(journal_of(designed))
    play_both(designed)
    for shown, hidden in (("Standard", SHORT.name), (SHORT.name, "Standard")):
        page, _ = piece(designed, widgets.journal, query={"version": shown})
        row = page.value.set_index("version").loc[SHORT.name]
        assert row["found"] == f"The filters leave out every deal of {hidden}."
        assert "Nobody has played" not in page.text


def test_a_comparison_says_which_row_of_ones_own_measure_it_took(designed):
    def pace(frames):
        return measures.estimate(frames, frames.deals, "seconds", by="players", kind="time")

    play_both(designed)
    page, _ = piece(designed, lambda data: widgets.comparison(data, pace))
    assert "Pace, with 4 players" in page.text


def test_ratings_of_a_whole_night_are_not_said_to_be_unchecked(designed):
    play_both(designed)
    [night] = playtests_in(designed)
    clarity = next(each for each in feedback.USUAL_QUESTIONS if each.topic == "clarity")
    for player in list(night.names())[:2]:
        feedback.respond(night, player, [(clarity, 1)], feedback.USUAL_QUESTIONS)
    Session.open(designed, "playtest", "Not yet played")
    page, _ = piece(designed, widgets.debrief)
    assert "The whole night: Both players found the rules unclear" in page.text
    checked = page.soup.select_one(".bl-checked").text
    assert "enjoyment" in checked
    assert "clarity" not in checked


def test_the_lock_is_not_judged_where_nobody_locked(log, clock):
    night = Session.open(log, "playtest", "Night")
    players = [night.add_player(name) for name in ("Ann", "Bo")]
    recording = Recording.open(night, players)
    for first_opening, rows in ((2, []), (5, ["locked", "did not lock"])):
        recording.start_deal(timing_only=False)
        for player, cards in zip(recording.deal.players, (first_opening, 2), strict=True):
            recording.act(player, "open", None, cards)
        recording.end(players[0])
        assert measures.lock_results(read_frames(log))["opening"].tolist() == rows


def test_a_reload_does_not_begin_again_a_variant_that_was_saved(log):
    visitor = Visitor(log, query={"variant": "Standard"})
    page = Page(Versions(visitor), log)
    page.tap("Save", name="Short", rounds="2")
    reloaded = Page(Versions(visitor), log)
    reloaded.panel.resume(Form(page.panel.tab_state))
    assert reloaded.buttons("Make a variant of Short")
