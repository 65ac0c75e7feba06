"""Who has a page open, and which. It changes too often for the log, so it is a file a device."""

import os
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sessions.people import devices
from sessions.rooms.members import MEMBER
from sessions.rooms.room import Room
from sessions.store.log import Log

HERE_SECONDS = 12
NEARBY_SECONDS = 180
"""A phone that has only just gone to sleep still gets a seat."""


class Sighting(NamedTuple):
    seconds_ago: float
    notebook: str

    @property
    def here(self) -> bool:
        return self.seconds_ago < HERE_SECONDS


def _folder(log: Log) -> Path:
    return log.folder / "presence"


def mark(log: Log, device: str, notebook: str) -> None:
    with suppress(OSError):
        _folder(log).mkdir(exist_ok=True)
        path = _folder(log) / device
        path.write_text(notebook, encoding="utf-8")
        os.utime(path, (log.now(), log.now()))


def clear(log: Log) -> None:
    shutil.rmtree(_folder(log), ignore_errors=True)


def sightings(room: Room, among: Collection[str] | None = None) -> dict[str, Sighting]:
    """The latest sighting of each member who is nearby."""
    log, seen = room.log, []
    for device, player in devices.players_by_device(log, MEMBER, room.session.id).items():
        if among is not None and player not in among:
            continue
        with suppress(OSError):
            path = _folder(log) / device
            seen.append(
                (Sighting(log.now() - path.stat().st_mtime, path.read_text("utf-8")), player)
            )
    latest_last = sorted(seen, reverse=True)
    return {player: each for each, player in latest_last if each.seconds_ago < NEARBY_SECONDS}
