from datetime import date, datetime, time, timedelta

import pytest

from playtests.frames.reading import read_frames
from playtests.importing.reading import ratings
from sessions.sheets import dates, durations, limits
from tests.playtests.importing_support import HEADER, SHEETS, as_workbook, counts, take

CLEAN = (SHEETS / "deals.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "sheet",
    [
        "deals-typed",
        "deals-excel-de",
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("notes", "notes,Remarks"),
        CLEAN.replace("\nLibrary club,", "\n,").replace("\n,", "\nLibrary club\n,", 1),
        "sep=|\n" + CLEAN.replace(",", "|").replace("flush|", "flush,"),
        CLEAN.replace(",", "\t").replace("flush\t", "flush,") + "Total\t\t\t\t41:40\n",
        CLEAN.replace("\nCafé night,2026-11-14,2", "\n,,2"),
    ],
    ids=range(12),
)
@pytest.mark.slow
def test_a_sheet_as_people_save_it_is_the_clean_one(log, sheet):
    take(log, sheet)
    assert counts(log, "sessions", "deals", "median_deal_seconds") == [2, 6, 412.5]
    again = take(log, "deals")
    assert (again.plan.added.total(), again.plan.known["deal"]) == (0, 6)


def test_the_encoding_is_reported_and_can_be_overridden(log):
    assert "(mac-roman, commas; headings in row 1)" in str(
        take(log, CLEAN.encode("mac-roman"), encoding="mac-roman")
    )
    assert not take(log, "deals").changes_anything


@pytest.mark.parametrize("order", [["deals", "actions"], ["actions", "deals"]])
def test_deals_and_actions_meet_in_either_order(log, order):
    for sheet in order * 2:
        take(log, sheet)
    assert counts(log, "sessions", "deals") == [2, 6]
    assert counts(log, "actions") == [{"swap": 2, "add": 2, "recover": 1, "remove": 1}]


def test_seats_are_known_only_with_the_first_chair(log):
    take(log, "session,deal,players,duration,winner,first\nA,1,3,5:00,1,2\nA,2,3,5:00,1 & 3,\n")
    seats = read_frames(log).seats
    assert seats["seat"].dropna().tolist() == [3, 1, 2]
    assert seats["won"].tolist() == [1, 0, 0, 0.5, 0, 0.5]


def test_feedback_keeps_its_wording_and_counts_once(log):
    for sheet in ("deals", "feedback", "feedback"):
        take(log, sheet)
    answers = read_frames(log).answers
    assert counts(log, "sessions", "responses") == [2, 3]
    assert answers[answers["question"] == "The rules were clear"]["rating"].tolist() == [4, 5, 2]
    assert answers["text"].dropna().tolist() == ["Let me pass", "More rounds, or fewer players"]


def test_excel_cells(log):
    rows = [["Duration", "Deal", "Date", "Session", "Snacks"]]
    rows += [[time(0, 9, 10), 1.0, datetime(2026, 4, 3), "A", "crisps"]]
    rows += [[timedelta(seconds=450), 2, 46115, "a", None]]
    report = take(log, as_workbook([["November"], [], *rows]))
    frames = read_frames(log)
    assert frames.deals["seconds"].tolist() == [550, 450]
    assert frames.sessions["date"].dt.date.tolist() == [date(2026, 4, 3)]
    assert [c.heading for c in report.reading.previews[0].columns if c.role == "left out"] == [
        "Snacks"
    ]


@pytest.mark.parametrize(
    ("sheet", "cause", "remedy", "seconds"),
    [
        ("deals-ambiguous-date", "row 2, column “date”.*--day-first", {"day_first": True}, 260),
        (HEADER + "A,,1,7\n", "row 2, column “duration”.*--minutes", {"unit": "minutes"}, 420),
        (HEADER + "A,,1,7:30:00\n", "--hours-are-minutes", {"hours_are_minutes": True}, 450),
        (
            as_workbook([["session", "deal", "duration"], ["A", 1, time(7, 30)]]),
            "row 2, column “duration”.*--hours-are-minutes",
            {"hours_are_minutes": True},
            450,
        ),
        ("deal,duration\n1,5:00\n", "no session column.*--playtest", {"playtest": "A"}, 300),
    ],
    ids=range(5),
)
def test_what_is_ambiguous_is_refused_with_the_option_that_settles_it(
    log, sheet, cause, remedy, seconds
):
    with pytest.raises(ValueError, match=cause):
        take(log, "deals", sheet)
    assert not log.streams()
    take(log, sheet, **remedy)
    assert counts(log, "median_deal_seconds") == [seconds]


def test_a_weekly_club_needs_a_date(log):
    take(log, "deals", HEADER + "LIBRARY  club,2026-11-28,2,5:00\n")
    with pytest.raises(ValueError, match=r"row 2 has no date.*--date"):
        take(log, "actions")
    take(log, "actions", day=date(2026, 11, 28))
    assert counts(log, "sessions", "deals") == [3, 7]


def test_a_conflict_is_reported_and_never_overwrites(log):
    take(log, "deals")
    changed = CLEAN.replace("9:10", "9:40") + "Library club,2026-11-21,4,3,4:00,1,\n"
    with pytest.raises(
        ValueError, match=r"corrected copy of import 1.*row 2: deal 1 of Café night.*9:10, not 9:40"
    ):
        take(log, changed)
    assert counts(log, "deals") == [6]
    assert "Kept what was stored" in str(take(log, changed, skip_conflicts=True))
    assert read_frames(log).deals["seconds"].tolist() == [550, 450, 375, 480, 345, 300, 240]


def test_a_preview_adds_nothing(log):
    assert take(log, "deals", preview=True).outcome() == "Would add 2 playtests and 6 deals."
    assert not log.streams()


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (b"", "no header"),
        (b"\x89PNG\r\n\x00\x00" * 20, "sheet"),
        (b"PK\x03\x04 torn", "damaged"),
        (b"\xd0\xcf\x11\xe0", "old or a locked Excel"),
        (HEADER + 'A,,1,"5:00\nA,,2,6:00\n', "row 2: a quotation mark is never closed"),
        (HEADER + "A,,1,7,5 min\n", "row 2: it has more cells"),
        (HEADER + "A,,1,-5:00\n", "not a length of time"),
        (HEADER + "A,,,5:00\n", "row 2, column “deal”: it is empty"),
        (HEADER + "A,31 Nov 2026,1,5:00\n", "not a date"),
        (HEADER + "A,14 Nov,1,5:00\n", "needs a day, a month and a year"),
        ("session,deal,players,duration,winner\nA,1,3,5:00,4\n", "chair 4 .* of 3 players"),
        ("session,I enjoyed it\nA,4\nA,9\n", "row 3.*not a rating from 1 to 5"),
    ],
    ids=range(12),
)
def test_bad_sheets_name_their_fault(log, sheet, cause):
    with pytest.raises(ValueError, match=cause):
        take(log, sheet)


def test_a_file_past_the_limit_is_refused_unread(log):
    with pytest.raises(ValueError, match="limit is 20 MB"):
        take(log, b"x" * (limits.MOST_SHEET_BYTES + 1))


@pytest.mark.parametrize(
    "text",
    [
        "7:30",
        "07:30.0",
        "0:07:30",
        "7m30",
        "7 min, 30 s",
        "7'30\"",
        "7,5 Min.",
        "7½ min",
        "PT7M30S",
        "450s",
        "\uff17:30",
        "12:07:30 AM",
        "7 minutes and 30 seconds",
    ],
)
def test_durations(text):
    assert durations.duration(text) == 450


@pytest.mark.parametrize(
    "text",
    [
        "2026/11/14",
        "14.11.26",
        "11-14-2026",
        "Sat 14th November 2026",
        "14-Nov-26",
        "20261114",
        "2026-11-14T21:05:12+01:00",
        "11/14/2026 9:05 PM",
        "sáb., 14 de nov. de 2026",
        "14. November 2026 um 21:05 Uhr",
        "14 ноября 2026 г.",  # noqa: RUF001
        "2026年11月14日 21:05",
        "2026. 11. 14. 오후 9:05:12",
    ],
)
def test_dates(text):
    assert dates.moment(text, None).date() == date(2026, 11, 14)


@pytest.mark.parametrize(
    "text", ["4", "4,0", "4E+00", "4/5", "4 - Agree", "four", "AGREE", "★★★★☆"]
)
def test_ratings(text):
    assert ratings.on_one_to_five(text, (1, 5), ratings.ladder_for([text], (1, 5))) == 4
