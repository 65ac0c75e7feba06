"""An erased player's name goes from what others wrote, and does not come back."""

import pytest

from playtests import feedback
from playtests.exporting.files import exported
from playtests.frames import cache
from playtests.frames.reading import read_frames
from playtests.recorder.recording import Recording
from sessions.session import playtests_in
from sessions.store import backups
from sessions.store.masking import masked
from tests.playtests.importing_support import NAMED, comments, record, take
from tests.sessions.support import stored_bytes

NOTED = "session,date,deal,duration,notes\nMill,2026-05-02,7,5:00,QUILLON sulked\n"


def notes(log):
    frames = read_frames(log)
    return sorted([*frames.deals["notes"].dropna(), *frames.stamps["note"].dropna()])


@pytest.mark.parametrize("suffix", [".jsonl", ".zip"])
def test_the_name_is_masked_in_every_file_and_in_later_imports(log, theirs, suffix, monkeypatch):
    monkeypatch.setattr(cache, "_WORTH_SAVING", 0)
    record(theirs)
    recording = Recording(theirs, theirs.streams("recording")[0].id)
    recording.stamp("confused")
    recording.correct(recording.head, note="Quillon’s lock")
    recording.judge(recording.deal, note="Vesper beat Quillon")
    take(theirs, NOTED, NAMED)
    take(log, old := exported(theirs, suffix))
    for each in (log, theirs):
        assert len(notes(each)) == 3  # and now they are cached
        assert backups.take(each.database)
        [session] = playtests_in(each)
        feedback.erase_player(session, session.player_called("Quillon"))
        assert not take(each, old, NOTED, NAMED).changes_anything
        assert notes(each) == ["Vesper beat [name]", "[name] sulked", "[name]’s lock"]
        assert comments(each) == ["[name] took ages"]
        take(each, NOTED.replace(",7,", ",8,"))
        assert b"uillon" not in stored_bytes(each).lower()
    recording.refresh()
    assert recording.deal.note == "Vesper beat [name]"


def test_a_copy_that_has_not_erased_them_takes_the_masked_archive(log, theirs):
    take(theirs, NOTED, NAMED)
    take(log, exported(theirs, ".jsonl"))
    [session] = playtests_in(theirs)
    feedback.erase_player(session, session.player_called("Quillon"))
    assert not take(log, exported(theirs, ".jsonl")).changes_anything


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann-Marie and Anne", "[name] and Anne"),
        ("太郎が遅い", "[name]が遅い"),
        ("[name] [name], player 12", "[name] [name], player 12"),
    ],
)
def test_masking(text, expected):
    assert masked(text, {"ann", "marie", "太郎", "name", "player", "12"}.__contains__) == expected
