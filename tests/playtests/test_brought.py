"""Exports as form services lay them out, each with its right result. All values are made up."""

import io
import zipfile

import pytest

from playtests.exporting.files import exported
from playtests.frames.reading import read_frames
from tests.playtests.importing_support import FIXTURES, take
from tests.sessions.support import stored_bytes

THREE = ["Ansa", "Borwin", "Celeste"]
FRENCH, POLISH = ["Élodie", "Bastien", "Maëlle", "Yanis"], ["Łucja", "Bartek", "Zosia"]


def bring(log, name):
    content = (FIXTURES / "forms" / f"{name}.csv").read_bytes()
    report = take(log, content, playtest="Kiln Street")
    assert not take(log, content, playtest="Kiln Street").changes_anything
    return report, read_frames(log)


@pytest.mark.parametrize(
    ("name", "players", "ratings", "others", "sent"),
    [
        ("form-two-header-rows", THREE, [[2, 1, 3], [5, 4, 4]], ["text"], "03-14 21:04:10"),
        ("form-limesurvey", [], [[4, 5, 2]], ["text"], "03-14 21:04:10"),
        ("form-google-portuguese", [], [[4, 5, 2]], ["text"], "03-14 21:04:10"),
        ("form-microsoft-spanish", [], [[4, 2, 5]], ["text"], "03-14 21:04:10"),
        ("form-questions-only", [], [[4, 5, 2], [3, 5, 1]], ["text"], None),
        ("form-qualtrics-german", [], [[3, 5, 4]], ["text"], "05-02 21:20:07"),
        ("form-qualtrics-preview", [], [[5, 4]], ["text"], "05-02 21:21:07"),
        ("form-microsoft-name2", ["Iris", "Otto"], [[5, 4]], [], "05-22 21:14:07"),
        ("form-framaforms-french", FRENCH, [[4, 2, 5, 3]], ["choice", "text"], "03-14 21:04:00"),
        ("form-typeform-polish", POLISH, [[4.6, 3.4, 1]], ["text"], "03-14 20:04:10"),
        ("other-scale", THREE, [[5, 3.67, 1]], ["text"], None),
        ("stray-number", THREE[:2], [[5, 3]], ["choice"], None),
        ("form-export", [], [[4, 5]], ["text"], "03-14 21:04:10"),
        ("microsoft", THREE, [[2, 1, 3], [5, 4, 4], [4, 5, 2]], ["choice"], "03-14 21:04:10"),
        ("rating-words", [*THREE, "Dov", "Elke"], [[5, 4, 3, 2, 1]], [], None),
        ("keyword-topic", THREE, [[5, 4, 3]], ["text"], None),
        ("private-column", [], [[4, 2]], [], None),
        ("dotted-time", [], [[4]], [], "11-14 21:05:12"),
    ],
)
def test_forms(log, name, players, ratings, others, sent):
    _, frames = bring(log, name)
    questions = [each for _, each in frames.answers.groupby("question", sort=False, observed=True)]
    kinds = [each["kind"].iloc[0] for each in questions]
    rated = [each["rating"].round(2).tolist() for each in questions if each["rating"].notna().all()]
    assert (rated, [kind for kind in kinds if kind != "rating"]) == (ratings, others)
    assert {len(each) for each in questions} == {len(ratings[0])}
    assert frames.players["name"].tolist() == players
    assert [f"{at:%m-%d %H:%M:%S}" for at in frames.answers["at"].dropna()[:1]] == [sent] * bool(
        sent
    )
    packed = zipfile.ZipFile(io.BytesIO(exported(log, ".zip", names=False)))
    export = b"".join(map(packed.read, packed.namelist())).decode()
    assert [each for each in players if each in export] == []
    personal = (b"example.org", b"Muster", b"Erika", b"47.115", b"198.51", b"192.0.2", b"600 100")
    assert [each for each in personal if each in stored_bytes(log)] == []


def test_a_japanese_form_with_ticks_and_a_name_in_a_comment(log):
    answers = bring(log, "form-google-japanese")[1].answers
    assert answers["kind"].value_counts().to_dict() == {"choice": 7, "rating": 4, "text": 4}
    assert f"{answers['at'].iloc[0]:%H:%M}" == "21:04"
    packed = zipfile.ZipFile(io.BytesIO(exported(log, ".zip", names=False)))
    assert "[name]さんの手番が長かったです" in packed.read("answers.csv").decode()


def test_the_rows_of_headings_can_be_given(log):
    sheet = "session,deal,duration\nPlace,Game,Time taken\nMill,1,5:00\n"
    take(log, sheet, header=range(1, 2), playtest="Kiln Street")
    assert read_frames(log).sessions[["name", "place"]].to_numpy().tolist() == [
        ["Kiln Street", "Mill"]
    ]


def test_limesurveys_own_columns_under_their_codes(log):
    _, *rows = (FIXTURES / "forms" / "form-limesurvey.csv").read_text("utf-8").splitlines()
    codes = "id,submitdate,lastpage,startlanguage,seed,startdate,datestamp,G01Q01,G01Q02"
    take(log, "\n".join([codes, *rows]), playtest="Kiln Street")
    assert set(read_frames(log).answers["question"]) == {"G01Q01", "G01Q02"}


@pytest.mark.parametrize(
    ("name", "seconds"),
    [
        ("deals-start-and-end", [540, 420, 360]),
        ("deals-italian", [480, 420, 360, 540, 300]),
        ("names-in-deals", [360, 240, 540]),
    ],
)
def test_lengths(log, name, seconds):
    assert bring(log, name)[1].deals["seconds"].tolist() == seconds


def test_start_and_end_are_enough_and_an_end_before_its_start_is_reported(log):
    sheet = "session,deal,From,To\nA,1,7:02 pm,7:11 pm\nA,2,19:14,19:21\n"
    with pytest.raises(ValueError, match="row 4, column “To”: it is not within six hours"):
        take(log, sheet + "A,3,19:30,19:25\n")
    take(log, sheet)
    assert read_frames(log).deals["seconds"].tolist() == [540, 420]


def test_whole_times_give_the_day_too(log):
    rows = [f"A,1,2026-03-{day} 19:02,2026-03-{day} 19:{day}\n" for day in (14, 21)]
    take(log, "session,deal,Start Date,End Date\n" + "".join(rows))
    frames = read_frames(log)
    assert frames.deals["seconds"].tolist() == [720, 1140]
    assert frames.sessions["date"].dt.day.tolist() == [14, 21]


def test_an_action_that_the_rules_lack(log):
    report, frames = bring(log, "own-action")
    assert frames.actions["action"].tolist() == ["swap", "peek", "remove"]
    assert "counted under its own name: peek" in str(report)
