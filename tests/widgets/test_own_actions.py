"""A designer's own action, from the form to every page that follows from it."""

from dataclasses import replace

import pytest

from engine import trinity
from playtests import lab, measures
from playtests.design import Design
from playtests.frames.reading import read_frames
from playtests.measures.summary import summarise
from playtests.recorder.recording import Recording
from sessions.session import Session
from sessions.versions import Version
from tests.engine.support import NOVEL, PEEK, SNATCH
from tests.sessions.support import move, new_table
from tests.widgets.support import Page
from widgets.core.panel import Form
from widgets.core.visitor import Visitor
from widgets.games.local import LocalGame, table_panel
from widgets.games.rules_sheet import RulesSheet
from widgets.playtesting.versions import Versions
from widgets.recorder.pad import Pad


def drafting(log):
    page = Page(Versions(Visitor(log)))
    page.tap("Make a variant")
    page.tap("Add an action")
    page.change(**{"0 name": "Snatch", "0 from 0": "their discards", "name": "Greedy"})
    return page


def test_an_action_is_built_with_no_code(log):
    page = drafting(log)
    assert "Say both where each card comes from and where it goes." in page.text
    page.change(**{"0 to 0": "my hand", "0 cost": "2", "use remove": "", "hand_size": "6"})
    assert "Move the top card of their discards to your hand. It costs 2 chips" in page.text
    page.tap("Peek")
    page.tap("Save the version")
    version = Design(log).version_called("Greedy")
    peek = replace(PEEK, told="peeked at the top of {their} pile")
    assert version.rules == trinity.Rules(hand_size=6, actions=(*trinity.ACTIONS[:3], SNATCH, peek))
    sheet = Page(RulesSheet(version)).text
    assert "Peek. Look at the top card of their pile. new" in sheet
    assert "There is no remove." in sheet
    page.tap("Edit")
    page.tap("Save the version")
    assert Design(log).version_called("Greedy") == version


def test_a_refused_version_keeps_what_was_typed_and_so_does_a_reload(log):
    page = drafting(log)
    with pytest.raises(ValueError, match="“Rounds” must be a whole number from 1 to 100"):
        page.tap("Save the version", rounds="1000000")
    again = Page(Versions(Visitor(log)))
    again.panel.resume(Form(page.panel.tab_state))
    assert again.soup == page.soup
    assert again.soup.select_one('[name="0 name"]')["value"] == "Snatch"


def test_deleting_a_version_asks_first(log):
    Design(log).save(Version("Odd", NOVEL))
    page = Page(Versions(Visitor(log)))
    page.tap("Delete")
    assert "Odd" in Design(log).versions()
    page.tap("Yes, delete")
    assert "Odd" not in Design(log).versions()


def test_on_screen_only_the_peeker_and_the_victim_learn_the_card(log):
    table = new_table(log, trinity.Rules(actions=(*trinity.ACTIONS, PEEK)), people=3)
    for hand in table.deal.state.piles.hands:
        move(table, f"open {hand[0]} {hand[1]}")
    card = table.deal.state.piles.bets[2][-1].name
    pages = [Page(table_panel(table, [player])) for player in table.deal.players]
    pages[0].tap("Peek")
    pages[0].tap("Player 3")
    assert f"looked at the top card of Player 3’s pile. You saw the {card}." in pages[0].text
    pages[1].tap("Remove: Player 3")
    assert f"removed the top card of Player 3’s pile. It was the {card}." in pages[2].text
    assert card not in str(pages[1].soup)
    assert pages[1].screen.value == table.deal.state.view(1)


def test_it_is_recorded_at_a_real_table_and_counted(log):
    session = Session.open(log, "playtest", "Night", source="table", version=Version.of(NOVEL))
    recording = Recording.open(session, [session.add_player(name) for name in ("East", "West")])
    page = Page(Pad(Visitor(log), session, recording, lambda: None))

    def keys(*labels):
        for label in labels:
            key = next(each for each in page.soup.select(".bl-key") if each.text.strip() == label)
            page.screen.press(key["data-do"])

    keys("Start the deal", "5", "2", "Peek", "West", "Gift", "3", "East", "Bet", "Fold")
    frames = read_frames(log)
    assert frames.actions["warning"].isna().all()
    assert frames.actions[["action", "target"]][2:4].to_numpy().tolist() == [
        ["peek", 2],
        ["gift", 1],
    ]
    assert recording.deal.follower.bets == [8, 2]
    assert frames.seats["locked"].tolist() == [0, 0]
    assert [summarise(frames)["actions"][kind] for kind in ("peek", "snatch", "gift")] == [1, 0, 1]


@pytest.mark.slow
def test_the_lab_and_the_measures_follow():
    frames = lab.simulate(40, players=3, rules=[trinity.Rules(), NOVEL])
    novel = frames.where(version=Version.of(NOVEL).name)
    assert measures.action_shares(novel).set_index("action").loc["peek", "estimate"] > 0
    assert "peek" in measures.action_mix(frames)["action"].tolist()
    assert measures.opening_sizes(novel).set_index("cards").loc[6, "estimate"] > 0
    compared = measures.compare(frames.where(version="Standard"), novel).set_index("measure")
    assert compared.loc["peek among card actions", "first"] == 0
    assert "snatch" in lab.decisive_actions(NOVEL, 20).index


@pytest.mark.slow
def test_running_the_lab_again_counts_no_deal_twice(log):
    for players, deals, seed in [([2, 3], 6, 1), (2, 10, 1), (2, 4, 2)]:
        lab.simulate(deals, players=players, seed=seed, save=True, data=log.folder)
    assert read_frames(log, "simulation").deals["players"].value_counts().to_dict() == {2: 14, 3: 6}


def test_a_blank_that_cannot_be_filled_is_refused_before_players_read_it(log):
    page = drafting(log)
    page.change(**{"0 to 0": "my hand", "0 told": "robbed {him}"})
    assert "but not {him}" in page.text
    page.change(**{"0 told": "robbed {them}"})
    assert "“Bot Fox robbed Bot Owl.”" in page.text


def test_a_published_action_is_given_a_cost_by_its_name_alone():
    rules = trinity.Rules(actions=[trinity.Action("swap", cost=2), "add"])
    assert rules.actions[0] == replace(trinity.ACTIONS[0], cost=2)
    assert trinity.Rules.from_data(rules.to_data()) == rules


def test_a_version_that_is_seldom_meant_says_why(log):
    Design(log).save(Version("Odd", trinity.Rules(ante=500, face_up=True, actions=[PEEK])))
    text = Page(Versions(Visitor(log))).text
    assert "The ante takes every chip" in text
    assert "What peek looks at is face up already" in text


def test_play_it_does_not_silently_go_back_to_another_versions_table(log):
    page = Page(LocalGame(Visitor(log), "trinity", Version("Novel", NOVEL)))
    page.tap("Deal")
    assert Design(log).version_called("Novel").rules == NOVEL
    page = Page(LocalGame(Visitor(log, query={"version": "Standard"}), "trinity"))
    assert "This table is still playing Novel" in page.text
    page.tap("Leave it, and play Standard")
    page.tap("Deal")
    assert page.panel.panel.table.rules == trinity.Rules()
