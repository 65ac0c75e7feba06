"""What the pieces of a dashboard share: following some frames, and opening a deal's replay."""

import re
from collections.abc import Hashable
from typing import Any

import pandas as pd

from playtests.exporting.spreadsheet import to_csv
from playtests.exporting.tidy import plain_rows
from playtests.frames.frames import Frames
from playtests.frames.liars import LiarsFrames
from widgets.core.panel import Download, Form, Panel
from widgets.core.screen import Screen
from widgets.core.visitor import Visitor
from widgets.dashboards.filters import Filters, in_report
from widgets.dashboards.replay import Replay

Data = Any
"""Frames, or a widget whose ``value`` is some."""


def value_of(given: Any) -> Any:
    """A widget's value; anything else is its own."""
    return given.value if hasattr(given, "observe") else given


def slug(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:40].rstrip("-") or "chart"


def as_download(name: str, table: pd.DataFrame, frames: Frames | LiarsFrames) -> Download:
    if isinstance(frames, Frames) and frames.is_example:
        name, table = f"made-up-{name}", table.assign(made_up="example data")
    return Download(f"{name}.csv", to_csv(list(map(str, table.columns)), plain_rows(table)))


class Piece(Panel):
    """A subclass works out what it shows in ``update``, which is called when the frames change."""

    ticking = True

    def __init__(self, visitor: Visitor, data: Data, key: str) -> None:
        if not isinstance(value_of(data), Frames | LiarsFrames):
            raise TypeError(
                f"data must be widgets.filters() or playtests.load(), not a {type(data).__name__}."
            )
        self.log, self.data = visitor.log, data
        self.key = key
        """Tells it from the page's other pieces, in the address and in its buttons."""
        self.is_live = not in_report.get()
        """In a report, nothing can be asked of a kernel."""
        self.frames: Any = None
        self.replay: Replay | None = None
        self._updates = 0
        self.refresh()
        self.go_to(key, Form(visitor.query))

    @property
    def filters(self) -> Filters | None:
        """Those that it follows, unless it was given plain frames."""
        panel = getattr(self.data, "panel", None)
        return panel if isinstance(panel, Filters) else None

    @property
    def all_play(self) -> Any:
        """All that its filters choose from."""
        return self.filters.everything if self.filters else self.frames

    @property
    def unpooled(self) -> Any:
        """Its frames with the versions kept apart, for a piece that compares them."""
        return self.filters.unpooled if self.filters else self.frames

    def update(self) -> None:
        raise NotImplementedError

    def inputs_have_changed(self) -> bool:
        return value_of(self.data) is not self.frames

    def refresh(self) -> Hashable:
        if isinstance(self.data, Screen):  # which follows the log by itself only while it is shown
            self.data.catch_up()
        if self.inputs_have_changed():
            self.frames, self._updates = value_of(self.data), self._updates + 1
            self.replay = self.replay and self.replay.following(self.frames, self.all_play)
            self.update()
        return self._updates, self.replay and self.replay.refresh()

    @property
    def address(self) -> dict[str, str]:
        """What the page's address says of this piece."""
        return {f"replay-{self.key}": self.replay.deal if self.replay else ""}

    def go_to(self, _key: str, address: Form) -> None:
        self.watch(_key, address.text(f"replay-{self.key}"))

    def watch(self, _key: str, deal: str) -> None:
        """Open a deal's replay. With no deal, or one that is not here, close it."""
        self.replay = None
        if deal and isinstance(self.frames, Frames):
            self.replay = Replay(self.log, deal).following(self.frames, self.all_play)
