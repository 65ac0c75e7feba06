"""Evenings on which the debrief could easily say something false."""

import pytest

from engine import trinity
from playtests import feedback, lab, measures
from playtests.frames.reading import read_frames
from playtests.measures.debrief.findings import Debrief
from playtests.measures.shape import Shape
from playtests.measures.wording import answer
from playtests.recorder.lengths import seconds_in
from playtests.recorder.recording import Recording
from sessions.session import Session
from sessions.versions import STANDARD, Version
from tests.playtests.alternating_nights import alternating, take_night
from tests.playtests.importing_support import take

FLUSH = "Does a flush beat a straight?"
TWO_ROUNDS = Version("Short", trinity.Rules(rounds=2))


def peek(cost):
    action = trinity.Action("peek", looks="their bet", cost=cost)
    return trinity.Rules(actions=[*trinity.ACTIONS, action])


def recording_of(log, version=STANDARD):
    session = Session.open(log, "playtest", "Night", source="table", version=version)
    return Recording.open(session, [session.add_player(name) for name in ("Ada", "Bo", "Cy")])


def opened(recording):
    recording.start_deal()
    for player in recording.deal.players:
        recording.act(player, "open", cards=2)
    return recording.deal.players


def timed_night(log, clock, version, seconds, deals=4):
    recording = recording_of(log, version)
    for _ in range(deals):
        recording.start_deal(timing_only=True)
        clock.wait(seconds)
        recording.end()
    return Session(log, recording.session)


def found_in(log):
    return {each.check.key: each for each in Debrief(read_frames(log)).findings}


def test_a_deal_that_is_ended_with_players_in_was_shown_down(log):
    recording = recording_of(log)
    for number in range(9):
        first, *others = opened(recording)
        if number < 4:
            for player in others:
                recording.act(player, "fold")
        else:
            recording.end(first)
    row = measures.ended_by_folds(read_frames(log)).iloc[0]
    assert (row["estimate"], row["n"]) == (pytest.approx(4 / 9), 9)
    assert "folds" not in found_in(log)


def test_only_the_winners_of_folds_are_no_sample_of_winners(log):
    recording = recording_of(log)
    for number in range(12):
        _, *others = opened(recording)
        if number % 2:
            recording.end()
        else:
            for player in others:
                recording.act(player, "fold")
    assert measures.seat_advantage(read_frames(log)).empty
    assert not found_in(log)


def test_a_sheet_that_notes_only_locks_gives_no_lock_rate(log):
    deals = "session,deal,players,winner\n" + "".join(f"A,{n},4,1\n" for n in range(1, 7))
    locks = "session,deal,seat,action,cards\n" + "".join(f"A,{n},1,open,5\n" for n in range(1, 7))
    take(log, deals, locks)
    assert measures.lock_rate(read_frames(log)).empty


@pytest.mark.parametrize("when", ["before the winner", "after the winner", "not following"])
def test_a_stamp_at_the_showdown_blames_no_move_and_has_its_note_as_evidence(log, clock, when):
    recording = recording_of(log)
    for _ in range(3):
        first, *_ = opened(recording)
        recording.act(first, "add", cards=1)
        while when != "not following" and recording.deal.follower.phase != "showdown":
            recording.advance()
        clock.wait(20)
        if when == "after the winner":
            recording.end(first)
        recording.stamp("rules question")
        recording.correct(recording.head, note=FLUSH)
        clock.wait(10)
        if when != "after the winner":
            recording.end(first)
    frames, found = read_frames(log), found_in(log)["stuck at the showdown"]
    assert found.text.endswith(f"3 times, all at the showdown. The recorder noted: “{FLUSH}”")
    assert "add" not in found.text + found.next
    assert found.comments(frames)["text"].tolist() == [FLUSH] * 3
    assert len(found.deals(frames)) == 3


@pytest.mark.parametrize(
    ("wait", "note", "key"),
    [
        (5, "", "stuck after add"),
        (5, "How many can I add?", "stuck after add"),
        (5, FLUSH, "stuck during the card actions"),
        (120, "", "stuck during the card actions"),
    ],
)
def test_a_move_is_blamed_only_for_stamps_that_can_be_about_it(log, clock, wait, note, key):
    recording = recording_of(log)
    for player in opened(recording)[:2] * 2:
        recording.act(player, "add", cards=1)
        clock.wait(wait)
        recording.stamp("confused")
        recording.correct(recording.head, note=note)
    assert list(found_in(log)) == [key]


def test_deal_ratings_own_questions_and_the_lock_are_checked(log, clock):
    session = timed_night(log, clock, STANDARD, 400)
    own = feedback.new_question("rating", "The new chips were handy.")
    for player in session.names():
        feedback.respond(session, player, [(own, 1), (feedback.USUAL_QUESTIONS[6], "lock")])
    for deal in read_frames(log).deals["deal"]:
        feedback.rate_deal(log, session.id, "", deal, 1)
    debrief = Debrief(read_frames(log))
    assert [each.text for each in debrief.findings] == [
        "Deals were found dull: all 4 ratings of single deals were 1 or 2 out of 5.",
        "All 3 players named lock the least useful action.",
        "All 3 players gave “The new chips were handy” 1 or 2 out of 5.",
    ]
    [checked] = debrief.checked
    assert checked.all_clear == "Nothing stood out in the length of a deal."
    assert "the last seat’s wins" in checked.unchecked


def test_a_version_is_its_rules_whatever_it_is_called(log, clock):
    timed_night(log, clock, Version("First try", trinity.Rules(rounds=2)), 300)
    timed_night(log, clock, TWO_ROUNDS, 320)
    timed_night(log, clock, STANDARD, 526)
    for cost in (0, 5):
        timed_night(log, clock, Version("Peek", peek(cost)), 400 + cost)
    frames = read_frames(log)
    lengths = {"First try": 310, "Standard": 526, "Peek (peek is free)": 400}
    lengths["Peek (peek costs 5)"] = 405
    claims = measures.authors_claims(frames).query("unit == 'time'")
    for table in (measures.deal_length(frames), claims):
        assert dict(zip(table["version"], table["estimate"], strict=True)) == lengths
    assert len(frames.where(version="Short").deals) == 8
    assert measures.deal_length(frames.pooled())["n"].tolist() == [20]


def test_bots_tell_two_prices_of_one_action_apart(here):
    frames = lab.simulate(4, players=2, rules=[peek(0), peek(5)], bots=["hold"], executor=here)
    assert frames.versions == ["with peek (peek is free)", "with peek (peek costs 5)"]
    assert measures.lock_rate(frames)["deals"].tolist() == [4, 4]


def test_advice_that_was_tried_says_what_happened_and_comes_last(log, clock):
    session = timed_night(log, clock, STANDARD, 900, deals=8)
    for player in session.names():
        feedback.respond(session, player, [(feedback.USUAL_QUESTIONS[2], 1)])
    assert list(found_in(log)) == ["length", "control"]
    assert found_in(log)["length"].next.startswith("Try a round fewer.")
    timed_night(log, clock, TWO_ROUNDS, 339, deals=6)
    frames = read_frames(log)
    for debrief in (Debrief(frames), Debrief(frames.where(session=session.id), frames)):
        control, length = debrief.findings
        assert (control.check.key, length.variant) == ("control", None)
        assert length.next.startswith(
            "The change that would test this has been played as “Short”. There, the mean of 6 "
            "deals was 5:39; here, the mean of 8 deals was 15:00. It is no longer amiss there."
        )


def test_no_advice_is_to_make_a_change_that_is_already_made(log, clock):
    timed_night(log, clock, Version("One", trinity.Rules(rounds=1)), 600)
    assert "fewer" not in found_in(log)["length"].next


@pytest.mark.parametrize(
    ("typed", "says"),
    [("7.30", "could be 7:30 or 7:18"), ("0", "takes some time"), ("soon", "not a length")],
)
def test_a_true_length_that_cannot_be_read_is_refused(typed, says):
    with pytest.raises(ValueError, match=says):
        seconds_in(typed)


def test_a_true_length_is_read_as_people_type_it():
    typed = ("7:30", "7,5", "7 min 30", "7m30s", "450 s", "1:30:00", "1h30", "7", "7.75")
    assert [seconds_in(each) for each in typed] == [450] * 5 + [5400] * 2 + [420, 465]


def test_one_deal_against_one_is_never_a_sure_difference(log):
    take(log, "session,deal,players,duration\nNight,1,4,59:00\nNight,2,4,0:30\n")
    told = answer(Shape(measures.time_by_practice(read_frames(log))))
    assert told.kind == "unsure"
    assert "only one or two observations" in told.text


def test_answers_about_a_night_of_two_versions_are_not_checked_for_deals(log):
    take_night(log, "Night", alternating(4), [400] * 4)
    take(log, "session,name,I enjoyed the game.\nNight,Ada,4\nNight,Bo,5\nNight,Cy,4\n")
    checked = {each.version: each for each in Debrief(read_frames(log)).checked}
    assert checked["Several versions"].unchecked == ""
