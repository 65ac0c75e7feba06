import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from blufflab.keys import host_key, is_host_key
from sessions.session import Session
from sessions.store import database
from sessions.store.database import StorageError
from sessions.store.log import Event, Log, StaleError
from tests.sessions.support import finish, move, new_table, stored_bytes

NOTE = Event("note", 1.0, {"text": "é ' \" ; --"})


def test_an_append_must_name_the_last_event(log):
    log.create("s", "test", "s", [NOTE])
    log.append("s", 1, [NOTE])
    for stale in (0, 1, 3):
        with pytest.raises(StaleError):
            log.append("s", stale, [NOTE])
    assert log.read("s") == [NOTE, NOTE]


def test_a_newer_log_is_refused_untouched(tmp_path):
    with Log(tmp_path) as log:
        log.database.run("PRAGMA user_version = 4")
    before = stored_bytes(log)
    with pytest.raises(StorageError, match="newer Bluff Lab"):
        Log(tmp_path)
    assert stored_bytes(log) == before


def test_a_damaged_log_is_refused_untouched(tmp_path):
    (tmp_path / "log.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(StorageError, match="cannot be read"):
        Log(tmp_path)
    assert (tmp_path / "log.sqlite").read_bytes() == b"not a database" * 100


def test_a_locked_log_says_so_and_makes_no_move(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0)
    with Log(tmp_path) as log, closing(sqlite3.connect(log.database.path)) as other:
        table = new_table(log)
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="locked by another program"):
            move(table)
        other.rollback()
        move(table)
        assert len(table.deal.moves) == 1


def test_a_full_disk_says_so_and_leaves_no_half_move(log):
    table = new_table(log, people=8)
    log.database.run("PRAGMA max_page_count = 1")  # SQLite reads this as: no more than now
    with pytest.raises(StorageError, match="disk is full"):
        finish(table)
    saved = log.head(table.id)
    assert table.refresh() == saved == len(log.read(table.id))
    log.database.run("PRAGMA max_page_count = 100000")
    finish(table)
    assert table.deal.end


def test_a_rolled_back_move_is_forgotten(log):
    table = new_table(log)

    def move_then_fail():
        with log.transaction():
            move(table)
            raise StorageError

    with pytest.raises(StorageError):
        move_then_fail()
    table.refresh()
    assert table.deal.moves == []


WRITER = """
import sys
from sessions.store.log import Event, Log, StaleError
log, name = Log(sys.argv[1]), sys.argv[2]
with log.transaction():
    if log.head("shared") is None:
        log.create("shared", "test", "shared", [])
for number in range(20):
    for attempt in range(100_000):
        try:
            log.append("shared", log.head("shared"), [Event(name, 0, {"number": number})])
            break
        except StaleError:
            pass
"""


@pytest.mark.slow
def test_thirty_processes_writing_at_once_lose_and_duplicate_nothing(tmp_path):
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, tmp_path, str(n)]) for n in range(30)
    ]
    assert [writer.wait(timeout=120) for writer in writers] == [0] * 30
    with Log(tmp_path) as log:
        events = log.read("shared")
    for name in range(30):
        assert [e.body["number"] for e in events if e.kind == str(name)] == list(range(20))


def test_erasure_leaves_no_trace_in_the_files(log):
    session = Session.open(log, "class", "Class Zebulon")
    players = [session.add_player(f"Quillon {n:03}") for n in range(200)]
    with Log(log.folder):  # another kernel has the log open
        log.personal.erase(session.id, players[77])
        assert b"Quillon 077" not in stored_bytes(log)
        assert b"Quillon 078" in stored_bytes(log)
        log.erase(session.id)
        assert b"Quillon" not in stored_bytes(log)
        assert b"Zebulon" not in stored_bytes(log)


def test_the_host_key_lasts_and_nothing_else_passes(log):
    key = host_key(log.folder)
    assert host_key(log.folder) == key
    assert is_host_key(log.folder, key)
    assert not any(is_host_key(log.folder, other) for other in (None, "", key[:-1], "é"))


def test_a_write_waits_until_it_is_on_the_disk(tmp_path):
    full = 2
    with Log(tmp_path) as log:
        assert log.database.run("PRAGMA synchronous") == [(full,)]
