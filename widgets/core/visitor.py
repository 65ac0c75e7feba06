"""Who is looking at this kernel's page."""

import json
import os
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from sessions.classes.learner import Learner
from sessions.rooms.members import Member
from sessions.store.database import data_folder
from sessions.store.keys import is_host_key
from sessions.store.log import Log

SERVED_VARIABLE = "BLUFFLAB_SERVED"
VISIT_HEADER = "X-Blufflab-Visit"
"""The server sets this on each request itself, and Voila hands it to the kernel."""
VISIT_VARIABLE = "HTTP_X_BLUFFLAB_VISIT"


def is_served() -> bool:
    """Whether ``blufflab serve`` started this kernel, rather than JupyterLab."""
    return SERVED_VARIABLE in os.environ


@dataclass
class Visitor:
    log: Log
    device: str = "this computer"
    key: str | None = None
    """What the browser offered as the host's key. None in JupyterLab, whose user owns the files."""
    invitation: str = ""
    """What it offered as an invitation to record."""
    address: str = ""
    origin: str = ""
    notebook: str = ""
    query: dict[str, str] = field(default_factory=dict)

    @property
    def is_host(self) -> bool:
        return self.key is None or is_host_key(self.log.folder, self.key)

    def member(self) -> Member | None:
        return Member.on(self.log, self.device)

    @property
    def in_class(self) -> bool:
        member = self.member()
        return bool(member and member.room.is_class)

    def learner(self) -> Learner:
        if (member := self.member()) and member.room.is_class:
            return Learner(self.log, member.room.session.id, member.player)
        return Learner.alone(self.log, self.device)


def current_visitor() -> Visitor:
    log = _log(data_folder())
    if not is_served():
        return Visitor(log)
    return Visitor(log, **json.loads(os.environ[VISIT_VARIABLE]))


@cache
def _log(folder: Path) -> Log:
    return Log(folder)
