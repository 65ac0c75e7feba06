import pytest

import playtests
from engine import IllegalMoveError, liars, trinity
from sessions.store.log import StaleError
from sessions.tables.autopilot import Autopilot
from sessions.tables.table import Table
from tests.sessions.support import finish, move, new_table


def test_two_taps_or_a_stale_screen_make_one_move(log):
    table = new_table(log)
    second_tab, turn, player = Table(log, table.id), table.turn, table.to_move
    opening = str(table.deal.state.legal_moves()[0])
    table.play(player, opening, turn)
    for screen in (table, second_tab):
        with pytest.raises(StaleError):
            screen.play(player, opening, turn)
    assert len(Table(log, table.id).deal.moves) == 1


def test_only_legal_moves_by_the_right_player_reach_the_log(log):
    table = new_table(log)
    head = table.head
    with pytest.raises(IllegalMoveError, match="not your turn"):
        table.play(table.people[1], "fold", table.turn)
    with pytest.raises(IllegalMoveError):
        move(table, "fold")
    assert log.head(table.id) == head


@pytest.mark.parametrize("rules", [liars.Rules(), trinity.Rules(rotate_lead=True)])
def test_a_replay_gives_the_same_states(log, rules):
    table = new_table(log, rules, people=3)
    finish(table)
    assert Table(log, table.id).deal.states() == table.deal.states()
    assert table.deal.state.outcome.winners == tuple(table.deal.end.body["winners"])


def test_the_dealer_moves_stacks_carry_over_and_buy_ins_are_logged(log):
    table = new_table(log, trinity.Rules(stack=2, ante=2), people=3)
    finish(table)
    first = table.deal
    table.start_deal(table.turn)
    stacks = dict(zip(first.players, first.state.outcome.stacks, strict=True))
    assert table.deal.players == [*first.players[1:], first.players[0]]
    assert table.deal.start.body["stacks"] == [stacks[p] or 2 for p in table.deal.players]
    assert table.deal.start.body["buy_ins"] == [p for p in first.players if not stacks[p]] != []


def test_frames_hold_each_move_with_its_timing(log, clock):
    table = new_table(log, trinity.Rules(rounds=1), people=2)
    for seconds, pick in [(10, 0), (20, 0), (7, "remove 1"), (3, "remove 0"), (4, "bet 2")]:
        clock.wait(seconds)
        move(table, pick or table.deal.state.legal_moves()[0])
    table.pause(True)
    clock.wait(500)
    table.pause(False)
    clock.wait(6)
    move(table, "fold")
    actions, deals = playtests.actions(log.folder), playtests.deals(log.folder)
    assert actions["seconds"].tolist() == [10, 20, 7, 3, 4, 6]
    assert (actions["ended"] - actions["began"]).dt.total_seconds().iloc[-1] == 506
    attack = actions.iloc[2]
    assert (attack["action"], attack["seat"], attack["round"], attack["target"]) == (
        "remove",
        1,
        1,
        2,
    )
    assert (attack["player"], attack["target_player"]) == tuple(table.people)
    assert attack["legal"] == "swap add remove"
    assert deals[["seconds", "ended_by", "source"]].to_numpy().tolist() == [[50, "folds", "screen"]]
    assert playtests.sessions(log.folder)["name"].tolist() == ["Test night"]


def test_bots_turns_and_unfinished_deals_are_not_timed(log, clock):
    table = new_table(log, people=1, bots=2)
    finish(table, clock, seconds=5)
    own_moves = sum(event.body["by"] == "person" for event in table.deal.moves)
    table.start_deal(table.turn)
    deals = playtests.deals(log.folder)
    assert deals["seconds"].iloc[0] == 5 * own_moves
    assert deals["finished"].tolist() == [True, False]
    assert deals["seconds"].isna().iloc[1]


def test_a_player_who_walks_away_leaves_the_length_unknown(log, clock):
    table = new_table(log)
    clock.wait(86_400)
    finish(table, clock)
    assert playtests.deals(log.folder)["seconds"].isna().all()


def test_frames_follow_the_log_and_do_not_need_the_cache(log, clock):
    table = new_table(log)
    assert playtests.actions(log.folder).empty
    finish(table, clock)
    cached = playtests.actions(log.folder)
    (log.folder / "frames-people.npz").write_bytes(b"damaged" * 100)
    assert len(cached) == len(table.deal.moves)
    assert playtests.actions(log.folder).equals(cached)


def test_a_time_out_is_not_logged_as_the_players_choice(log, clock):
    table = new_table(log)
    table.set_timer(30)
    pilots = Autopilot(table), Autopilot(Table(log, table.id))
    clock.wait(29)
    assert pilots[0].due() is None
    clock.wait(1)
    for save in [pilot.due()() for pilot in pilots]:
        save()
    assert [(e.body["by"], e.body["player"]) for e in table.deal.moves] == [
        ("timeout", table.people[0])
    ]


def test_time_with_nobody_watching_costs_nobody_their_turn(log, clock):
    table = new_table(log)
    table.set_timer(30)
    clock.wait(3600)
    assert Autopilot(table).due() is None
