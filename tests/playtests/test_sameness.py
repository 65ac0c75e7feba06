"""Nothing doubles, nothing erased comes back, and an import can be taken back."""

import io
import zipfile
from datetime import date

import pytest

from engine.trinity import Rules
from playtests import feedback, measures, unhosted
from playtests.design import Design
from playtests.erasing import delete_playtest
from playtests.exporting.files import exported
from playtests.frames.reading import read_frames
from playtests.importing import steps
from playtests.importing.merging import merge_players, merge_playtests, take_back
from playtests.importing.options import Options
from playtests.importing.report import RefusedError
from playtests.recorder.recording import Recording
from sessions.rooms.members import add_member
from sessions.rooms.room import Room
from sessions.rooms.seating import Seating
from sessions.session import Session, playtests_in
from sessions.store import batches as writing
from sessions.store import database
from sessions.store.batches import batches
from sessions.store.log import Log
from sessions.versions import Version
from tests.playtests.importing_support import (
    DEALS,
    FORM,
    NAMED,
    NO,
    YES,
    comments,
    counts,
    everything,
    fill,
    record,
    take,
)
from tests.sessions.support import move, new_table, stored_bytes
from widgets.core.visitor import Visitor
from widgets.dashboards.report import filters_for


@pytest.mark.parametrize("suffix", [".jsonl", ".zip"])
def test_one_form_imported_in_two_copies_counts_once(log, theirs, suffix):
    for each in (log, theirs):
        take(each, NAMED)
    take(log, exported(theirs, suffix))
    assert counts(log, "sessions", "responses") == [1, 2]


@pytest.mark.parametrize("step", [1, -1])
def test_a_sheet_and_an_archive_of_one_night_are_one_playtest(log, theirs, step):
    record(theirs)
    for file in [DEALS, NAMED, exported(theirs, ".jsonl")][::step] * 2:
        take(log, file)
    assert counts(log, "sessions", "deals", "responses") == [1, 2, 2]
    frames = read_frames(log)
    assert set(frames.deals["source"]) == {"table"}
    assert set(frames.seats["player"]) == set(frames.answers["player"])


@pytest.mark.parametrize(("answers", "expected"), [(YES, [1, 2]), (NO, [1, 4])])
def test_one_name_and_date_with_other_deals_is_a_question(log, theirs, answers, expected):
    record(theirs, (310, 400))
    take(log, DEALS)
    with pytest.raises(RefusedError, match="Are they the same deals"):
        take(log, exported(theirs, ".jsonl"))
    take(log, exported(theirs, ".jsonl"), answers=answers)
    assert not take(log, exported(theirs, ".jsonl"), DEALS).changes_anything
    assert counts(log, "sessions", "deals") == expected


def test_renaming_here_or_in_the_sheet_doubles_nothing(log):
    take(log, DEALS, NAMED)
    [session] = playtests_in(log)
    session.edit("First try", date(2026, 5, 3), "", session.version)
    session.edit_player(next(iter(session.names())), "Quill", None)
    assert not take(log, DEALS, NAMED).changes_anything
    take(log, DEALS.replace("Mill", "Old mill"))
    merge_playtests(log, playtests_in(log)[1].id, session.id)
    with pytest.raises(RefusedError, match="Is Vespa the same person as Vesper"):
        take(log, NAMED.replace("Vesper", "Vespa"))
    take(log, NAMED.replace("Vesper", "Vespa"), answers=YES)
    assert not take(log, DEALS.replace("Mill", "Old mill"), NAMED).changes_anything
    assert counts(log, "sessions", "deals", "responses") == [1, 2, 2]


@pytest.mark.parametrize(("answers", "expected"), [(YES, 2), (NO, 3)])
def test_a_mended_typo_in_an_unnamed_response_is_a_question(log, answers, expected):
    sheet = FORM + "Mill,,4,Fewer rownds\nMill,,2,Bigger cards please\n"
    take(log, sheet)
    with pytest.raises(RefusedError, match=r"corrected copy of import 1.*“4, Fewer rownds”"):
        take(log, sheet.replace("rownds", "rounds"))
    take(log, sheet.replace("rownds", "rounds"), answers=answers)
    assert not take(log, sheet.replace("rownds", "rounds")).changes_anything
    assert (len(comments(log)), "Fewer rounds" in comments(log)) == (expected, True)


def test_bare_ratings_may_be_a_second_batch(log):
    take(log, FORM + "Mill,,4,\nMill,,4,\nMill,,5,\n")
    assert take(log, FORM + "Mill,,4,\nMill,,4,\nMill,,5,\nMill,,4,\n").plan.added["response"] == 1
    with pytest.raises(RefusedError, match="a corrected copy"):
        take(log, FORM + "Mill,,4,\nMill,,1,\n")
    assert take(log, FORM + "Mill,,4,\nMill,,1,\n", answers=NO).plan.added["response"] == 2


@pytest.mark.parametrize(("answers", "expected"), [(YES, 2), (NO, 3)])
def test_one_name_twice_in_a_form_is_a_question(log, answers, expected):
    sheet = NAMED + "Mill,Quillon,1,\n"
    with pytest.raises(RefusedError, match="Quillon answers twice"):
        take(log, sheet)
    take(log, sheet, answers=answers)
    assert not take(log, sheet).changes_anything
    assert counts(log, "responses") == [expected]


def test_later_edits_in_the_other_copy_arrive_and_an_old_archive_undoes_none(log, theirs):
    session = record(theirs)
    player = next(iter(session.names()))
    feedback.respond(session, player, [(feedback.USUAL_QUESTIONS[0], 2)])
    session.edit_player(player, "Quillon", "new")
    take(log, old := exported(theirs, ".jsonl"))
    log.now.wait(60)
    session.edit_player(player, "Quill", "regular")
    feedback.respond(session, player, [(feedback.USUAL_QUESTIONS[0], 5)])
    take(log, exported(theirs, ".jsonl"))
    take(log, old)
    assert everything(log) == everything(theirs)


def test_one_groups_chair_1_is_not_anothers(log):
    take(log, "session,deal,players,duration,winner\nA,1,2,5:00,1\nB,1,2,6:00,1\n")
    assert len(measures.play_by_player(read_frames(log))) == 4


def test_playtests_are_merged_and_parted_again(log, theirs):
    kept = record(log, name="Thursday")
    take(log, DEALS, NAMED, answers=NO)
    apart, gone = everything(log), playtests_in(log)[-1]
    take(theirs, exported(log, ".jsonl"))
    merge_playtests(log, gone.id, kept.id)
    assert counts(log, "sessions", "deals", "responses") == [1, 2, 2]
    assert len(read_frames(log).players) == 2
    assert not take(log, DEALS, NAMED, exported(theirs, ".jsonl")).changes_anything
    with pytest.raises(RefusedError, match="Merge them here first"):
        take(theirs, exported(log, ".jsonl"))
    with pytest.raises(ValueError, match="Take that back first"):
        take_back(log, 1)
    take_back(log)
    assert {k: sorted(v, key=str) for k, v in everything(log).items()} == {
        k: sorted(v, key=str) for k, v in apart.items()
    }


def test_two_tables_of_one_evening_keep_their_deals_when_merged(log):
    other = DEALS.replace("Mill", "Loft").replace(":00", ":30")
    moves = "session,deal,action\nMill,1,swap\nMill,1,add\nLoft,1,remove\n"
    take(log, DEALS, other, moves)
    ids = [each.id for each in playtests_in(log)]
    assert "Are they the same deals" in merge_playtests(log, *ids).unanswered[0].text
    assert counts(log, "sessions") == [2]
    merge_playtests(log, *ids, Options(answers=NO))
    assert take(log, DEALS, other, moves).outcome() == "Added nothing. Already here: 4 deals."
    assert counts(log, "sessions", "deals") == [1, 4]


def test_players_are_merged_unless_they_met_at_a_table(log, theirs):
    session = record(log)
    take(log, FORM + "Mill,Quill,4,\n")
    take(theirs, exported(log, ".jsonl"))
    quillon, vesper, quill = session.names()
    with pytest.raises(ValueError, match="played in the same deal"):
        merge_players(log, session.id, vesper, quillon)
    merge_players(log, session.id, quillon, quill)
    take(theirs, exported(log, ".jsonl"))
    for each in (log, theirs):
        assert not take(each, FORM + "Mill,Quillon,4,\n").changes_anything
        table = measures.play_by_player(read_frames(each))
        assert dict(zip(table["name"], table["wins"], strict=True)) == {"Quill": 2, "Vesper": 0}


def test_taking_back_an_import_keeps_what_came_since(log, theirs):
    fill(theirs)
    take(log, exported(theirs, ".jsonl"))
    take_back(log)
    assert log.streams() + log.personal.find("*") == []
    take(log, DEALS, NAMED)
    take(log, NAMED.replace("Fewer", "More"), answers=YES)
    take_back(log)
    assert "Fewer rounds" in comments(log)
    [session] = playtests_in(log)
    log.now.wait(60)
    feedback.respond(session, session.player_called("Vesper"), [(feedback.USUAL_QUESTIONS[0], 5)])
    take_back(log)
    assert (counts(log, "deals", "responses"), [*session.names().values()]) == ([0, 1], ["Vesper"])


@pytest.mark.parametrize("then", ["nothing", "take back", "delete"])
def test_someone_erased_stays_erased(log, theirs, then):
    winners = "session,date,deal,duration,winner\nMill,2026-05-02,1,5:00,Quillon\n"
    sheet = NAMED.replace("Quillon took", "It took")
    for each in (log, theirs):
        take(each, winners, sheet)
    files = [winners, sheet, exported(log, ".jsonl"), exported(theirs, ".jsonl")]
    files.append(exported(theirs, ".zip", names=False))
    [session] = playtests_in(log)
    feedback.erase_player(session, session.player_called("Quillon"))
    answers = {}
    if then == "take back":
        take_back(log)
    elif then == "delete":
        delete_playtest(log, session.id)
        reports = [take(log, file) for file in files]
        assert not playtests_in(log)
        assert "Left out, as erased here: 1 playtest" in str(reports[0])
        answers = dict.fromkeys(reports[0].plan.questions, True)
    for file in files:
        take(log, file, answers=answers)
    assert (counts(log, "sessions", "deals"), comments(log)) == ([1, 1], ["It took ages"])
    assert b"uillon" not in stored_bytes(log)


def test_an_export_without_names_masks_an_erased_one_too(log):
    take(log, NAMED, FORM + "Barn,Wren,3,Unlike Quillon\n")
    session = playtests_in(log)[0]
    feedback.erase_player(session, session.player_called("Quillon"))
    packed = zipfile.ZipFile(io.BytesIO(content := exported(log, ".zip", names=False)))
    assert b"Unlike [name]" in packed.read("answers.csv")
    assert not take(log, content).changes_anything


def test_erasure_reaches_what_an_import_replaced(log):
    take(log, NAMED)
    take(log, NAMED.replace("Fewer", "More"), answers=YES)
    [session] = playtests_in(log)
    feedback.erase_player(session, session.player_called("Quillon"))
    assert b"Fewer rounds" not in stored_bytes(log)
    take_back(log)
    assert comments(log) == ["[name] took ages"]


def test_play_goes_on_during_an_import_and_a_rival_import_doubles_nothing(log, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0)
    plan, moves = steps.plan, []
    with Log(log.folder) as other:
        table = new_table(other)

        def plan_while_others_write(*arguments):
            planned = plan(*arguments)
            moves.append(move(table))
            if len(moves) == 1:
                take(other, DEALS)
            return planned

        monkeypatch.setattr(steps, "plan", plan_while_others_write)
        assert not take(log, DEALS).changes_anything
    assert counts(log, "deals") == [2]


def test_an_import_that_fails_while_writing_leaves_nothing(log, theirs, monkeypatch):
    fill(theirs)
    monkeypatch.setattr(writing, "_EVENTS_AT_ONCE", 5)
    with monkeypatch.context() as failing:
        failing.setattr(writing, "_finish", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            take(log, exported(theirs, ".jsonl"))
    assert log.streams() + log.database.run("SELECT 1 FROM events") == []
    take(log, exported(theirs, ".jsonl"))
    assert everything(log.verify()) == everything(theirs)


@pytest.mark.parametrize("step", [1, -1])
def test_a_comment_with_its_names_masked_is_still_the_same(log, theirs, step):
    take(theirs, NAMED)
    for file in [NAMED, exported(theirs, ".zip", names=False)][::step]:
        take(log, file, answers=YES)
    assert counts(log, "responses") == [2]
    assert sorted(read_frames(log).players["name"]) == ["Quillon", "Vesper"]


def test_leaving_a_column_out_later_says_that_its_stored_answers_stay(log):
    take(log, NAMED)
    report = take(log, NAMED, columns={"What would you change?": "left out"})
    assert "until you take that import back" in report.remarks[-1]


def test_a_deleted_playtests_import_is_no_longer_listed(log):
    take(log, DEALS)
    take(log, DEALS.replace("Mill", "Barn").replace("5:00", "7:00").replace("6:00", "9:00"))
    delete_playtest(log, playtests_in(log)[0].id)
    assert [change.number for change in batches(log)] == [2]


def test_other_rules_under_a_saved_versions_name_are_listed_apart(log, theirs):
    Design(log).save(Version("Gifts", Rules(rounds=4)))
    Session.open(theirs, "playtest", "Away", version=Version("Gifts", Rules(rounds=2)))
    steps.import_files(log, [("away.jsonl", exported(theirs, ".jsonl"))], Options())
    rounds = {name: version.rules.rounds for name, version in Design(log).versions().items()}
    assert (rounds["Gifts"], rounds["Gifts (rounds=2)"]) == (4, 2)
    assert "Gifts" not in Design(log).played()


def test_someone_in_a_room_is_not_merged_from_under_their_page(log):
    session = Session.open(log, "playtest", "Mill")
    listed, member = session.add_player("Quillon"), add_member(Room.open(session))
    with pytest.raises(ValueError, match="still open"):
        merge_players(log, session.id, member.player, listed)
    Seating(member.room).end()
    merge_players(log, session.id, member.player, listed)
    assert session.names() == {listed: "Quillon"}


def test_a_stranger_is_shown_a_stamps_note_before_sending_it(log):
    record(log)
    recording = Recording(log, log.streams("recording")[0].id)
    recording.stamp("confused")
    recording.correct(recording.last_undoable[0], note="Lost at the lock")
    [shared] = unhosted.to_share(log)
    assert (shared.stamps, shared.notes) == (1, ["Lost at the lock"])


def test_taking_back_merges_keeps_the_seating_order(log):
    mill, barn = (Session.open(log, "playtest", name) for name in ("Mill", "Barn"))
    for session, names in ((mill, ["Quillon", "Vesper", "Quill", "Wren"]), (barn, "ZYXWV")):
        for name in names:
            session.add_player(name)
    before = [list(each.names().items()) for each in (mill, barn)]
    quillon, _, quill, _ = mill.names()
    merge_playtests(log, barn.id, mill.id)
    merge_players(log, mill.id, quillon, quill)
    take_back(log)
    take_back(log)
    assert [list(each.names().items()) for each in (mill, barn)] == before


def test_a_dashboard_follows_its_playtest_into_a_merge(log):
    mill, barn = record(log), record(log, (100,), "Barn")
    record(log, (50,), "Loft")
    filters = filters_for(Visitor(log, query={"session": barn.id}))
    merge_playtests(log, barn.id, mill.id, Options(answers=NO))
    filters.refresh()
    assert filters.playtests == [mill.id]
    assert len(filters.frames.deals) == 3
