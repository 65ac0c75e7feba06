import io
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import trinity
from playtests.design import Design
from playtests.exporting import tidy
from playtests.exporting.files import export_to, exported
from playtests.exporting.nameless import name_finder
from playtests.frames.cache import erase_playtests
from playtests.frames.reading import read_frames
from playtests.importing.options import Options
from playtests.importing.reading.files import files_at
from playtests.importing.steps import import_files
from playtests.measures.summary import summarise
from playtests.recorder.recording import Recording
from playtests.simulation.example import add_example
from sessions.rooms.members import Member
from sessions.session import Session
from sessions.store.log import Log
from sessions.versions import Version
from tests.conftest import Clock
from tests.engine.support import NOVEL
from tests.playtests.importing_support import (
    FIXTURES,
    bring,
    everything,
    fill,
    take,
)
from tests.sessions.support import finish, new_room, new_table, stored_bytes

TEXT = st.text(max_size=20).map(lambda text: text + "x") | st.sampled_from(
    ["=1+1", "'=1", "-2", "@a", 'a,"b"', "NA", "007", "True", "<b>é</b>"]
)


@settings(max_examples=10)
@given(seed=st.integers(0, 1000), text=TEXT)
@pytest.mark.parametrize("suffix", [".jsonl", ".zip", ".xlsx"])
@pytest.mark.slow
def test_export_then_import_gives_equal_frames(tmp_path_factory, suffix, seed, text):
    folder = tmp_path_factory.mktemp("logs")
    with Log(folder / "a", Clock()) as ours, Log(folder / "b") as theirs:
        fill(ours, seed, text)
        content = exported(ours, suffix)
        bring(theirs, content)
        assert everything(theirs) == everything(ours)
        assert (
            bring(theirs, content).plan.added.total()
            == bring(ours, content).plan.added.total()
            == 0
        )


@pytest.mark.parametrize("suffix", [".jsonl", ".zip", ".xlsx"])
def test_a_versions_own_actions_make_the_round_trip(log, tmp_path, suffix):
    table = new_table(log, NOVEL, 3)
    for seed in range(4):
        finish(table, log.now)
        table.start_deal(table.turn, seed=seed)
    assert {"peek", "snatch"} & set(read_frames(log).actions["action"])
    with Log(tmp_path / "theirs") as theirs:
        bring(theirs, exported(log, suffix))
        assert everything(theirs) == everything(log)


@pytest.mark.parametrize("order", [(".zip", ".jsonl"), (".jsonl", ".xlsx")])
def test_two_forms_of_one_night_add_up_to_one(log, tmp_path, order):
    fill(log)
    with Log(tmp_path / "theirs") as theirs:
        for suffix in order:
            bring(theirs, exported(log, suffix))
        take(theirs, "deals", "actions", "feedback")
        assert summarise(read_frames(theirs)) == summarise(read_frames(log))


@pytest.mark.parametrize("suffix", [".jsonl", ".zip"])
def test_a_sheet_imported_on_both_machines_counts_once(log, tmp_path, suffix):
    fill(log)
    with Log(tmp_path / "theirs") as theirs:
        take(theirs, "deals", "actions", "feedback")
        bring(theirs, exported(log, suffix))
        assert summarise(read_frames(theirs)) == summarise(read_frames(log))


def test_tables_can_be_imported_one_at_a_time(log, tmp_path):
    fill(log)
    export_to(log, tmp_path / "out")
    with Log(tmp_path / "theirs") as theirs:
        for name in ("deals", "actions", "answers", "sessions"):
            import_files(theirs, list(files_at([tmp_path / "out" / f"{name}.csv"])), Options())
        assert summarise(read_frames(theirs)) == summarise(read_frames(log))


def test_a_later_archive_extends_an_earlier_one_and_a_fork_is_a_conflict(log, tmp_path):
    table = new_table(log)
    with Log(tmp_path / "theirs") as theirs:
        bring(theirs, exported(log, ".jsonl"))
        finish(table, log.now)
        bring(theirs, exported(log, ".jsonl"))
        assert everything(theirs) == everything(log)
        type(table)(theirs, table.id).close()
        table.start_deal(table.turn)
        with pytest.raises(ValueError, match="went on differently"):
            bring(theirs, exported(log, ".jsonl"))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text.replace(b'"format":2', b'"format":4'), "newer Bluff Lab"),
        (lambda text: text.replace(b'"kind":"stamped"', b'"kind":"filmed"'), "newer.*filmed"),
        (lambda text: text[: text.rindex(b'{"type":"record"')], "cut short"),
        (lambda text: text.replace(b'"key":"profile"', b'"key":"photo"'), "newer.*photo"),
        (lambda text: text.replace(b'"kind":"recording"', b'"kind":"film"'), "newer.*film"),
        (lambda text: re.sub(rb'"at":[\d.]+', b'"at":NaN', text), r"line \d+"),
        (lambda text: re.sub(rb'"began":[\d.]+', b'"began":1e300', text), "not a real one"),
        (lambda text: text.replace(b"Second player", b"x" * 100_000), "100,000 characters"),
        (lambda text: text.replace(b'"players":4', b'"players":4000000000'), "out of range"),
        (lambda text: text[:-30], r"line \d+"),
        (lambda text: text.replace(b'"move":"open', b'"move":"add'), "do not replay"),
        (lambda text: text.replace(b'"kind":"playtest"', b'"kind":"class"'), "damaged"),
    ],
)
def test_a_spoilt_archive_adds_nothing(log, tmp_path, spoil, cause):
    fill(log)
    with Log(tmp_path / "theirs") as theirs:
        with pytest.raises(ValueError, match=cause):
            bring(theirs, spoil(exported(log, ".jsonl")))
        assert not theirs.streams()


def test_exports_leave_out_classes_and_names_on_request(log):
    fill(log)

    room = new_room(log, 1)
    secret = Member(room, room.members[0]).name
    assert secret.encode() not in exported(log, ".jsonl")
    assert room.session.id.encode() not in exported(log, ".jsonl")
    tables = tidy.tables(read_frames(log), name_finder(log))
    assert "Zyxwv" not in repr([tables[name] for name in ("players", "stamps", "answers")])
    described = {(table, column) for table, column, _ in tables.pop("dictionary")[1]}
    assert described == {(name, column) for name in tables for column in tables[name][0]}


def test_formulas_stay_text(log):
    fill(log, text="=1+1")
    book = openpyxl.load_workbook(io.BytesIO(exported(log, ".xlsx")))
    cells = [cell for sheet in book for row in sheet for cell in row if cell.value == "=1+1"]
    assert {cell.data_type for cell in cells} == {"s"}
    assert b",'=1+1," in exported(log, ".csv")


def test_an_export_never_replaces_someones_own_sheet(log, tmp_path):
    shutil.copytree(FIXTURES / "sheets", tmp_path / "mine")
    with pytest.raises(ValueError, match="not an earlier export"):
        export_to(log, tmp_path / "mine")


def test_a_deleted_playtest_leaves_no_trace(log):
    fill(log)
    sessions = read_frames(log).sessions
    assert b"Zyxwv" in stored_bytes(log)
    erase_playtests(log, *sessions["session"][:2])
    assert b"Zyxwv" not in stored_bytes(log)
    assert len(read_frames(log).deals) == 6


def test_a_version_is_fixed_once_a_playtest_uses_it(log):
    design, version = Design(log), Version("Passing", trinity.Rules(allow_pass=True))
    design.save(version._replace(note="first thought"))
    design.save(version, replacing="Passing")
    Session.open(log, "playtest", "Night", version=design.version_called("passing"))
    with pytest.raises(ValueError, match="in use"):
        design.save(version._replace(rules=trinity.Rules()), replacing="Passing")
    assert design.versions()["Passing"] == version


def test_two_groups_versions_of_one_name_stay_apart(log):
    for rules in (trinity.Rules(rounds=2), trinity.Rules(ante=2)):
        session = Session.open(log, "playtest", "Night", version=Version("Fast", rules))
        Recording.open(session, ["a", "b"]).start_deal()
    assert read_frames(log).deals["version"].tolist() == [
        "Fast (Rounds: 2 · Ante: 1)",
        "Fast (Rounds: 3 · Ante: 2)",
    ]


@pytest.mark.parametrize("stored", ["log.sqlite", "archive.jsonl"])
def test_format_1_always_opens(tmp_path, stored):
    if stored == "log.sqlite":
        with closing(sqlite3.connect(tmp_path / stored)) as database:
            database.executescript((FIXTURES / "format-1" / "log.sql").read_text("utf-8"))
    with Log(tmp_path) as log:
        if stored != "log.sqlite":
            bring(log, (FIXTURES / "format-1" / stored).read_bytes())
        frames = read_frames(log)
    assert frames.deals["source"].value_counts().to_dict() == {"sheet": 6, "screen": 2, "table": 1}
    assert summarise(frames) == {
        "sessions": 4,
        "deals": 8,
        "unfinished_deals": 1,
        "median_deal_seconds": 360.0,
        "actions": {"open": 3, "swap": 6, "add": 4, "recover": 1, "remove": 1, "bet": 6, "call": 2},
        "responses": 4,
        "versions": {
            "Standard": {"deals": 6, "median_deal_seconds": 412.5},
            "Stealing": {"deals": 1, "median_deal_seconds": 139.4},
            "rounds=2": {"deals": 1, "median_deal_seconds": 57.4},
        },
    }
    assert frames.stamps["note"].tolist() == ["Made-up note"]


@pytest.mark.slow
def test_the_examples_many_kinds_of_deal_survive_our_own_tables(log, tmp_path):
    add_example(log)
    with Log(tmp_path / "theirs") as theirs:
        bring(theirs, exported(log, ".zip", "example"))
        assert everything(theirs, "example") == everything(log, "example")
        assert read_frames(theirs).sessions.empty


def test_a_town_that_many_give_does_not_survive_an_export_without_names(log):
    towns = ["Kraków", "Kraków", "Nowy Sącz", "Kraków", "Nowy Sącz", "Kraków"]
    rows = [f"Night,Tester {n},4,{town},Yes" for n, town in enumerate(towns)]
    form = "\n".join(["session,name,I enjoyed the game.,Skąd jesteś?,Would you buy it?", *rows])
    import_files(log, [("form.csv", form.encode())], Options(encoding="utf-8"))
    header, rows = tidy.tables(read_frames(log), name_finder(log))["answers"]
    texts = Counter(row[header.index("text")] for row in rows)
    assert texts == {None: 6, "Yes": 6, "answer 1": 4, "answer 2": 2}
