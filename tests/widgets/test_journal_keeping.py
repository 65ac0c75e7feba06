"""What becomes of the journal, and of notes on moves, when what they are about changes."""

import pytest

import widgets
from engine.trinity import Rules
from playtests import feedback
from playtests.design import Design
from playtests.erasing import delete_playtest
from playtests.exporting.archive import write_archive
from playtests.frames.reading import read_frames
from playtests.importing.merging import merge_playtests, take_back
from playtests.importing.options import Options
from playtests.journal import Journal, Prediction
from playtests.move_notes import KIND, take_note
from sessions.session import playtests_in
from sessions.store.log import Log
from sessions.versions import STANDARD, Version
from tests.playtests.alternating_nights import SHORT, take_night
from tests.playtests.importing_support import DEALS, NO, YES, take
from tests.widgets.dashboards import piece

ANTE = Version("Ante", Rules(ante=3))
LOWER = Prediction("length of a deal", "lower")


def take_all(log, archive):
    asked = take(log, archive, preview=True).plan.questions
    take(log, archive, answers=dict.fromkeys(asked, True))


@pytest.fixture
def archive(clock):
    """In it, Ante comes from Two rounds."""
    with Log.scratch(clock) as theirs:
        take_night(theirs, "Night", [False, True], [400, 300])
        Design(theirs).save(ANTE, parent=SHORT.name)
        Journal(theirs).predict(SHORT.rules, LOWER)
        return write_archive(theirs, playtests_in(theirs), with_design=True)


def test_another_journal_makes_no_circle_and_no_prediction_about_another_parent(log, archive):
    Design(log).save(ANTE)
    Design(log).save(SHORT, parent=ANTE.name)
    take_all(log, archive)
    table = piece(log, widgets.journal)[0].value
    assert table["version"].tolist() == ["Standard", "Ante", "Two rounds"]
    assert table["prediction"].isna().all()


def test_an_imported_journal_is_taken_back_and_later_notes_stay(log, archive):
    take_all(log, archive)
    assert Journal(log)[SHORT.rules].prediction
    Journal(log).add_note(STANDARD.rules, "Mine")
    take_back(log)
    assert [(kind, body["note"]) for kind, body in Journal(log).as_it_stands()] == [
        ("noted", "Mine")
    ]


def test_no_edit_of_a_version_loses_its_entry(log):
    design = Design(log)
    design.save(ANTE, parent="Standard")
    design.save(SHORT, parent=ANTE.name)
    Journal(log).add_note(SHORT.rules, "Kept")
    with pytest.raises(ValueError, match="Ante has these very rules"):
        design.save(SHORT._replace(rules=ANTE.rules), replacing=SHORT.name)
    assert design.version_called(SHORT.name) == SHORT
    design.drop(ANTE.name)
    design.save(SHORT._replace(rules=ANTE.rules), replacing=SHORT.name)
    entry = Journal(log)[ANTE.rules]
    assert (entry.parent, [each.note for each in entry.notes.values()]) == (None, ["Kept"])


def test_an_erased_name_leaves_the_rulebooks_opening(log):
    take_night(log, "Night", [False, True], [400, 300])
    Journal(log).set_preface(SHORT.rules, "With thanks to Ada and Bo.")
    [session] = playtests_in(log)
    feedback.erase_player(session, session.player_called("Ada"))
    assert Journal(log)[SHORT.rules].preface == "With thanks to [name] and Bo."


def test_enjoyment_is_not_sent_to_a_night_that_cannot_tell(log):
    take_night(log, "Night", [False, True], [400, 300])
    assert "Start a night with both" in piece(log, widgets.journal)[0].text
    Journal(log).predict(SHORT.rules, Prediction("enjoyment", "higher"))
    text = piece(log, widgets.journal)[0].text
    assert "give each version nights of its own" in text
    assert "Start a night with both" not in text


def versions_by_length(log):
    deals = read_frames(log).finished
    return dict(zip(deals["seconds"], deals["version"] == SHORT.name, strict=True))


def test_merging_alternating_nights_keeps_each_deals_version(log):
    take_night(log, "Early", [False, True], [400, 300])
    take_night(log, "Late", [True, False], [310, 410])
    merge_playtests(log, *(each.id for each in playtests_in(log)), Options(answers=NO))
    assert len(playtests_in(log)) == 1
    assert versions_by_length(log) == {400: False, 300: True, 310: True, 410: False}


def test_an_archive_of_the_same_night_keeps_each_deals_version(log):
    take_night(log, "Night", [False, True], [400, 300], "2026-05-02")
    with Log.scratch() as theirs:
        take_night(theirs, "Night", [True], [310], "2026-05-02")
        take(log, write_archive(theirs, playtests_in(theirs)), answers=NO)
    assert versions_by_length(log) == {400: False, 300: True, 310: True}


def test_merging_asks_before_it_changes_a_sheets_version(log):
    take_night(log, "Long", [False], [400])
    take_night(log, "Short", [True], [300])
    both = [each.id for each in playtests_in(log)]
    rules, same = merge_playtests(log, *both).unanswered
    assert len(playtests_in(log)) == 2
    for answer in (False, True):
        merge_playtests(log, *both, Options(answers={rules.key: answer, same.key: False}))
        assert versions_by_length(log) == {400: answer, 300: True}
        take_back(log)


def note_on(log, place, text, move=0):
    deal = read_frames(log).deals.sort_values("seconds").iloc[place]
    take_note(log, deal["session"], deal["deal"], move, text)


def notes_shown(log):
    deals = read_frames(log).deals.sort_values("seconds")["deal"]
    pages = [piece(log, widgets.deal_list, query={"replay-deals": deal})[0] for deal in deals]
    return [page.soup.select_one("[name=note]").get("value", "") for page in pages]


def test_a_note_passes_to_the_same_deal_imported_afresh(log):
    take(log, DEALS)
    note_on(log, 1, "Tense", move=3)  # a move that the deal no longer has
    take_back(log)
    take(log, DEALS)
    assert notes_shown(log) == ["", "Tense"]


def test_notes_stay_with_their_deals_through_a_merge_and_back(log):
    take(log, DEALS)
    take(log, DEALS.replace("Mill", "Kiln").replace(":00", ":30"))
    gone, kept = (each.id for each in playtests_in(log))
    merge_playtests(log, gone, kept, Options(answers=NO))
    note_on(log, 0, "Mill’s")
    note_on(log, 3, "Kiln’s")
    assert notes_shown(log) == ["Mill’s", "", "", "Kiln’s"]
    take_back(log)
    assert notes_shown(log) == ["Mill’s", "", "", "Kiln’s"]
    delete_playtest(log, gone)
    assert [info.session for info in log.streams(KIND)] == [kept]


def test_a_note_on_a_deal_that_was_stored_twice_survives_the_merge(log):
    take(log, DEALS)
    note_on(log, 0, "Tense")
    take(log, DEALS.replace("Mill", "Mil"))
    merge_playtests(log, *(each.id for each in playtests_in(log)), Options(answers=YES))
    assert notes_shown(log) == ["Tense", ""]
