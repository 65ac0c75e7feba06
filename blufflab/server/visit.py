"""What the server tells a page's kernel about its visitor."""

import json
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from blufflab import network
from sessions.store.log import Log
from widgets.core.visitor import Visitor

HEADER = "X-Blufflab-Visit"
"""The server sets this on each request itself, and Voila hands it to the kernel."""
VARIABLE = "HTTP_X_BLUFFLAB_VISIT"


class Visit(NamedTuple):
    device: str
    is_host: bool
    invitation: str
    address: str
    origin: str
    notebook: str
    query: dict[str, str]
    lan_port: int | None
    notebooks: str

    def as_text(self) -> str:
        return json.dumps(self)

    @classmethod
    def from_text(cls, text: str) -> "Visit":
        return cls(*json.loads(text))

    def visitor(self, log: Log) -> Visitor:
        told: dict[str, Any] = self._asdict() | {"notebooks": Path(self.notebooks)}
        port = told.pop("lan_port")
        return Visitor(log, lan=partial(network.addresses, port) if port else None, **told)
