"""Backups that fail say so, restoring loses as little as it can, and erasures finish."""

import os
import sqlite3
import threading
import time
from contextlib import closing

import pytest

from sessions.session import Session, playtests_in
from sessions.store import backups, database, keeper, restoring
from sessions.store import log as log_module
from sessions.store.database import DamagedError, StorageError
from sessions.store.log import Log
from tests.serving import until
from tests.sessions.support import stored_bytes
from tests.widgets.support import Page
from widgets.core.notice import Notice
from widgets.core.stage import Stage
from widgets.core.visitor import Visitor


def spoil_page(path, text):
    content = bytearray(path.read_bytes())
    start = content.index(text) // 4096 * 4096
    content[start : start + 4096] = b"\xff" * 4096
    path.write_bytes(content)


@pytest.fixture
def damaged(tmp_path):
    """A log with one bad page, and a playtest that is newer than its backup."""
    with Log(tmp_path) as log, log.transaction():
        old = Session.open(log, "playtest", "Older")
        for number in range(300):
            log.personal.put(old.id, str(number), "remark", text=f"Filler {number:03}" * 9)
        old.add_player("Ansa")
        log.database.run("INSERT INTO erasing VALUES ('gone', NULL)")
    log = Log(tmp_path)
    newer = Session.open(log, "playtest", "Newer")
    for name in ("Quillon", "Vesper"):
        newer.add_player(name)
    log.database.close()
    spoil_page(log.database.path, b"Filler 150")
    return tmp_path


def test_damage_in_a_big_log_is_said_once_a_backup_meets_it(damaged, monkeypatch, capsys):
    monkeypatch.setattr(log_module, "_QUICK_TO_VERIFY_BYTES", 0)
    with Log(damaged) as log:
        log.verify()
        with keeper.keeping_backups(damaged):
            pass
        assert "Backups have stopped" in capsys.readouterr().err
        with pytest.raises(DamagedError, match="blufflab restore"):
            log.verify()
    restoring.restore(damaged)
    assert backups.trouble(damaged) is None


def test_a_backup_that_cannot_be_written_is_said_until_one_can(log):
    (log.folder / "backups").touch()
    assert not backups.take(log.database)
    assert "The latest backup failed" in backups.trouble(log.folder)
    (log.folder / "backups").unlink()
    assert backups.take(log.database)
    assert backups.trouble(log.folder) is None


@pytest.mark.parametrize("is_host", [True, False])
def test_only_the_hosts_pages_say_that_a_backup_failed(log, monkeypatch, is_host):
    monkeypatch.setattr(Stage, "of_kernel", Stage(lambda: Visitor(log, is_host=is_host)))
    (log.folder / "backups").touch()
    backups.take(log.database)
    assert ("backup failed" in Page(Notice("A page", ""), log).text) == is_host


def test_newer_work_is_rescued_and_outlasts_an_erasure(damaged):
    rescued = restoring.restore(damaged).rescued
    with Log(damaged) as log:
        assert list((damaged / "backups").glob("damaged-*"))
        [older] = playtests_in(log)
        log.personal.erase(older.id, older.player_called("Ansa"))
        assert b"Ansa" not in stored_bytes(log)
    with Log(rescued) as log:
        older, newer = playtests_in(log.verify())
        assert list(newer.names().values()) == ["Quillon", "Vesper"]
        assert len(log.personal.find("remark")) == 300


def test_an_erasure_that_the_damage_cut_short_holds_after_restoring(damaged):
    log = Log(damaged)
    older = playtests_in(log)[0]
    [(player,)] = log.database.run("SELECT player FROM personal WHERE key = 'profile' LIMIT 1")
    log.database.run("INSERT INTO erasing VALUES (?, ?)", older.id, player)
    log.database.close()
    restoring.restore(damaged)
    with Log(damaged) as log:
        assert b"Ansa" not in stored_bytes(log)


def test_nothing_is_restored_under_a_running_server(damaged):
    with keeper.keeping_backups(damaged), pytest.raises(StorageError, match="still running"):
        restoring.restore(damaged)
    assert not list((damaged / "backups").glob("damaged-*"))


def test_an_erasure_that_a_reader_holds_up_is_finished_by_the_server(log, monkeypatch):
    monkeypatch.setattr(keeper, "ERASURE_SECONDS", 0.01)
    monkeypatch.setattr(database, "_ATTEMPTS_TO_EMPTY", 1)
    session = Session.open(log, "class", "Class")
    player = session.add_player("Quillon")
    with closing(sqlite3.connect(log.database.path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM personal").fetchall()
        log.personal.erase(session.id, player)
        assert b"Quillon" in stored_bytes(log)
    with keeper.keeping_backups(log.folder):
        until(lambda: not log.settings.get("traces"))
    assert b"Quillon" not in stored_bytes(log)


@pytest.mark.slow
def test_students_are_erased_while_the_class_goes_on(log):
    session, stopping = Session.open(log, "class", "Class"), threading.Event()
    players = [session.add_player(f"Quillon {number}") for number in range(5)]

    def answer():
        with Log(log.folder) as other:
            for number in range(2000):
                if stopping.wait(0.005):
                    break
                other.personal.put(session.id, "someone", f"answer/{number}", text="x" * 2000)

    students = [threading.Thread(target=answer) for _ in range(4)]
    for each in students:
        each.start()
    with keeper.keeping_backups(log.folder):
        for player in players:
            log.personal.erase(session.id, player)
        until(lambda: not (log.settings.get("traces") or log.database.run("SELECT * FROM erasing")))
        stopping.set()
        for each in students:
            each.join()
    assert b"Quillon" not in stored_bytes(log.verify())


def test_the_write_ahead_log_stays_short(log):
    for number in range(40):
        log.personal.put("", "", f"big/{number}", text="x" * 500_000)
    assert (log.folder / "log.sqlite-wal").stat().st_size < 5_000_000


def test_an_unknown_error_is_not_damage_and_an_old_sqlite_is_named(log, monkeypatch):
    with pytest.raises(StorageError, match="no such function") as raised:
        log.database.run("SELECT not_yet_invented()")
    assert not isinstance(raised.value, DamagedError)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StorageError, match=r"too old.*3\.35"):
        Log(log.folder)


def test_work_done_while_a_backup_is_written_is_still_due_for_one(log, monkeypatch):
    def work_meanwhile(copy):
        Session.open(log, "playtest", "Late")
        os.utime(copy, (time.time() + 60,) * 2)  # as if the copy took a minute more

    monkeypatch.setattr(backups, "flush", work_meanwhile)
    assert backups.take(log.database)
    assert backups.age(log.folder) > 0
