"""Trinity's guided deal, by doing only what the screen offers."""

import pytest
from hypothesis import given, settings

from engine import trinity
from engine.trinity import tutorial
from playtests.design import Design
from playtests.frames.reading import read_frames
from sessions.people import invitations
from sessions.session import Session
from sessions.versions import Version
from tests.engine.support import NOVEL, any_rules
from tests.sessions.support import new_room
from tests.widgets.support import Page
from widgets.core.visitor import Visitor
from widgets.games.trinity_practice import TrinityPractice


def follow_the_guide(page, clock):
    """Returns the last state of each deal."""
    ends = []
    page.tap("Start the guided deal")
    for _ in range(200):
        if "You are ready" in page.text:
            return ends
        soup, deal = page.soup, page.panel.panel
        offered = soup.select(".bl-hand .bl-main[data-do]")
        offered = offered or soup.select('.bl-choosable [aria-pressed="false"]')
        if deal.state.outcome:
            ends.append(deal.state)
        if deal.my_turn or deal.state.outcome:
            page.screen.press(offered[0]["data-do"])
        else:
            page.panel.due_work()
            clock.wait(1)
            page.panel.due_work()()()
    raise AssertionError(page.text)


@pytest.mark.parametrize(
    "rules",
    [
        trinity.Rules(),
        NOVEL,
        trinity.Rules(recover_other="steal", rotate_lead=True),
        trinity.Rules(phases=("cards", "cards"), shared=2, wins="lowest"),
        trinity.Rules(phases=("either",)),
    ],
)
@pytest.mark.slow
def test_the_learner_takes_each_action_and_locks(log, clock, rules):
    Design(log).save(Version("Tried", rules))
    page = Page(TrinityPractice(Visitor(log, query={"version": "Tried"})))
    first, second = follow_the_guide(page, clock)
    assert not tutorial.untried(first)
    assert tutorial.was_attacked(first) == ("remove" in rules.named)
    assert second.locked == (tutorial.LEARNER,)
    assert read_frames(log).deals.empty


@settings(max_examples=40)
@given(any_rules)
def test_the_partner_has_a_legal_move_under_any_rules(rules):
    rules = tutorial.guided_rules(rules, len(tutorial.to_try(rules)))
    state = trinity.start(2, rules, seed=1)
    while not state.outcome:
        moves = state.legal_moves()
        if state.to_move == tutorial.PARTNER:
            move = tutorial.partners_move(state)
        else:
            move = "check" if state.phase == "betting" else moves[0]
        state = state.apply(move)
    assert len(state.chips.live) == 2


def test_a_playtests_guests_are_let_in_and_a_class_is_not(log):
    def text(device, **query):
        return Page(TrinityPractice(Visitor(log, device, is_host=False, query=query))).text

    session = Session.open(log, "playtest", "Night", version=Version("Novel", NOVEL))
    link = {"for": invitations.token_for(session, invitations.FEEDBACK)}
    assert "Rules: Novel" in text("a guest", **link)
    assert "for a playtest’s players" in text("a stranger")
    new_room(log, 1, "playtest")
    assert "Start the guided deal" in text("device 0")
    new_room(log, 1, "class")
    assert "for a playtest’s players" in text("device 0", **link)


def test_a_learner_is_told_of_the_version_that_alternates(log, clock):
    peek = trinity.Action("peek", looks="their bet")
    other = Version("Quick", trinity.Rules(rounds=2, actions=[*trinity.ACTIONS, peek]))
    session = Session.open(log, "playtest", "Night", other=other)
    link = {"for": invitations.token_for(session, invitations.FEEDBACK)}
    page = Page(TrinityPractice(Visitor(log, "a guest", is_host=False, query=link)))
    follow_the_guide(page, clock)
    assert "Half of the playtest’s deals are under the Quick rules." in page.text
    differences = [item.text for item in page.soup.select("li")]
    assert differences == ["Rounds: 2", "With peek", "Peek: Look at the top card of their pile."]
    page.tap("Rules")
    headings = [heading.text for heading in page.soup.select("h2")]
    assert headings == ["Trinity Poker: Standard rules", "Trinity Poker: Quick rules"]
