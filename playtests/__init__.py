"""The designer's work: recording, feedback, import and export, frames, measures and the lab.

pandas loads with the first frame, because students' kernels import this package too.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Literal, overload

from sessions.store.log import Log

if TYPE_CHECKING:
    from pandas import DataFrame

    from playtests.frames.frames import Frames
    from playtests.frames.liars import LiarsFrames

__all__ = ["actions", "deals", "example", "load", "sessions"]


@overload
def load(
    data: str | Path | None = ..., source: str | None = ..., *, game: Literal["trinity"] = ...
) -> "Frames": ...
@overload
def load(data: str | Path | None = ..., *, game: Literal["liars"]) -> "LiarsFrames": ...
def load(
    data: str | Path | None = None, source: str | None = None, *, game: str = "trinity"
) -> "Frames | LiarsFrames":
    """All frames of one game: people's play, unless a source such as ``"simulation"`` is named."""
    from playtests.frames.liars import read_liars
    from playtests.frames.reading import read_frames

    if game not in ("trinity", "liars"):
        raise ValueError(f"There is no game {game!r}. Choose from: trinity, liars.")
    if game == "liars" and source not in (None, "screen"):
        raise ValueError("Liar’s Poker is logged only from screens, so it has no other source.")
    with Log(data) as log:
        return read_liars(log.verify()) if game == "liars" else read_frames(log.verify(), source)


def example() -> "Frames":
    """Frames of made-up playtests, to try an analysis on. Nothing is added to your log."""
    from playtests.frames.reading import read_frames
    from playtests.simulation.example import add_example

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
