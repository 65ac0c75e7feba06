"""What only a real kernel has. A page may turn out to need it while its cells run."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import NoReturn

on_missing: ContextVar[Callable[[str], None]] = ContextVar("on missing", default=lambda _: None)
"""Is told why the running page needs a real kernel, so that the server can give it one."""


def refuse(library: str) -> NoReturn:
    on_missing.get()(f"it uses {library}")
    raise ImportError(f"{library} cannot be used on this page.")
