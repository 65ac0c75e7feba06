"""However frames are come by, they hold the same rows and give the same results."""

import pickle
from dataclasses import fields, replace

import pandas as pd
import pytest

from playtests import feedback, measures
from playtests.frames import cache
from playtests.frames.reading import read_frames
from playtests.measures.debrief import counts
from playtests.measures.summary import summarise
from playtests.simulation.example import add_example
from sessions.session import Session
from sessions.store.database import DamagedError
from sessions.store.log import Log
from tests.sessions.support import finish, new_table

TABLES = ["sessions", "players", "deals", "seats", "actions", "rounds", "stamps", "answers"]


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    with Log(tmp_path_factory.mktemp("example")) as log:
        add_example(log)
        yield log


def debrief(frames):
    found = measures.findings(frames).to_dict("records")
    return counts.of_play(frames), counts.of_ratings(frames), found


def assert_same(first, second):
    assert debrief(first) == debrief(second)
    assert summarise(first) == summarise(second)
    for table in TABLES:
        pd.testing.assert_frame_equal(getattr(first, table), getattr(second, table))


def rated_night(log, ratings, source="screen"):
    night = Session.open(log, "playtest", "Night", source=source)
    for number, rating in enumerate(ratings):
        player = night.add_player(f"Player {number}")
        feedback.respond(night, player, [(feedback.USUAL_QUESTIONS[0], rating)])
        feedback.rate_deal(log, night.id, player, "table-1", rating)
    return night


@pytest.mark.parametrize("filters", [{}, {"version": "Stealing"}, {"players": 3}])
def test_cached_rebuilt_and_pickled_frames_are_the_same(example, filters):
    frames = read_frames(example, "example").where(**filters)
    assert frames.answers["deal"].notna().any()
    assert_same(frames, read_frames(example, "example").where(**filters))
    assert_same(frames, pickle.loads(pickle.dumps(frames)))
    assert [each.name for each in fields(frames)] == TABLES
    assert_same(frames, type(frames)(*(getattr(frames, table) for table in TABLES)))


def test_results_follow_a_replaced_frame(example):
    frames = read_frames(example, "example")
    actions = frames.actions[frames.actions["action"] != "swap"]
    edited = replace(frames, actions=actions, answers=frames.answers[:0])
    [moves] = (each for each in counts.of_play(edited) if each.title == "Card actions")
    assert (moves.counts["swap"], moves.counts["add"]) == (0, summarise(frames)["actions"]["add"])
    assert (counts.of_ratings(edited), summarise(edited)["responses"]) == ([], 0)


def test_results_follow_answers_that_are_edited_in_place(log):
    rated_night(log, [1, 2])
    frames = read_frames(log)
    assert measures.ratings(frames)["rated 5"].tolist() == [0, 0]
    frames.answers["rating"] = 5.0
    assert measures.ratings(frames)["rated 5"].tolist() == [2, 2]


def test_records_are_read_once_in_order_and_only_for_these_playtests(log):
    rated_night(log, [3, 3], "example")
    rated_night(log, [5, 1, 2.5, 1.49, 5])
    frames = read_frames(log)
    given = [list(each.counts.values()) for each in counts.of_ratings(frames)]
    assert given == [[2, 0, 1, 0, 2]] * 2
    assert measures.ratings(frames).filter(like="rated").to_numpy().tolist() == given
    assert frames.answers["rating"].tolist() == [5, 1, 2.5, 1.49, 5] * 2
    assert frames.answers.index.tolist() == [*range(10)]
    assert frames.players["name"].tolist() == [f"Player {number}" for number in range(5)]


@pytest.mark.parametrize("key", ["profile", feedback.RESPONSE, "rating/table-1"])
@pytest.mark.parametrize("body", ["''", "'[]'", "body || body", "substr(body, 2)"])
def test_a_garbled_record_is_named(log, key, body):
    rated_night(log, [4])
    log.database.run(f"UPDATE personal SET body = {body} WHERE key = ?", key)
    with pytest.raises(DamagedError, match="names or answers are garbled"):
        read_frames(log)


def test_a_table_that_goes_on_is_replayed_and_keeps_its_place(log, clock, monkeypatch):
    monkeypatch.setattr(cache, "_WORTH_SAVING", 1)
    tables = [new_table(log), new_table(log, people=3)]
    for table in tables:
        finish(table, clock)
    read_frames(log)
    tables[0].start_deal(tables[0].turn)
    finish(tables[0], clock)
    partly_cached = read_frames(log)
    cache.discard(log.folder)
    assert partly_cached.deals["players"].tolist() == [2, 2, 3]
    assert_same(partly_cached, read_frames(log))


@pytest.mark.parametrize("meanwhile", [False, True])
def test_erasure_reaches_the_cache_even_while_it_is_written(log, clock, monkeypatch, meanwhile):
    monkeypatch.setattr(cache, "_WORTH_SAVING", 1)
    gone, kept = new_table(log), new_table(log)
    for table in (gone, kept):
        finish(table, clock)
    (log.folder / "facts-cache.sqlite").write_text(gone.id)
    save = cache._save

    def erase_then_save(*arguments):
        monkeypatch.setattr(cache, "_save", save)
        cache.erase_playtests(log, gone.session)
        save(*arguments)

    if meanwhile:
        monkeypatch.setattr(cache, "_save", erase_then_save)
    read_frames(log)
    if not meanwhile:
        assert gone.id.encode() in cache.path_of(log, "screen").read_bytes()
        cache.erase_playtests(log, gone.session)
        assert kept.id.encode() in cache.path_of(log, "screen").read_bytes()
    left = b"".join(path.read_bytes() for path in log.folder.glob("f*"))
    assert not any(each.encode() in left for each in (gone.id, gone.session, *gone.people))
    assert set(read_frames(log).deals["session"]) == {kept.session}
