from random import Random

import pytest

from engine import trinity
from playtests.frames.reading import read_frames
from playtests.recorder.follower import Follower
from playtests.recorder.recording import Recording
from sessions.session import Session
from tests.engine.support import random_states


def new_recording(log, players=3):
    session = Session.open(log, "playtest", "Night", source="table")
    recording = Recording.open(session, [session.add_player(f"P{n}") for n in range(players)])
    recording.start_deal()
    return recording


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"recover_other": "give", "rotate_lead": True, "max_raises": 1},
        {"recover_other": "steal", "allow_lock": False, "allow_pass": True, "rounds": 4},
    ],
)
def test_the_follower_agrees_with_the_engine_without_seeing_a_card(options):
    rules = trinity.Rules(stack=10_000, **options)
    for seed in range(60):
        players = 2 + seed % 9
        follower = Follower(rules, players)
        states = list(random_states(trinity.start(players, rules, seed=seed), Random(seed)))
        for state, step in zip(states, states[-1].history, strict=False):
            assert (follower.to_move, follower.round) == (state.to_move, state.round)
            assert follower.legal(step.seat) == state.legal_moves().kinds
            assert follower.warning(step.seat, step.kind, step.target, step.cards) is None
            follower.apply(step.seat, step.kind, step.target, step.cards)
        assert follower.phase == "showdown"
        assert follower.bets == [len(pile) for pile in states[-1].piles.bets]


def test_broken_rules_are_recorded_with_a_warning(log):
    recording = new_recording(log)
    one, two, three = recording.players
    for player, cards in ((one, 5), (three, 2), (two, 1)):
        recording.act(player, "open", cards=cards)
    recording.act(two, "remove", one)
    recording.act(two, "bet")
    assert read_frames(log).actions["warning"].tolist()[1::2] == [
        "That was out of turn.",
        "That pile is locked.",
    ]
    assert (recording.deal.follower.phase, recording.deal.follower.to_move) == ("betting", 2)


def test_undo_and_correction_are_events_and_pauses_stay_out(log, clock):
    recording = new_recording(log, 2)
    one, two = recording.players
    clock.wait(10)
    recording.act(one, "open", cards=2)
    clock.wait(3)
    recording.undo(recording.last_undoable[0])
    recording.act(one, "open", cards=3)
    mistaken = recording.head
    recording.pause(True)
    clock.wait(5000)
    recording.pause(False)
    clock.wait(7)
    recording.act(two, "fold")
    recording.correct(mistaken, cards=4)
    frames = read_frames(log)
    assert frames.actions["seconds"].tolist() == [13, 7]
    assert frames.actions["cards"][0] == 4
    assert frames.deals[["seconds", "ended_by", "source"]].iloc[0].tolist() == [
        20,
        "folds",
        "table",
    ]
    assert frames.seats["won"].tolist() == [1, 0]
    assert {"undone", "corrected"} <= {event.kind for event in log.read(recording.id)}
    assert recording.next_order == [two, one]


def test_timing_only_and_deals_left_open(log, clock):
    recording = new_recording(log)
    recording.abandon()
    recording.start_deal(timing_only=True)
    for seconds in (30, 100, 80):
        clock.wait(seconds)
        recording.advance()
    recording.stamp("confused")
    clock.wait(60)
    recording.end()
    recording.start_deal()
    clock.wait(86_400)
    recording.end()
    recording.start_deal()
    frames = read_frames(log)
    assert frames.deals["finished"].tolist() == [False, True, True, False]
    assert frames.deals["seconds"].dropna().tolist() == [270]
    assert frames.rounds["seconds"].tolist() == [30, 100, 80, 60]
    assert frames.stamps[["stamp", "round"]].iloc[0].tolist() == ["confused", 3]
    recording.judge(recording.deals[2], seconds=400)
    assert read_frames(log).deals["seconds"][2] == 400
