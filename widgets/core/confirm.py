"""Asking once more before a step that cannot be undone."""

from collections.abc import Callable

from widgets.core.panel import Result


class Confirm:
    """Holds which question is open. The ``confirm`` macro draws it."""

    def __init__(self) -> None:
        self.asked: str | None = None

    def ask(self, key: str | None) -> None:
        self.asked = key

    def offer(self, method: Callable[..., Result], *args: object) -> Callable[[str], Result]:
        def confirmed(_key: str) -> Result:
            self.asked = None
            return method(*args)

        return confirmed
