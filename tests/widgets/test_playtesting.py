import pytest

from playtests.answering import player_for
from playtests.frames.reading import read_frames
from sessions.people import invitations
from sessions.session import Session, playtests_in
from sessions.store.log import StaleError
from tests.playtests.importing_support import SHEETS
from tests.widgets.support import Page
from widgets.core.panel import Form
from widgets.core.visitor import Visitor
from widgets.playtesting.paper import PlaytestPaper
from widgets.playtesting.playtests import Playtests
from widgets.playtesting.transfer import Transfer
from widgets.playtesting.versions import Versions
from widgets.recorder.page import RecorderPage


def start_playtest(log, **fields):
    page = Page(Playtests(Visitor(log)))
    page.tap("Start the playtest", name="Night", players="North, East, <b>South</b>", **fields)
    return page, playtests_in(log)[-1]


def test_a_version_made_in_the_form_reaches_the_aid(log):
    page = Page(Versions(Visitor(log)))
    page.tap("Make a variant")
    page.tap(
        "Save the version", name="Stealing", note="Is 3 used?", recover_other="steal", max_bet=""
    )
    start_playtest(log, version="Stealing")
    aid = Page(PlaytestPaper(Visitor(log))).text
    assert "any discard pile onto your pile. changed" in aid
    assert "A bet is 2 or more" in aid
    assert "There is no passing" in aid
    assert not page.buttons("Edit")


def test_an_invited_recorder_records_corrects_and_is_shut_out_when_it_is_withdrawn(log):
    host, session = start_playtest(log)
    guest = Visitor(
        log, "phone", is_host=False, invitation=invitations.token_for(session, "record")
    )
    page = Page(RecorderPage(guest))
    for label in ("These are the seats", "Start the deal", "2", "5", "1", "Remove", "<b>South"):
        buttons = page.soup.select(".bl-key")
        key = next((b for b in buttons if b.text.startswith(label)), None)
        page.screen.press(key["data-do"]) if key else page.tap(label)
    assert "<b>South</b>’s move" in page.text  # East locked, and is skipped
    stale = page.buttons("Swap")[0]["data-do"]
    page.tap("Swap")
    with pytest.raises(StaleError):
        page.screen.press(stale)
    page.tap("Bet")
    page.tap("Save", amount="4")
    page.tap("Confused")
    page.tap("Save", note="Who bets?")
    log.now.wait(20)
    page.tap("End the deal")

    page = Page(RecorderPage(guest))
    page.tap("5 great")
    page.tap("Corrections")
    page.tap("North: open")
    page.tap("Correct it", cards="3")
    north = next(iter(session.names()))
    page.tap("Save the result", **{f"won {north}": "on", f"hand {north}": "flush"})
    frames = read_frames(log)
    assert frames.actions["action"].tolist() == ["open"] * 3 + ["remove", "swap", "bet"]
    assert (frames.actions["cards"][0], frames.actions["amount"][5]) == (3, 4)
    assert frames.deals["winning_hand"].tolist() == ["flush"]
    assert frames.stamps[["phase", "action", "note"]].iloc[0].tolist() == [
        "betting",
        "bet",
        "Who bets?",
    ]
    assert frames.answers["rating"].tolist() == [5]

    host.tap("Record on a phone")
    host.tap("Withdraw")
    assert "This invitation has ended" in page.text
    assert "North" not in Page(RecorderPage(Visitor(log, "stranger", is_host=False))).text


def test_the_import_page_previews_and_names_its_own_settings(log):
    page = Page(Transfer(Visitor(log)))
    page.change(
        upload="", files=["a.csv"], contents=[(SHEETS / "deals-ambiguous-date.csv").read_bytes()]
    )
    assert "month first. Set “Dates” below." in page.text
    page.change(order="day")
    assert "Would add 1 playtest and 1 deal." in page.text
    assert not playtests_in(log)
    page.tap("Import it")
    assert playtests_in(log)[0].title == "Kitchen table, 3 Apr 2026"
    assert b"Kitchen table" in page.tap("Download", form=".jsonl").content


def test_a_playtest_is_deleted_in_one_confirmed_step(log):
    page, _ = start_playtest(log)
    page.tap("Delete this playtest")
    page.tap("Yes, delete")
    assert "None yet" in page.text


def test_the_import_page_shows_each_column_and_lets_it_be_changed(log):
    page = Page(Transfer(Visitor(log)))
    sheet = b"session,name,Verdict,Email\nA,Iris,2,iris@example.org\nA,Otto,lots,\nA,Una,1,\n"
    page.change(upload="", files=["a.csv"], contents=[sheet])
    assert "row 3, column “Verdict”: “lots” is not a rating" in page.text
    assert "example.org" not in page.text
    key = page.soup.select_one("[data-key=Verdict]")["data-do"]
    page.screen.press(key, {"role": "rating", "scale": "5-1", "topic": "enjoyment"})
    page.tap("Leave out what cannot be read")
    page.tap("Import it")
    rated = read_frames(log).answers
    assert rated[["topic", "rating"]].to_numpy().tolist() == [["enjoyment", 4], ["enjoyment", 5]]
    page.change(
        upload="", files=["a.csv"], contents=[sheet.replace(b"2", b"3").replace(b"lots", b"")]
    )
    assert not page.buttons("Import it")
    for label in ("Yes: replace import 1", "Import it", "Take it back", "Yes, take it back"):
        page.tap(label)
    assert sorted(read_frames(log).answers["rating"]) == [4, 5]


def test_playtests_and_players_are_merged_on_the_page(log):
    other_tab, first = start_playtest(log)
    second = Session.open(log, "playtest", "Same night", source="table")
    second.add_player("Nort")
    page = Page(Playtests(Visitor(log, "laptop")))
    page.tap("Merge it in", other=first.id)
    assert "Same night" in other_tab.text
    page.tap("More for Nort")
    page.tap("Merge them", same=second.player_called("North"))
    assert sorted(second.names().values()) == ["<b>South</b>", "East", "North"]


def test_a_reload_does_not_propose_a_started_playtest_again(log):
    proposed = Visitor(log, query={"version": "Standard"})
    page = Page(Playtests(proposed))
    page.tap("Start the playtest", name="Night")
    reloaded = Playtests(proposed)
    assert reloaded.session is None
    reloaded.resume(Form(page.panel.tab_state))
    assert reloaded.session.name == "Night"


def test_a_name_typed_without_its_accent_is_the_listed_player(log):
    session = Session.open(log, "playtest", "Night", source="table")
    chloe, *namesakes = map(session.add_player, ("Chloé", "René", "Renè"))
    assert player_for(session, "chloe") == chloe
    assert player_for(session, "Rene") not in namesakes
