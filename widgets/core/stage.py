"""Where a page's widgets run: who is looking, and what keeps them up with the log.

A kernel has one stage. The server gives each page its own, since many share a process.
"""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from threading import RLock
from typing import ClassVar

from engine.languages import Language, catalogues
from sessions.store.database import data_folder
from sessions.store.log import Log
from widgets.core.pages import route_of
from widgets.core.visitor import Visitor

_POLL_SECONDS = 0.05


class Stage:
    of_kernel: ClassVar["Stage"]
    of_page: ClassVar[ContextVar["Stage"]] = ContextVar("stage")

    def __init__(
        self,
        visitor: Callable[[], Visitor],
        *,
        served: bool = False,
        for_a_guest: bool = False,
        link: Callable[[str], str] = route_of,
    ) -> None:
        """``link`` says where a notebook opens, if the page is served."""
        self.visitor, self.served, self.link = visitor, served, link
        self.for_a_guest = for_a_guest
        """Known even if the log cannot be opened, when there is no visitor to ask."""
        self.lock = RLock()
        """JupyterLab sends taps on another thread than the cells', and they share one log."""
        self.is_empty = True
        self._polls: set[Callable[[], None]] = set()
        self._polling: asyncio.Task[None] | None = None
        catalogues.look_in(data_folder() / catalogues.FOLDER)

    @classmethod
    def current(cls) -> "Stage":
        return cls.of_page.get(cls.of_kernel)

    @property
    def is_plain_voila(self) -> bool:
        return not self.served and "VOILA_REQUEST_URL" in os.environ

    def speak(self, language: Language) -> None:
        """From now on, the page is drawn in this language."""
        Language.of_process = language

    def follow(self, poll: Callable[[], None]) -> None:
        """Keep calling ``poll``. One task calls them all, on the loop that was last in use."""
        self._polls.add(poll)
        with suppress(RuntimeError):  # with no loop, there is no browser either
            self._polling = asyncio.get_running_loop().create_task(self._keep_polling())

    def unfollow(self, poll: Callable[[], None]) -> None:
        self._polls.discard(poll)

    def tell_if_written(self) -> None:
        """A chance to wake other pages, where they do not poll."""

    async def _keep_polling(self) -> None:
        while self._polls and self._polling is asyncio.current_task():
            await asyncio.to_thread(self._poll_all)  # so that a thinking bot holds up no tap
            await asyncio.sleep(_POLL_SECONDS)

    def _poll_all(self) -> None:
        for poll in list(self._polls):
            poll()


def notebooks_folder() -> Path | None:
    """The kit's notebooks, if the kernel was started among them."""
    here = Path.cwd()
    holds_kit = (each for each in (here, *here.parents) if (each / "play/room.ipynb").is_file())
    return next(holds_kit, None)


@cache
def _owner(data: Path) -> Visitor:
    return Visitor(Log(data), notebooks=notebooks_folder())


Stage.of_kernel = Stage(lambda: _owner(data_folder()))
