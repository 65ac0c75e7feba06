"""A fault in the log names the host's files, so a guest is only sent to the host."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.blufflab.support import patched
from tests.clients import Client
from tests.serving import Kit

pytestmark = pytest.mark.slow
ADVICE = "Please tell your teacher or host."
FULL_DISK = """
from sessions.rooms import members
from sessions.store.database import StorageError

def fail(log, *_arguments):
    raise StorageError(f"{log.folder} is full.")

members.check_code = fail
"""


def test_only_the_host_reads_why_the_log_cannot_be_opened(tmp_path):
    async def visit(kit):
        guest, host = Client(kit.url), Client(kit.url)
        await host.fetch(f"/?key={kit.key}")
        for client in (guest, host):
            await client.open("/play/liars")
            await client.leave()
        return guest.html, host.html

    with Kit(tmp_path) as kit:
        with closing(sqlite3.connect(tmp_path / "log.sqlite")) as log:
            log.execute("PRAGMA user_version = 99")
        for_guest, for_host = asyncio.run(visit(kit))
    assert ADVICE in for_guest
    assert str(tmp_path) not in for_guest
    assert str(tmp_path) in for_host


def test_a_stranger_whose_code_cannot_be_checked_is_not_told_why(tmp_path):
    with Kit(tmp_path, "--public-url", "https://a.example", command=patched(FULL_DISK)) as kit:
        page = asyncio.run(Client(kit.url).fetch("/play/room?code=ABCDEFGH")).body.decode()
    assert ADVICE in page
    assert str(tmp_path) not in page
