from concurrent.futures import ThreadPoolExecutor

import pytest

from sessions.store.log import Log


class Clock:
    """Stands still until a test moves it."""

    def __init__(self):
        self.now = 1_795_000_000.0

    def __call__(self):
        return self.now

    def wait(self, seconds):
        self.now += seconds


@pytest.fixture
def clock():
    return Clock()


def _quick_log(folder, clock):
    """It does not wait for the disk after each write, which only a power cut could show."""
    log = Log(folder, clock)
    log.database.run("PRAGMA synchronous = OFF")
    return log


@pytest.fixture
def log(tmp_path, clock):
    with _quick_log(tmp_path / "data", clock) as opened:
        yield opened


@pytest.fixture
def theirs(tmp_path, clock):
    """Another copy of the kit."""
    with _quick_log(tmp_path / "theirs", clock) as opened:
        yield opened


@pytest.fixture
def here():
    """An executor that starts no process."""
    with ThreadPoolExecutor(1) as executor:
        yield executor
