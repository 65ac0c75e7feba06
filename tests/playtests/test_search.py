from dataclasses import replace
from random import Random

import pandas as pd
import pytest

from engine import trinity
from engine.trinity.bots.search import Searcher
from playtests import lab
from playtests.design import Design
from playtests.journal import Journal
from playtests.simulation import judges
from playtests.simulation.questions import study_results
from playtests.simulation.running import Runner
from playtests.simulation.searching.latest import keep
from playtests.simulation.searching.search import Search
from playtests.simulation.searching.space import Space
from sessions.versions import STANDARD, Version
from tests.serving import until
from tests.widgets.support import Page
from widgets.core.visitor import Visitor
from widgets.lab.search import RulesSearch

PEEK = trinity.Action("peek", looks="their bet")


@pytest.fixture(autouse=True)
def hasty_searcher(monkeypatch):
    monkeypatch.setitem(judges.JUDGES, "searcher", Searcher(100))


@pytest.mark.slow
def test_it_finds_that_fewer_rounds_make_shorter_deals_and_both_players_confirm_it(here):
    table = lab.search("length", ["rounds", "jokers"], shuffles=24, executor=here)
    best = table[table["version"] == "Rounds: 1"]
    assert best.index.tolist() == [0, 1]
    assert best["rules"].tolist() == [trinity.Rules(rounds=1)] * 2
    assert best[["judge", "verdict"]].values.tolist() == [
        ["strong", "better"],
        ["searcher", "better"],
    ]
    assert (best["high"] < 0).all()
    assert table["version"].nunique() == 3


def test_a_change_that_makes_no_difference_meets_the_same_deals(here):
    goals = ["seats", "actions", "folds", "skill", "length"]
    rules = trinity.Rules(rounds=1)
    table = lab.search(goals, {"stack": [101]}, rules=rules, shuffles=8, executor=here)
    assert len(table) == 10
    assert table["before"].equals(table["after"])
    assert set(table["verdict"]) == {"no clear change"}


def test_a_space_holds_only_versions_that_can_be_played():
    space = Space.of(trinity.Rules(), 10, ["hand_size", "face_up"], [PEEK, "swap"])
    found = [space.rules_with(changes) for changes in space.first_field(30, Random(1))]
    assert {rules.hand_size for rules in found} == {4, 5}
    assert any("swap" not in rules.named and "peek" in rules.named for rules in found)
    assert not any(rules.face_up and "peek" in rules.named for rules in found)
    assert len(set(found)) == len(found)


@pytest.mark.parametrize(
    ("goals", "vary", "cause"),
    [
        ("fun", ["rounds"], "no goal 'fun'"),
        ([], ["rounds"], "at least one goal"),
        ("folds", [], "at least one option"),
        ("folds", ["colour"], "no option 'colour'"),
    ],
)
def test_a_wrong_search_says_why(goals, vary, cause):
    with pytest.raises(ValueError, match=cause):
        lab.search(goals, vary)


@pytest.fixture
def cancelled(here):
    runner = Runner(here, on_progress=lambda done, _: done > 20 and runner.cancelled.set())
    return Search(Space.of(trinity.Rules(), 2, ["rounds"], []), ["length"], 40).run(runner)


def test_a_cancelled_search_gives_its_leaders_unconfirmed(cancelled):
    assert cancelled["version"].tolist() == ["Rounds: 1", "Rounds: 2"]
    assert set(cancelled["verdict"]) == {"unconfirmed"}


def test_an_offer_outlasts_the_page_and_is_saved_once_under_a_free_name(log, cancelled):
    keep(log, STANDARD, 2, cancelled)
    Design(log).save(Version("Rounds: 1", trinity.Rules(ante=3)))
    page, other = (Page(RulesSearch(Visitor(log))) for _ in range(2))
    assert "none is confirmed" in page.text
    page.tap("Save as a version: Rounds: 1")
    assert other.tap("Play it: Rounds: 1").url.endswith("version=Rounds%3A+1+%282%29")
    saved = {name: version.rules for name, version in Design(log).saved.items()}
    assert saved == {"Rounds: 1": trinity.Rules(ante=3), "Rounds: 1 (2)": trinity.Rules(rounds=1)}
    assert Journal(log)[trinity.Rules(rounds=1)].parent == STANDARD


@pytest.mark.slow
def test_the_page_searches_among_a_designers_own_actions(log):
    spy = replace(PEEK, name="spy", looks="their hand")
    Design(log).save(Version("Spies", trinity.Rules(actions=(*trinity.ACTIONS, spy))))
    page = Page(RulesSearch(Visitor(log)))
    unticked = dict.fromkeys(["goal seats", "vary ante", "vary max_bet", "vary rounds"], "")
    page.tap("Search", effort="8", **unticked, **{"action spy": "on"})
    assert page.buttons("Cancel")
    until(lambda: page.buttons("Search"), 120)
    assert "Bots tried 3 changes to Standard" in page.text
    assert page.buttons("Play it: With spy")


@pytest.mark.parametrize(
    ("estimates", "said"),
    [
        ((1, 0.8), "Both players agree"),
        ((1, -1), "Unsettled"),
        ((1, 0.1), "Unsettled"),
        ((1,), "Unsettled"),
        ((0.1, -0.1), "Nothing is clear"),
    ],
)
def test_a_study_is_unsettled_unless_both_players_show_it(estimates, said):
    table = pd.DataFrame({"judge": list(judges.JUDGES)[: len(estimates)], "estimate": estimates})
    table = table.assign(
        study="actions", match="swap", version="Standard", measure="chips", error=0.1
    ).assign(low=table["estimate"] - 0.2, high=table["estimate"] + 0.2, deals=200, playtests=100)
    both = pd.concat([table, table.assign(measure="wins")], ignore_index=True)
    in_chips, _ = study_results(both.assign(n=200))
    assert in_chips.says(in_chips.table).text.startswith(said)


@pytest.mark.slow
def test_both_players_agree_that_skill_pays(here):
    table = lab.study("skill", 100, executor=here).loc["chips", "strong v gentle"]
    assert table["verdict"].to_dict() == {"searcher": "more", "strong": "more"}
