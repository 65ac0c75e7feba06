"""The designer's work: recording, feedback, exchange, frames, analysis and the lab.

pandas loads with the first frame, because students' kernels import this package too.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from sessions.store.log import Log

if TYPE_CHECKING:
    from pandas import DataFrame

    from playtests.frames.frames import Frames

__all__ = ["actions", "deals", "example", "load", "sessions"]


def load(data: str | Path | None = None, source: str | None = None) -> "Frames":
    """All frames of Trinity play: people's, unless a source such as ``"simulation"`` is named."""
    from playtests.frames.reading import read_frames

    with Log(data) as log:
        return read_frames(log.verify(), source)


def example() -> "Frames":
    """Frames of made-up playtests, to try an analysis on. Nothing is added to your log."""
    from playtests.frames.reading import read_frames
    from playtests.simulation.made_up import add_example

    with Log.scratch() as log:
        add_example(log)
        return read_frames(log, "example")


def sessions(data: str | Path | None = None, source: str | None = None) -> "DataFrame":
    """One row for each playtest."""
    return load(data, source).sessions


def deals(data: str | Path | None = None, source: str | None = None) -> "DataFrame":
    """One row for each deal."""
    return load(data, source).deals


def actions(data: str | Path | None = None, source: str | None = None) -> "DataFrame":
    """One row for each move."""
    return load(data, source).actions
