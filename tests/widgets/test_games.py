from random import Random

import pytest

from engine import liars, trinity
from engine.liars.claims import all_claims
from sessions.store.log import StaleError
from sessions.tables.table import Table
from tests.engine.support import NOVEL
from tests.sessions.support import move, new_table
from tests.widgets.support import Page, may_see
from widgets.core.visitor import Visitor
from widgets.games.claim_builder import ClaimBuilder
from widgets.games.local import LocalGame, table_panel


@pytest.mark.parametrize(
    "rules", [liars.Rules(points=2), trinity.Rules(recover_other="give"), NOVEL]
)
@pytest.mark.parametrize("people", [2, 5])
@pytest.mark.slow
def test_random_taps_finish_a_game_and_never_draw_a_hidden_card(log, rules, people):
    table, rng = new_table(log, rules, people), Random(people)
    page = Page(table_panel(table, table.people))
    for _ in range(2000):
        state, holder = table.deal.state, page.panel.holder
        assert holder in (None, table.to_move)
        assert page.cards <= may_see(state, state.to_move if holder else None)
        if state.outcome:
            break
        keys = [button["data-do"] for button in page.soup.select("button[data-do]")]
        page.screen.press(rng.choice([key for key in keys if not key.startswith("toggle_")]))
    assert table.deal.end


def test_a_cover_stands_between_people(log):
    table = new_table(log)
    page = Page(table_panel(table, table.people))
    assert not page.cards
    page.tap("I’m Player 1")
    first, second = table.deal.state.piles.hands[0][3:1:-1]
    page.tap(first.name)
    page.tap(second.name)
    page.tap("Put down 2 cards")
    assert table.deal.state.piles.bets[0] == (first, second)
    assert "Pass the device to Player 2" in page.text
    assert not page.cards


def test_a_disabled_move_says_why_and_a_forged_one_does_nothing(log):
    table = new_table(log)
    move(table, table.deal.state.legal_moves()[0])
    move(table, table.deal.state.legal_moves()[-1])
    page = Page(table_panel(table, table.people[:1]))
    assert page.why_not("Swap") == "Tap a card in your hand first."
    page.tap("Remove…")
    assert "locked" in page.why_not("Player 2")
    for forged in (f"play:{table.turn}:remove 1", f"uncover:{table.people[1]}", "__class__"):
        with pytest.raises(StaleError):
            page.screen.press(forged)


def test_the_browser_cannot_write_the_widgets_state(log):
    page = Page(LocalGame(Visitor(log), "liars"))
    page.screen.set_state({"html": "forged"})
    assert "forged" not in page.screen.html


def claiming(log, over):
    table = new_table(log, liars.Rules())
    for text in (f"claim {over}", "accept", "discard"):
        move(table, text)
    return table, Page(table_panel(table, [table.to_move]))


def test_a_plain_claim_takes_two_taps(log):
    table, page = claiming(log, "a pair of 9s")
    assert page.why_not("High card")
    page.tap("Pair")
    assert page.why_not("a pair of 8s")
    page.tap("a pair of jacks")
    assert str(table.deal.state.claim) == "a pair of jacks"


def test_kickers_on_request(log):
    table, page = claiming(log, "a pair of 9s")
    for label in ("Pair", "Add kickers", "a pair of jacks", "a pair of jacks with a 7", "Claim"):
        page.tap(label)
    assert str(table.deal.state.claim) == "a pair of jacks with a 7"


def test_the_builder_reaches_exactly_the_legal_raises():
    state = liars.start(2, opener=0).apply("claim two pair, kings and 3s with an 8")
    view = state.apply("accept").apply("discard").view(1)
    builder, reached, waiting = ClaimBuilder(view, print), set(), [None]
    while waiting:
        builder.draft = waiting.pop()
        if builder.draft and not builder.why_not(builder.draft):
            reached.add(builder.draft)
        waiting += [option.claim for option in builder.options() if not option.why_not]
    assert reached == {claim for claim in all_claims(2) if claim > state.claim}


def test_a_reload_returns_to_the_table_and_names_stay_text(log):
    page = Page(LocalGame(Visitor(log, "phone"), "trinity"))
    page.tap("Deal", name0="<img src=x> & co")
    again = Page(LocalGame(Visitor(log, "phone"), "trinity"))
    assert again.cards == page.cards != set()
    assert "<img src=x> & co" in again.text
    assert not again.soup.select("img")
    assert "Who is playing?" in Page(LocalGame(Visitor(log, "other phone"), "trinity")).text


def test_a_refused_setup_leaves_nothing_behind(log):
    page = Page(LocalGame(Visitor(log), "trinity"))
    page.tap("More people")
    with pytest.raises(ValueError, match="the same name"):
        page.tap("Deal", name0="Sam", name1=" sam")
    assert log.streams() == []


def test_bots_move_by_themselves(log, clock):
    page = Page(LocalGame(Visitor(log), "trinity"), log)
    page.tap("Fewer people")
    page.tap("Deal")
    for _ in range(100):
        clock.wait(1)
        page.screen.poll()
    assert Table(log, log.streams("trinity")[0].id).deal.end
    assert page.buttons("Next deal")
