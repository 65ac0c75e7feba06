"""A corrected copy of a sheet offers to replace the earlier import."""

import pytest

from engine.trinity import Rules
from playtests.design import Design
from playtests.exporting.files import exported
from playtests.frames.reading import read_frames
from playtests.importing.merging import take_back
from playtests.importing.report import RefusedError
from sessions.store.log import Log
from sessions.versions import Version
from tests.playtests.importing_support import (
    DEALS,
    FORM,
    HEADER,
    NAMED,
    NO,
    YES,
    comments,
    counts,
    everything,
    record,
    take,
)

THREE = DEALS + "Mill,2026-05-02,3,7:00\n"
MOVES = "session,deal,action\nMill,1,swap\nMill,1,add\n"


def lengths(log):
    return sorted(read_frames(log).deals["seconds"])


def test_it_changes_and_removes_rows_keeps_what_other_files_gave_and_can_be_taken_back(log, theirs):
    take(log, THREE, MOVES)
    take(log, NAMED)
    take(theirs, exported(log, ".jsonl"))
    before, corrected = everything(log), DEALS.replace("5:00", "5:30")
    with pytest.raises(RefusedError, match=r"copy of import 1\?.*5:00, not 5:30.*lacks deal 3"):
        take(log, corrected)
    report = take(log, corrected, answers=YES)
    assert report.outcome() == "Updated 1 deal. Removed 1 deal. Already here: 1 deal."
    take(theirs, exported(log, ".jsonl"))
    for each in (log, theirs):
        assert lengths(each) == [330, 360]
        assert (len(read_frames(each).actions), counts(each, "responses")) == (2, [2])
        assert not take(each, corrected).changes_anything
    take_back(log)
    assert everything(log) == before


def test_a_shorter_copy_removes_nothing_unless_it_is_told_to(log):
    take(log, THREE)
    report = take(log, DEALS, answers=YES)
    assert (report.changes_anything, "If so, give --yes" in str(report)) == (False, True)
    take(log, DEALS, answers=dict.fromkeys(report.plan.questions, True))
    assert lengths(log) == [300, 360]


@pytest.mark.parametrize(("answers", "deals"), [(YES, 3), (NO, 4)])
def test_a_mended_date_in_a_sheet_that_grew_week_by_week(log, answers, deals):
    take(log, DEALS)
    take(log, DEALS + "Mill,2026-05-19,1,4:00\n")
    mended = DEALS + "Mill,2026-05-09,1,4:00\n"
    with pytest.raises(RefusedError, match=r"import 2\? It lacks deal 1 of Mill, 19 May"):
        take(log, mended)
    report = take(log, mended, answers=answers)
    assert counts(log, "deals") == [deals]
    assert ("Mill, 19 May 2026 is left empty" in str(report)) == (answers is YES)


def test_another_file_of_the_same_import_and_another_form_are_left_alone(log):
    take(log, DEALS, HEADER + "Barn,2026-05-03,1,9:00\n", NAMED)
    take(log, DEALS.replace("5:00", "5:30"), answers=YES)
    assert lengths(log) == [330, 360, 540]
    assert not take(log, "session,name,What was confusing?\nMill,Vesper,The lock\n").plan.questions
    assert len(comments(log)) == 3


def test_a_test_response_is_removed(log):
    take(log, NAMED + "Mill,,1,Just trying the form\n")
    take(log, NAMED + "Mill,Wren,5,\n", answers=YES)
    assert (counts(log, "responses"), len(comments(log))) == ([3], 2)


def test_no_sheet_overrules_a_recording_or_itself(log):
    record(log)
    for sheet in (DEALS.replace("5:00", "5:30"), HEADER + "Barn,,1,5:00\nBarn,,1,6:00\n"):
        with pytest.raises(RefusedError, match="1 conflict"):
            take(log, sheet, answers=YES)


def test_the_version_may_change_from_deal_to_deal(log):
    Design(log).save(Version("Short", Rules(rounds=2)))
    sheet = "session,deal,duration,version\nMill,1,5:00,Standard\nMill,2,3:00,short\nMill,3,6:00,\n"
    take(log, sheet, MOVES.replace(",1,", ",2,"))
    deals = read_frames(log).deals.sort_values("number")
    assert deals["version"].tolist() == ["Standard", "Short", "Standard"]
    assert "Short" in Design(log).played()
    take(log, sheet.replace("6:00,", "6:00,Short"), answers=YES)
    assert read_frames(log).deals["version"].value_counts().to_dict() == {"Short": 2, "Standard": 1}
    with pytest.raises(RefusedError, match="is played under Standard, not Short"):
        take(log, FORM.replace("name", "version") + "Mill,Short,4,\n")


def test_strangers_archives_are_never_suspected_of_being_one(log, clock):
    archives = []
    for name in ("Online ABCDE", "Online ABCDF", "Online ABCDE"):
        with Log.scratch(clock) as stranger:
            record(stranger, name=name)
            archives.append(exported(stranger, ".jsonl"))
    assert not take(log, *archives).plan.questions
    assert counts(log, "sessions", "deals") == [3, 6]
