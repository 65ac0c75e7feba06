"""The log's format, its backups, and what happens when it is damaged."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

import playtests
from playtests.design import Design
from playtests.feedback import USUAL_QUESTIONS
from playtests.frames import cache
from playtests.frames.reading import read_frames
from playtests.importing.merging import take_back
from sessions.session import Session, playtests_in
from sessions.store import backups, formats, keeper, restoring
from sessions.store.database import DamagedError, NewerError, StorageError
from sessions.store.log import Event, Log, StaleError
from sessions.versions import STANDARD
from tests.blufflab.support import blufflab, refusal, summary
from tests.playtests.importing_support import (
    FIXTURES,
    comments,
    everything,
    fill,
    take,
)
from tests.serving import until
from tests.sessions.support import stored_bytes

NIGHT, SECOND_PLAYER = "b46d7fdf3746746a5ed496f8", "8eac6b01da535c0498e7c964"


def format_1(folder, journal="wal", number=1):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "log.sqlite")) as database:
        database.executescript((FIXTURES / f"format-{number}" / "log.sql").read_text("utf-8"))
        database.execute(f"PRAGMA journal_mode = {journal}")
    return contents(folder / "log.sqlite")[1]


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        tables = [database.execute(f"SELECT * FROM {t}") for t in ("streams", "events", "personal")]
        rows = [[row[:5] for row in table] for table in tables]  # without format 3's batch
        return database.execute("PRAGMA user_version").fetchone()[0], rows


def assert_upgraded(folder, rows):
    assert contents(folder / "log.sqlite") == (3, rows)
    assert contents(folder / "backups" / "format-1.sqlite") == (1, rows)
    assert not list(folder.rglob("*.part"))


def test_format_1_is_backed_up_and_keeps_every_row(tmp_path):
    rows = format_1(tmp_path)
    with Log(tmp_path):
        assert_upgraded(tmp_path, rows)


def outline(log):
    frames = read_frames(log)
    return {
        "playtests": sorted(frames.sessions["name"]),
        "players": sorted(frames.players["name"]),
        "deals": len(frames.deals),
        "actions": len(frames.actions),
        "comments": sorted(comments(log)),
    }


def test_format_2_keeps_every_row_and_its_imports_and_merges_can_be_taken_back(tmp_path):
    """The fixture's outlines are what the release of format 2 gave, after each taking back."""
    rows = format_1(tmp_path, number=2)
    first, *rest = json.loads((FIXTURES / "format-2" / "after-each-take-back.json").read_text())
    with Log(tmp_path) as log:
        assert contents(tmp_path / "log.sqlite") == (3, rows)
        assert contents(tmp_path / "backups" / "format-2.sqlite") == (2, rows)
        assert outline(log) == first
        Design(log).save(STANDARD._replace(name="Saved since"))
        for expected in rest:
            take_back(log)
            assert outline(log.verify()) == expected
        assert (list(Design(log).saved), Design(log).questions) == (
            ["Saved since"],
            USUAL_QUESTIONS,
        )
        assert take(log, "deals").number == 6


def test_format_2_loses_an_archives_claim_on_the_saved_versions(tmp_path):
    format_1(tmp_path, number=2)
    playtest = "c51a91fa00c02b9e795acbba"
    with closing(sqlite3.connect(tmp_path / "log.sqlite")) as database, database:
        database.execute("INSERT INTO aliases VALUES ('design', ?1, ?1)", [playtest])
    with Log(tmp_path) as log:
        log.erase(playtest)
        assert Design(log).saved


def test_an_archive_of_format_2_opens(log):
    take(log, (FIXTURES / "format-2" / "archive.jsonl").read_bytes())
    assert outline(log)["deals"] > 0


KILLED = """
import os, sqlite3, sys
left, connect = int(sys.argv[2]), sqlite3.connect
def step(*_):
    global left
    left -= 1
    if left < 0:
        os._exit(9)
def watched(*args, **options):
    connection = connect(*args, **options)
    connection.set_trace_callback(step)
    connection.set_progress_handler(step, 300)
    return connection
from sessions.store.log import Log
if len(sys.argv) == 3:
    sqlite3.connect = watched
    Log(sys.argv[1])
else:
    log = Log(sys.argv[1])
    sqlite3.connect = watched
    log.database._connection.set_trace_callback(step)
    log.personal.erase(*sys.argv[3:])
"""


def killed_at(step, folder, *erase):
    return subprocess.run([sys.executable, "-c", KILLED, folder, str(step), *erase]).returncode


@pytest.mark.slow
def test_an_upgrade_survives_being_killed_at_each_step(tmp_path):
    formats_left = set()
    for step in range(0, 500, 2):
        folder = tmp_path / str(step)
        rows = format_1(folder)
        if not killed_at(step, folder):
            break
        version, left = contents(folder / "log.sqlite")
        assert left == rows
        formats_left.add(version)
        with Log(folder):
            assert contents(folder / "log.sqlite") == (3, rows)
            assert contents(folder / "backups" / "format-1.sqlite") == (1, rows)
    assert formats_left == {1, 3}


@pytest.mark.slow
def test_an_erasure_that_is_killed_is_finished_by_the_next_to_open_the_log(tmp_path):
    outcomes = set()
    for step in range(0, 500, 5):
        folder = tmp_path / str(step)
        format_1(folder)
        if not killed_at(step, folder, NIGHT, SECOND_PLAYER):
            break
        with Log(folder) as log:
            is_there = SECOND_PLAYER in log.personal.names(NIGHT)
            assert (b"Second player" in stored_bytes(log)) == is_there
            outcomes.add(is_there)
    assert outcomes == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("journal", ["wal", "delete"])
def test_several_processes_upgrade_at_once(tmp_path, journal):
    rows = format_1(tmp_path, journal)
    script = "import sys; from sessions.store.log import Log; print(); input(); Log(sys.argv[1])"
    command, pipe = [sys.executable, "-uc", script, tmp_path], subprocess.PIPE
    openers = [subprocess.Popen(command, stdin=pipe, stdout=pipe, bufsize=0) for _ in range(6)]
    for opener in openers:
        opener.stdout.readline()
    for opener in openers:
        opener.stdin.write(b"\n")
    for opener in openers:
        opener.communicate(timeout=120)
    assert [opener.returncode for opener in openers] == [0] * 6
    assert_upgraded(tmp_path, rows)


def test_no_upgrade_without_a_backup(tmp_path):
    rows = format_1(tmp_path)
    (tmp_path / "backups").touch()
    with pytest.raises(StorageError, match="cannot be backed up"):
        Log(tmp_path)
    assert contents(tmp_path / "log.sqlite") == (1, rows)


def test_erasure_reaches_every_backup(tmp_path):
    format_1(tmp_path)
    with Log(tmp_path) as log:
        (tmp_path / "backups" / "left.part").write_bytes(b"Second player")
        (tmp_path / "backups" / "damaged-log.sqlite").write_bytes(b"Second player")
        log.personal.erase(NIGHT, SECOND_PLAYER)
        assert b"Second player" not in stored_bytes(log)
        with pytest.raises(StaleError, match="erased"):
            log.personal.put(NIGHT, SECOND_PLAYER, "rating/any", rating=3)
        log.erase(*(info.id for info in log.streams("class")))
        assert b"Sunny Heron" not in stored_bytes(log)
        for name in ("format-1.sqlite", "recent.sqlite"):
            assert contents(tmp_path / "backups" / name)[1] == contents(log.database.path)[1]


def test_an_unknown_kind_of_event_is_called_newer(log):
    session = Session.open(log, "playtest", "Night")
    log.append(session.id, 1, [Event("filmed", 0, {})])
    with pytest.raises(NewerError, match=r"newer Bluff Lab.*filmed"):
        session.refresh()


def overwrite(path, place, garbage):
    with path.open("rb+") as file:
        file.seek(place)
        file.write(garbage)


DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "gone": lambda path: path.unlink(),
    "cut short": lambda path: os.truncate(path, 9000),
    "garbled": lambda path: overwrite(path, path.read_bytes().index(b'"deck"'), b"\xff" * 40),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_log_is_named_and_the_backup_brings_it_back(tmp_path, clock, damage):
    with Log(tmp_path, clock) as log:
        fill(log)
        before = everything(log)
    DAMAGE[damage](log.database.path)
    for _ in range(2):
        with pytest.raises(DamagedError, match="blufflab restore"):
            playtests.load(tmp_path)
    restoring.restore(tmp_path)
    with Log(tmp_path) as log:
        assert everything(log) == before


def test_a_damaged_log_never_replaces_the_backup(tmp_path, clock):
    with Log(tmp_path, clock) as log:
        fill(log)
    sound = backups.latest(tmp_path).read_bytes()
    DAMAGE["garbled"](log.database.path)
    with Log(tmp_path) as log:
        Session.open(log, "playtest", "Later")
    assert backups.latest(tmp_path).read_bytes() == sound


def test_a_running_server_keeps_the_backup_fresh(log, monkeypatch):
    monkeypatch.setattr(keeper, "ERASURE_SECONDS", 0.01)
    monkeypatch.setattr(keeper, "BACKUP_SECONDS", 0)
    with keeper.keeping_backups(log.folder):
        Session.open(log, "playtest", "Zebulon")
        until(lambda: (path := backups.latest(log.folder)) and b"Zebulon" in path.read_bytes())
    assert contents(backups.latest(log.folder))[0] == formats.FORMAT


@pytest.mark.slow
def test_restoring_in_a_terminal(tmp_path):
    blufflab("import", FIXTURES / "sheets" / "deals.csv", "--data", tmp_path)
    assert "is sound" in refusal("restore", "--data", tmp_path)
    (tmp_path / "log.sqlite").write_bytes(b"")
    assert "has been emptied" in refusal("serve", "--data", tmp_path)
    assert "is back as it was" in blufflab("restore", "--data", tmp_path).stdout
    assert summary(tmp_path)["deals"] == 6


@pytest.mark.slow
def test_a_damaged_cache_never_changes_the_frames(log, monkeypatch):
    monkeypatch.setattr(cache, "_WORTH_SAVING", 1)
    fill(log)
    right, path, rng = everything(log), cache.path_of(log, "screen"), Random(1)
    sound = path.read_bytes()
    for place in range(0, len(sound), 1000):
        path.write_bytes(sound)
        overwrite(path, place, rng.randbytes(512))
        assert everything(log) == right, place


@pytest.mark.parametrize("is_old", [True, False])
def test_a_read_only_folder_can_be_read_and_stays_untouched(tmp_path, monkeypatch, is_old):
    format_1(tmp_path)
    if not is_old:
        playtests.load(tmp_path)
    before = {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not bind root
    with Log(tmp_path) as log:
        assert len(read_frames(log.verify()).deals) == 9
        with pytest.raises(StorageError, match="cannot be written to"):
            playtests_in(log)[0].add_player("Ansa")
    assert {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")} == before
