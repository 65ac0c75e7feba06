"""On a site, a playtester's answers are filed with the deals that they are about."""

import pytest

from engine.trinity import Rules
from playtests import feedback, unhosted
from sessions.versions import STANDARD, Version
from tests.widgets.support import Page
from widgets.core.visitor import Visitor
from widgets.games.local import LocalGame
from widgets.playtesting.questionnaire import Questionnaire, field_of

SHORT = Version("Short", Rules(rounds=1))
DAY = 24 * 3600


def arrive(log, version, *, plays):
    unhosted.prepare(log, "browser", (version,), feedback.USUAL_QUESTIONS, plays=plays)
    return Visitor(log, "browser", on_site=True)


def open_play_page(log, version):
    return Page(LocalGame(arrive(log, version, plays=True), "trinity"))


def play(log, version):
    """Carry on at the table that is shown, or else begin one."""
    page = open_play_page(log, version)
    if page.panel.panel is None:
        page.tap("Deal")
    return page.panel.panel.table


def answer(log, version):
    page = Page(Questionnaire(arrive(log, version, plays=False)))
    page.tap("You")
    page.tap("Save my answers", **{field_of(feedback.USUAL_QUESTIONS[0]): "4"})


def sent(log):
    """The rules of each playtest that would be sent, with its counts of deals and responses."""
    shared = unhosted.to_share(log)
    return [(each.session.version.name, each.deals, len(each.responses)) for each in shared]


RETURNS = pytest.mark.parametrize(
    ("version", "seconds"), [(SHORT, 60), (STANDARD, DAY)], ids=["rebuilt", "next day"]
)


@RETURNS
def test_a_returning_tester_plays_and_answers_in_a_new_playtest(log, clock, version, seconds):
    play(log, STANDARD)
    clock.wait(seconds)
    assert play(log, version).rules == version.rules
    answer(log, version)
    assert sent(log) == [("Standard", 1, 0), (version.name, 1, 1)]


@RETURNS
def test_answers_stay_with_the_last_deals_though_the_play_page_was_opened(
    log, clock, version, seconds
):
    play(log, STANDARD)
    clock.wait(seconds)
    open_play_page(log, version)
    answer(log, version)
    assert sent(log) == [("Standard", 1, 1)]
    play(log, version)
    assert sent(log) == [("Standard", 1, 1), (version.name, 1, 0)]


def test_a_table_outlasts_a_short_break_and_the_questionnaire(log, clock):
    table = play(log, STANDARD)
    clock.wait(3600)
    answer(log, STANDARD)
    assert play(log, STANDARD).id == table.id
    assert sent(log) == [("Standard", 1, 1)]
