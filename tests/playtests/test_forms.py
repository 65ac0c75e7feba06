"""Forms and logs as services export them and people keep them. All values are made up."""

import io
import zipfile

import openpyxl
import pytest

from playtests import measures, topics
from playtests.frames.reading import read_frames
from playtests.importing.report import RefusedError
from sessions.session import Session
from sessions.sheets import limits
from sessions.versions import Version
from tests.engine.support import NOVEL
from tests.playtests.importing_support import (
    HEADER,
    as_workbook,
    counts,
    take,
)
from tests.sessions.support import stored_bytes

GOOGLE = """\
Timestamp,Email Address,Name,How much fun was it? (0-10),Do you agree? [The rules were clear],\
Do you agree? [Turns took too long],Which did you try? (tick all that apply),Age,Any comments?
2026/05/02 9:14:07 PM GMT+1,iris@example.org,Iris,10,Agree,Disagree,"Swap, Lock",31,\
Write to iris@example.org
2026/05/02 9:15:40 PM GMT+1,otto@example.org,Otto,0,Strongly disagree,Neutral,Swap,4,=Too long
"""
MICROSOFT = """\
Id,Start time,Completion time,Email,Name,Your name,I would play it again.,What did you use?
1,5/22/26 21:10:00,5/22/26 21:14:07,anonymous,,Iris,Somewhat agree,Swap;Lock;
2,5/22/26 21:11:00,5/22/26 21:15:40,anonymous,,Otto,Agree,Remove;
"""
QUALTRICS = """\
StartDate,EndDate,Status,IPAddress,Progress,Q1,Q2
Start Date,End Date,Response Type,IP Address,Progress,"Rate the pace (1 = best, 7 = worst)",Why?
"{""ImportId"":""startDate""}",{},{},{},{},{},{}
2026-05-02 21:00:00,2026-05-02 21:01:00,Survey Preview,,100,4,Testing
2026-05-02 21:10:00,2026-05-02 21:14:07,IP Address,198.51.100.7,100,1,Brisk
2026-05-02 21:11:00,2026-05-02 21:15:40,IP Address,2001:db8::7,100,7,Slow
"""


def answers(log, column, **where):
    frame = read_frames(log).answers
    for name, value in where.items():
        frame = frame[frame[name].str.contains(value, regex=False)]
    return frame[column].tolist()


def kinds(report):
    return [str(column.kind) for column in report.reading.previews[0].columns]


def test_google_forms(log):
    assert kinds(take(log, GOOGLE, playtest="Mill")) == [
        *("time", "left out", "name", "enjoyment 0-10", "clarity 1-5", "rating 1-5"),
        *("ticks", "choice", "comment"),
    ]
    enjoyment = [answers(log, column, topic="enjoyment") for column in ("rating", "given", "scale")]
    assert enjoyment == [[5, 1], ["10", "0"], ["0 to 10"] * 2]
    assert answers(log, "given", topic="clarity") == ["Agree", "Strongly disagree"]
    assert answers(log, "text", question="tick") == ["Swap", "Lock", "Swap"]
    assert answers(log, "text", kind="text") == ["Write to [e-mail address]", "=Too long"]
    assert b"example.org" not in stored_bytes(log)


def test_microsoft_forms(log):
    take(log, MICROSOFT, playtest="Mill")
    assert read_frames(log).players["name"].tolist() == ["Iris", "Otto"]
    assert answers(log, "rating", topic="again") == pytest.approx([11 / 3, 13 / 3])  # seven steps
    assert answers(log, "text", kind="choice") == ["Swap", "Lock", "Remove"]


def test_qualtrics(log):
    take(log, QUALTRICS, playtest="Mill")
    assert answers(log, "rating", kind="rating") == [5, 1]
    assert [f"{at:%H:%M}" for at in answers(log, "at", kind="text")] == ["21:14", "21:15"]
    assert b"198.51" not in stored_bytes(log)


@pytest.mark.parametrize(
    "ladder",
    [
        "Hate it|Dislike it|It was okay|Like it|Love it",
        "Not at all|Slightly|Moderately|Very|Extremely",
        "Very dissatisfied|Dissatisfied|Neutral|Satisfied|Very satisfied",
        "Poor|Fair|Good|Very good|Excellent",
        "1 - Boring|2|3|4|5 - Great",
    ],
)
def test_everyday_words(log, ladder):
    take(log, "session,How was it?\n" + "".join(f"A,{word}\n" for word in ladder.split("|")))
    assert answers(log, "rating") == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("wording", "topic"),
    [
        ("Q3. How much did you enjoy tonight? (1-10)", "enjoyment"),
        ("I did not enjoy waiting for my turn.", None),
        ("How much did you enjoy each part? [Betting]", None),
        ("The rules were unclear", None),
        ("What was your favourite moment?", "best"),
        ("Which action would you cut?", None),
    ],
)
def test_a_topic_takes_more_than_a_keyword(wording, topic):
    assert topics.topic_of(wording) == topic


def test_a_choice_of_column_is_shown_remembered_and_rereads_what_is_stored(log):
    sheet = "session,name,Verdict,Table\nA,Iris,1,2\n"
    take(log, sheet)
    chosen = {"verdict": "enjoyment 7-1", "Table": "left out"}
    shown = str(take(log, sheet, columns=chosen, preview=True))
    assert "rating 1 to 7, 1 is most; counts as enjoyment (your choice)" in shown
    assert kinds(take(log, sheet, preview=True))[2:] == ["rating 1-5", "choice"]
    take(log, sheet, columns=chosen)
    take(log, sheet + "A,Otto,7,3\n")
    assert answers(log, "rating", topic="enjoyment") == [5, 1]
    assert counts(log, "responses") == [2]
    with pytest.raises(ValueError, match="no column “Verdikt”"):
        take(log, sheet, columns={"Verdikt": "rating"})


def test_what_may_be_personal_is_left_out_and_what_is_unclear_says_so(log):
    form = (
        "Rating,Timestamp,First name,Surname,Postcode?,Handle?,Born,Town\n"
        "4,3/14/2026 21:00:01,Ansa,Virtanen,LS1 4AB,ansa_v,13.04.1990,Leeds\n"
        "5,3/14/2026 21:00:21,Borwin,Okoye,YO1 7HH,bokoye,15.06.1995,York\n"
    )
    report = take(log, form, playtest="Mill")
    assert kinds(report) == ["rating 1-5", "time", "name", *["left out"] * 5]
    assert str(report).count("Check this.") == 4


@pytest.mark.parametrize("first", ["3/14/2026 21:00:01,Swap,Add", ",swap,add"])
def test_a_first_response_that_repeats_its_headings_is_no_header(log, first):
    """Some services give each tick box a column, which holds the box's own label."""
    sheet = f"Timestamp,Swap,Add,Any comments?\n{first},Fine\n3/14/2026 21:00:21,Swap,,Long\n"
    assert take(log, sheet, playtest="Mill").plan.added["response"] == 2


def test_a_row_without_answers_starts_no_playtest(log):
    take(log, "```\nsession,I enjoyed the game.\nA,4\nB,\n```\n")
    assert counts(log, "sessions", "responses") == [1, 1]


def test_deals_under_unknown_headings_are_a_guess_that_says_so(log):
    report = take(log, "Soirée,Donne,Temps\nMoulin,1,5:00\nMoulin,2,6:00\n")
    assert kinds(report) == ["playtest", "deal", "duration"]
    assert str(report).count("Check this.") == 3
    assert counts(log, "median_deal_seconds") == [330]


def test_headings_that_mean_nothing_to_us_can_be_explained(log):
    sheet = "Soirée,Donne,Gagnant\nA,7,2\n"
    with pytest.raises(RefusedError, match="--column") as refusal:
        take(log, sheet)
    assert kinds(refusal.value.report) == ["left out"] * 3
    take(log, sheet, columns={"Soirée": "playtest", "Donne": "deal", "Gagnant": "winner"})
    assert counts(log, "deals") == [1]


def test_winners_by_name_invent_no_order_of_chairs(log):
    rows = ["A,1,5:00,3,Iris", "A,2,6:00,3,iris & Otto", "A,3,7:00,3,Draw"]
    take(log, "\n".join(["session,deal,duration,players,winner", *rows]))
    frames = read_frames(log)
    assert measures.play_by_player(frames)[["name", "wins"]].to_numpy().tolist() == [
        ["Iris", 1.5],
        ["Otto", 0.5],
    ]
    assert frames.seats["won"].fillna(-1).tolist() == [1, 0, 0, 0.5, 0.5, 0, -1, -1, -1]
    assert frames.seats["seat"].isna().all()


def test_actions_follow_the_playtests_own_rules(log):
    Session.open(log, "playtest", "A", version=Version("Novel", NOVEL))
    rows = ["0,Iris,lock,", "0,Otto,open,", "1,Otto,5,Iris", "2,Otto,juggle,"]
    report = take(
        log, "deal,round,player,action,target\n" + "".join(f"1,{r}\n" for r in rows), playtest="A"
    )
    frames = read_frames(log)
    assert frames.actions["action"].tolist() == ["open", "open", "snatch", "juggle"]
    assert frames.actions["seat"].tolist() == [1, 2, 2, 2]
    assert frames.seats[["opening", "locked"]].iloc[0].tolist() == [6, 1]
    assert "counted under its own name: juggle" in str(report)


def test_merged_cells_fill_down_and_a_bare_formula_is_reported(log):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (
        ["session", "deal", "players", "duration"],
        ["A", 1, 4, "5:00"],
        ["A", 2, None, "=D2"],
    ):
        book.active.append(row)
    book.active.merge_cells("C2:C3")
    book.save(content)
    with pytest.raises(
        ValueError, match=r"row 3, column “duration”.*formula.*\n.*--skip-odd-cells"
    ):
        take(log, content.getvalue())
    take(log, content.getvalue(), skip_odd_cells=True)
    deals = read_frames(log).deals
    assert deals[["players", "seconds"]].fillna(0).to_numpy().tolist() == [[4, 300], [4, 0]]


def test_a_far_off_row_and_too_many_rows_are_refused(log, monkeypatch):
    book = zipfile.ZipFile(
        io.BytesIO(as_workbook([["session", "deal", "duration"], ["A", 1, "5:00"]]))
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as spoilt:
        for name in book.namelist():
            spoilt.writestr(name, book.read(name).replace(b'<row r="2"', b'<row r="1000000000"'))
    with pytest.raises(ValueError, match="reaches row 1,000,000,000"):
        take(log, content.getvalue())
    monkeypatch.setattr(limits, "MOST_ROWS", 5)
    with pytest.raises(ValueError, match="too big"):
        take(log, HEADER + "".join(f"A,,{n},5:00\n" for n in range(6)))
