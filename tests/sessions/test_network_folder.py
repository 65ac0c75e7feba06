"""A log in a network folder, where SQLite's write-ahead log is not safe."""

from types import SimpleNamespace

import psutil
import pytest

from sessions.session import Session
from sessions.store.log import Log


@pytest.mark.parametrize(
    ("kind", "options"), [("cifs", "rw"), ("nfs4", "rw"), ("NTFS", "rw,remote")]
)
def test_a_log_that_is_moved_to_a_network_folder_works_without_it(
    tmp_path, monkeypatch, kind, options
):
    with Log(tmp_path / "local") as log:
        session = Session.open(log, "playtest", "Night").id
        assert log.database.run("PRAGMA journal_mode") == [("wal",)]
    share = (tmp_path / "local").rename(tmp_path / "share")
    mounts = [
        SimpleNamespace(mountpoint=str(share), fstype=kind, opts=options),
        SimpleNamespace(mountpoint=tmp_path.anchor, fstype="ext4", opts="rw"),
    ]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)
    with Log(share) as log, Log(share) as other:
        player = Session(log, session).add_player("Ada")
        assert Session(other, session).names() == {player: "Ada"}
        other.personal.erase(session, player)
        assert [path.name for path in share.glob("log.*")] == ["log.sqlite"]
    assert b"Ada" not in (share / "log.sqlite").read_bytes()
