from playtests.frames.reading import read_frames
from playtests.recorder.recording import Recording
from sessions.session import Session


def new_recording(log, players=3):
    session = Session.open(log, "playtest", "Night", source="table")
    recording = Recording.open(session, [session.add_player(f"P{n}") for n in range(players)])
    recording.start_deal()
    return recording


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


def test_moves_are_counted_only_in_deals_that_were_tapped_in_full(log):
    recording = new_recording(log, 2)
    for is_betting_tapped in (True, False):
        one, two = recording.deal.players
        recording.act(one, "open", cards=2)
        recording.act(two, "open", cards=2)
        for _ in range(3):
            recording.act(one, "swap")
            recording.act(two, "swap")
            for player in (one, two) if is_betting_tapped else ():
                recording.act(player, "check")
        recording.end()
        recording.start_deal()
    recording.end()
    recording.start_deal(timing_only=True)
    recording.end()
    assert read_frames(log).deals["moves"].fillna(-1).tolist() == [14, -1, -1, -1]
