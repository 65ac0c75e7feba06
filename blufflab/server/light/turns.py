"""Threads that work one at a time, where none waits long for one that is slow or stuck."""

import threading
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


class Turns:
    def __init__(self, patience_seconds: float) -> None:
        self._patience_seconds = patience_seconds
        self._turn = threading.Lock()

    def take(self, work: Callable[[], Result]) -> Result:
        """Do the work in turn, or out of turn once patience has run out."""
        has_turn = self._turn.acquire(timeout=self._patience_seconds)
        try:
            return work()
        finally:
            if has_turn:
                self._turn.release()
