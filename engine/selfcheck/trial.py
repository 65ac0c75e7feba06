"""Calling a student's function, and putting what went wrong into words."""

from collections.abc import Callable
from random import Random
from typing import Any, NoReturn

from engine.cards import Cards


class NotWrittenError(Exception):
    pass


class MissError(Exception):
    pass


class Trial:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self.calls = 0
        self._latest_call = ""
        """As a student could type it."""

    def call(self, *arguments: Any) -> Any:
        self._latest_call = f"{self._function.__name__}({', '.join(map(_shown, arguments))})"
        self.calls += 1
        try:
            result = self._function(*arguments)
        except Exception as error:
            self.miss(
                f"raised {type(error).__name__}: {error}", "Run that call alone to see where."
            )
        if result is None and self.calls == 1:
            raise NotWrittenError(
                "returns nothing yet. Replace the ... with code that ends in a return, not a print."
            )
        return result

    def expect(self, wanted: object, hint: str, *arguments: Any) -> None:
        given = self.call(*arguments)
        if (list(given) if isinstance(given, tuple) else given) != wanted:
            hint = "Every way through it needs a return." if given is None else hint
            self.miss(f"gave {given!r}, but should give {wanted!r}", hint)

    def miss(self, what: str, hint: str) -> NoReturn:
        raise MissError(f"{self._latest_call} {what}.\n  Hint: {hint}")


def _shown(argument: Any) -> str:
    if isinstance(argument, Cards | int | float | str):
        return repr(argument)
    return "rng" if isinstance(argument, Random) else getattr(argument, "__name__", "view")


Task = Callable[[Trial, Random], None]
