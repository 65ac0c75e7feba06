"""Pages that share a process work one at a time, but never wait for ever."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from blufflab.server.light.turns import Turns


def beside_stuck_work(turns, wait_seconds):
    """Whether other work was done within so long, while some work was stuck in its turn."""
    started, freed, done = threading.Event(), threading.Event(), threading.Event()

    def stick():
        started.set()
        freed.wait()

    with ThreadPoolExecutor(2) as threads:
        threads.submit(turns.take, stick)
        started.wait()
        threads.submit(turns.take, done.set)
        was_done = done.wait(wait_seconds)
        freed.set()
    assert done.is_set()
    return was_done


def test_work_waits_for_its_turn():
    assert not beside_stuck_work(Turns(patience_seconds=60), wait_seconds=0.1)


def test_work_goes_ahead_of_a_stuck_thread_once_patience_runs_out():
    assert beside_stuck_work(Turns(patience_seconds=0.01), wait_seconds=60)


def test_work_that_fails_gives_up_its_turn():
    turns = Turns(patience_seconds=60)
    with pytest.raises(ZeroDivisionError):
        turns.take(lambda: 1 / 0)
    assert not turns._turn.locked()
