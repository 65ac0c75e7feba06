"""A version of another shape, from the form to the table, the recorder, the lab and the charts."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest

from engine import trinity
from engine.trinity import ACTIONS, Action, Rules
from playtests import lab, measures
from playtests.design import Design
from playtests.exporting.files import exported
from playtests.frames.reading import read_frames
from playtests.measures.debrief import counts, of_play
from playtests.recorder.recording import Recording
from playtests.simulation.judges import JUDGES
from playtests.simulation.plans import swept
from playtests.simulation.searching.space import Space
from sessions.rooms.room import Room
from sessions.session import Session
from sessions.versions import STANDARD, Version, names_of
from tests.playtests.importing_support import bring, everything
from tests.sessions.support import move, new_table
from tests.widgets.support import Page
from widgets.core.visitor import Visitor
from widgets.games.local import LocalGame, table_panel
from widgets.games.rules_sheet import RulesSheet
from widgets.games.trinity_practice import TrinityPractice
from widgets.playtesting.versions import Versions
from widgets.recorder.pad import Pad

NO_CHIPS, EITHER = Rules(phases=("cards",), rounds=1), Rules(phases=("either",), rounds=1)
TEAMS = Rules(rounds=2, house_rules="Partners sit opposite, and win <b>together</b>.")


@pytest.fixture
def here():
    with ThreadPoolExecutor(1) as executor:
        yield executor


def at_a_real_table(log, rules, names="ABC"):
    session = Session.open(log, "playtest", "Night", source="table", version=Version.of(rules))
    recording = Recording.open(session, [session.add_player(name) for name in names])
    page = Page(Pad(Visitor(log), session, recording, lambda: None))
    page.tap("Start the deal")
    return page, recording


def test_every_new_option_is_on_the_form_and_survives_an_edit(log):
    page = Page(Versions(Visitor(log)))
    page.tap("Make a variant")
    page.change(**{"name": "Odd", "phase 1": "cards", "ante": "junk", "cost swap": "2"})
    page.change(**{"uses remove": "1", "shared": "2", "wins": "lowest", "house_rules": "A\nB"})
    page.tap("Save the version")
    wanted = Rules(
        phases=("cards", "cards"),
        shared=2,
        wins="lowest",
        house_rules="A\nB",
        actions=(*ACTIONS[:3], Action("remove", uses=1)),
    )
    assert Design(log).version_called("Odd").rules == wanted
    page.tap("Edit")
    page.tap("Save the version")
    assert Design(log).version_called("Odd").rules == wanted
    page.tap("Edit")
    with pytest.raises(ValueError, match="at least one thing"):
        page.tap("Save the version", **{"phase 0": "", "phase 1": ""})


def test_a_table_without_chips_shows_none_and_counts_deals_won(log):
    table = new_table(log, NO_CHIPS, people=2)
    page = Page(table_panel(table, table.people[:1]))
    for hand in table.deal.state.piles.hands:
        move(table, f"open {' '.join(map(str, hand))}")
    assert page.text.count("1 deal won") == len(table.deal.state.outcome.winners)
    assert [word for word in ("chip", "pot", "all in") if word in page.text] == []
    sheet = Page(RulesSheet(Version("Plain", NO_CHIPS))).text
    assert [word for word in ("ante", "fold", "raise", "pot") if word in sheet] == []


def test_measures_that_need_chips_fold_away(here):
    frames = lab.simulate(24, players=2, rules=NO_CHIPS, executor=here)
    assert frames.deals[["pot", "ended_by"]].isna().all(axis=None)
    assert frames.seats[["chips", "folded"]].isna().all(axis=None)
    assert measures.ended_by_folds(frames).empty
    assert measures.betting(frames).empty
    assert "How deals ended" not in [count.title for count in counts.of_play(frames)]
    assert list(of_play.folds(SimpleNamespace(frames=frames, rules=NO_CHIPS))) == []
    assert len(measures.winning_hands(frames))
    assert lab.duel("raid", "gentle", 4, rules=NO_CHIPS, executor=here).index.tolist() == ["wins"]


def test_under_either_a_card_action_is_a_bet_not_made(here):
    frames = lab.simulate(40, players=2, rules=EITHER, executor=here)
    could_bet = frames.actions[frames.actions["legal"].str.contains("bet")]
    assert set(could_bet["phase"]) == {"cards", "betting"}
    share = measures.betting(frames).set_index("action").loc["bet", "estimate"]
    assert share == pytest.approx((could_bet["action"] == "bet").mean())


def test_the_recorder_follows_either_and_times_each_turn_as_what_it_was(log, clock):
    page, recording = at_a_real_table(log, EITHER)
    for seconds, label in [(1, "2")] * 3 + [(10, "Swap"), (5, "Bet"), (3, "Call"), (4, "Fold")]:
        clock.wait(seconds)
        page.tap(label)
    assert "round 1, act or bet" in page.text
    assert "C’s move" in page.text
    clock.wait(20)
    page.tap("Swap")
    recording.end(recording.players[2])
    frames = read_frames(log)
    phases = ["opening_seconds", "cards_seconds", "betting_seconds"]
    assert frames.deals[phases].iloc[0].tolist() == [3, 30, 12]
    assert frames.actions["warning"].isna().all()
    assert frames.actions["legal"].notna().all()


def test_under_house_rules_the_recorder_enforces_nothing_and_takes_several_winners(log):
    page, recording = at_a_real_table(log, TEAMS, "WXYZ")
    w, x, y = recording.players[:3]
    for _ in range(4):
        page.tap("2")
    for player, action, target in [(y, "swap", None), (y, "recover", x), (w, "raise", None)] * 2:
        recording.act(player, action, target)
    assert "round 1" in page.text
    for label in ("Next round", "To the showdown", "End the deal, and say who won", "W", "Y"):
        page.tap(label)
    frames = read_frames(log)
    assert frames.actions[["warning", "legal"]].isna().all(axis=None)
    assert frames.seats["won"].tolist() == [0.5, 0, 0.5, 0]
    told = {count.title: count.counts for count in counts.of_play(frames)}
    assert told["The winning seat"] == {"1": 0, "2": 0, "3": 0, "4": 0, "shared": 1}
    page.tap("The rules")
    assert TEAMS.house_rules in page.text


def test_screens_and_bots_say_that_they_cannot_play_house_rules(log, here):
    Design(log).save(version := Version("Teams", TEAMS))
    visitor = Visitor(log, query={"version": "Teams"})
    assert "screens and bots cannot follow" in Page(TrinityPractice(visitor)).text
    attempts = [
        lambda: Page(LocalGame(visitor, "trinity")).tap("Deal"),
        lambda: Room.open(Session.open(log, "playtest", "Night", version=version)),
        lambda: lab.simulate(4, rules=TEAMS, executor=here),
        lambda: lab.duel("strong", "gentle", 4, rules=TEAMS, executor=here),
        lambda: lab.study("seats", 4, rules=TEAMS, executor=here),
        lambda: lab.search("seats", ["rounds"], rules=TEAMS, executor=here),
        lambda: lab.decisive_actions(TEAMS, 4),
    ]
    for attempt in attempts:
        with pytest.raises(ValueError, match="screens and bots cannot follow"):
            attempt()


def test_an_archive_carries_every_shape_whole(log, theirs):
    page, _ = at_a_real_table(log, TEAMS)
    for label in ("2", "2", "2", "Swap", "Confused", "Next round", "End the deal", "A", "C"):
        page.tap(label)
    page, _ = at_a_real_table(log, EITHER, "DE")
    for label in ("2", "2", "Confused", "Bet", "Fold"):
        page.tap(label)
    actions = (*ACTIONS[:3], Action("remove", uses=1), Action("flip", moves=[("deck", "table")]))
    table = new_table(log, replace(NO_CHIPS, shared=2, wins="lowest", actions=actions), people=2)
    for hand in table.deal.state.piles.hands:
        move(table, f"open {hand[0]}")
    for action in ("flip", "remove 0"):
        move(table, action)
    bring(theirs, exported(log, ".jsonl"))
    assert len(read_frames(theirs).finished) == 3
    assert everything(theirs) == everything(log)


def test_house_rules_tell_namesakes_apart():
    versions = [Version("New", Rules(house_rules=words)) for words in ("Teams", "All at once")]
    assert list(names_of(versions).values()) == [
        "New (House rules: Teams)",
        "New (House rules: All at once)",
    ]


def test_every_new_option_can_be_swept_and_searched():
    assert [each.name for each in swept([STANDARD], "remove.uses")] == [
        "Remove once a deal",
        "Remove twice a deal",
        "Standard",
    ]
    typed = swept([STANDARD], "phases=cards+cards,either")
    assert [each.rules.phases for each in typed] == [("cards", "cards"), ("either",)]
    priced = Rules(actions=[Action("swap", cost=1)])
    assert all(rules.has_betting for rules in lab.sweep("phases", rules=priced))
    space = Space.of(Rules(), 2, ["phases", "shared", "wins", "remove.uses", "ante"], [])
    singles = [space.rules_with(frozenset([change])) for change in space.changes]
    assert len(set(singles) - {None, trinity.Rules()}) == len(singles) == 3 + 2 + 1 + 2 + 2
    assert space.rules_with(frozenset([("phases", ("cards",)), ("ante", 2)])) is None


def lays_one_card(view, rng):
    return f"open {max(view.hand)}" if view.phase == "opening" else view.moves[0]


def test_a_judge_that_cannot_play_a_version_gives_no_verdict(here, monkeypatch):
    monkeypatch.setitem(JUDGES, "strong", trinity.BOTS["raid"])  # sound, and quick
    monkeypatch.setitem(JUDGES, "searcher", lays_one_card)
    lowest = Rules(wins="lowest", rounds=1)
    with pytest.raises(ValueError, match=r"no verdict.*the searching bot has no sound way"):
        lab.study("seats", 4, rules=lowest, executor=here)
    found = lab.search("length", ["wins"], rules=Rules(rounds=1), shuffles=8, executor=here)
    assert set(found["verdict"]) == {"no verdict"}
    monkeypatch.setitem(JUDGES, "searcher", trinity.BOTS["lock"])
    assert len(lab.study("seats", 4, rules=lowest, executor=here))


@pytest.mark.slow
@pytest.mark.parametrize("rules", [NO_CHIPS, EITHER])
def test_the_whole_lab_runs_on_another_shape(here, rules):
    given = {"rules": rules, "executor": here}
    measured = {"wins", "chips"} if rules.has_betting else {"wins"}
    assert set(lab.study("skill", 4, **given).index.get_level_values("measure")) == measured
    assert set(lab.exploitability("raid", 6, practice=20, **given).index) == measured
    assert len(lab.search(["skill", "actions"], ["remove.uses"], shuffles=8, **given))
    assert lab.decisive_actions(rules, 20)["deals"].min() > 0
