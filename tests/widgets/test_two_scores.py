"""A night that alternates a version without chips and one with them keeps two scores apart."""

from collections import Counter

import pytest

from engine.trinity import Rules
from playtests.recorder.recording import Recording
from sessions.session import Session
from sessions.tables.table import Player, Table
from sessions.versions import Version, changes_in_words, what_sets_apart
from tests.sessions.support import finish
from tests.widgets.support import Page
from widgets.core.visitor import Visitor
from widgets.games.local import table_panel
from widgets.recorder.pad import Pad

NO_CHIPS = Rules(phases=("cards",), rounds=1)


def night_of(log, first, second, source="screen"):
    versions = {"version": Version("A", first), "other": Version("B", second)}
    session = Session.open(log, "playtest", "Night", source=source, **versions)
    return session, [session.add_player(name) for name in "XYZ"]


def played(log, first, second, deals):
    session, people = night_of(log, first, second)
    table = Table.open(session, first, [Player(person) for person in people])
    for seed in range(deals):
        table.start_deal(table.turn, seed=seed)
        finish(table)
    return table


@pytest.mark.parametrize("stack", [1, 20, 100])
@pytest.mark.parametrize("order", [1, -1], ids=["chips first", "chips second"])
def test_chips_sit_out_the_deals_without_betting(log, stack, order):
    table = played(log, *(Rules(rounds=1, stack=stack), NO_CHIPS)[::order], deals=6)
    held = dict.fromkeys(table.people, stack)
    for deal in table.deals:
        if not deal.rules.has_betting:
            assert deal.start.body["buy_ins"] == []
            continue
        assert deal.start.body["stacks"] == [held[player] or stack for player in deal.players]
        held = dict(zip(deal.players, deal.end.body["stacks"], strict=True))


def test_chips_are_not_carried_between_unequal_stacks(log):
    table = played(log, Rules(rounds=1, stack=20), Rules(rounds=1, stack=50), deals=4)
    assert [set(deal.start.body["stacks"]) for deal in table.deals] == [{20}, {50}, {50}, {20}]


def test_a_screen_counts_only_the_deals_won_without_chips(log):
    table = played(log, NO_CHIPS, Rules(rounds=1), deals=4)
    first, _, _, last = table.deals
    won = Counter(deal.players[seat] for deal in (first, last) for seat in deal.end.body["winners"])
    panel = table_panel(table, table.people[:1])
    Page(panel)
    assert [panel.deals_won(seat) for seat in range(3)] == [won[each] for each in last.players]


def test_the_recorder_counts_only_the_deals_won_without_chips(log):
    session, people = night_of(log, NO_CHIPS, Rules(rounds=1), source="table")
    recording = Recording.open(session, people)
    for winner in (people[0], people[1], people[1]):
        recording.start_deal()
        recording.end(winner)
    page = Page(Pad(Visitor(log), session, recording, lambda: None))
    assert (page.text.count("1 deal won"), page.text.count("0 deals won")) == (1, 2)


def test_a_version_without_chips_is_never_described_by_them():
    short = Rules(rounds=1, stack=20, ante=2)
    no_chips = "Each round: a card action, with no chips"
    assert what_sets_apart(NO_CHIPS, [NO_CHIPS, short]) == no_chips
    assert changes_in_words(NO_CHIPS, short) == no_chips
    assert "Starting chips: 20" in what_sets_apart(short, [NO_CHIPS, short])
