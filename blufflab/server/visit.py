"""What the server tells a page's kernel about its visitor."""

import json
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from blufflab import network
from blufflab.menu import link_to
from engine.languages import Language
from engine.languages.catalogues import first_known
from sessions.store.log import Log
from widgets.core.pages import language_of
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
    port: int
    """0 inside Jupyter, where the server has none."""
    public_url: str
    notebooks: str
    language: str
    has_chosen_language: bool

    def as_text(self) -> str:
        return json.dumps(self)

    @classmethod
    def from_text(cls, text: str) -> "Visit":
        return cls(*json.loads(text))

    def link(self, notebook: str) -> str:
        return link_to(notebook, urlsplit(self.origin).path + "/")

    @property
    def pages_language(self) -> Language:
        return language_of(self.notebook, first_known([self.language]))

    def visitor(self, log: Log) -> Visitor:
        told: dict[str, Any] = self._asdict() | {"notebooks": Path(self.notebooks)}
        port = told.pop("port")
        return Visitor(log, lan=partial(network.addresses, port) if port else None, **told)
