import pytest

from playtests.frames.reading import read_frames
from playtests.recorder.recording import Recording
from sessions.session import Session
from tests.widgets.support import Page
from widgets.core.visitor import Visitor
from widgets.recorder.pad import Pad


@pytest.fixture
def pad(log, clock):
    """One deal that ended in a fold after a minute."""
    session = Session.open(log, "playtest", "Night", source="table")
    recording = Recording.open(session, [session.add_player(name) for name in ("East", "West")])
    recording.start_deal()
    clock.wait(60)
    recording.act(recording.players[0], "fold")
    return Page(Pad(Visitor(log), session, recording, lambda: None))


@pytest.mark.parametrize("spoil", ["correct", "undo"])
def test_an_earlier_deal_that_lost_its_end_can_be_finished(pad, log, clock, spoil):
    recording = pad.panel.recording
    fold, (_, west) = recording.head, recording.players
    recording.stamp("confused")
    recording.start_deal()
    clock.wait(9000)
    recording.correct(fold, action="check") if spoil == "correct" else recording.undo(fold)
    pad.tap("Corrections")
    pad.change(deal=str(recording.deals[0].number))
    pad.tap("Finish the deal", **{f"won {west}": "on"})
    frames = read_frames(log)
    assert frames.deals["finished"].tolist() == [True, False]
    assert frames.seats["won"][:2].tolist() == [0, 1]
    assert frames.deals["seconds"][0] <= 60


def test_corrections_open_on_the_latest_deal_whichever_was_last_chosen(pad):
    recording = pad.panel.recording
    pad.tap("Corrections")
    pad.change(deal=str(recording.deal.number))
    pad.tap("Next deal")
    pad.tap("End the deal")
    pad.tap("Corrections")
    pad.tap("Save the result", length="7:30")
    assert [deal.seconds for deal in recording.deals] == [60, 450]


def test_an_abandoned_deal_can_be_finished(pad, log):
    pad.tap("Next deal")
    pad.tap("Abandon")
    pad.tap("Corrections")
    pad.tap("Finish the deal")
    assert read_frames(log).deals["finished"].all()


def test_undo_takes_back_what_the_line_beside_it_says(pad):
    pad.tap("East")
    assert pad.soup.select_one(".bl-last p").text.strip() == "Deal 1’s result was saved."
    assert pad.tap("Undo") == "Undone. It read: Deal 1’s result was saved."
    assert pad.soup.select_one(".bl-last p").text.strip().startswith("East: fold.")


def test_an_erased_name_leaves_an_open_recorder(pad, log):
    log.personal.erase(pad.panel.session.id, pad.panel.recording.players[0])
    assert "East" not in pad.text


def test_undo_takes_back_a_correction_or_a_strike_and_not_the_tap_before(pad):
    recording = pad.panel.recording
    fold = recording.head
    recording.correct(fold, action="check")
    assert "Corrected “East: fold.” to “East: check.”" in pad.text
    recording.strike_out(fold)
    assert "Struck out “East: check.”" in pad.text
    pad.tap("Undo")
    pad.tap("Undo")
    assert [tap.body["action"] for tap in recording.deal.taps] == ["fold"]
    assert Recording(recording.log, recording.id).deal.finished
