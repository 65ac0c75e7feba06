"""On a site, a playtester sees what would go to the designer, and takes it as one file."""

import re
from collections.abc import Hashable
from datetime import date
from functools import partial

from playtests import unhosted
from sessions.session import SOURCES, playtests_in
from widgets.core.confirm import Confirm
from widgets.core.formats import link
from widgets.core.panel import Download, Go, Panel
from widgets.core.screen import Screen
from widgets.core.visitor import Visitor
from widgets.opening import show


class Sending(Panel):
    template = "site/sending.html"

    def __init__(self, contact: str, visitor: Visitor) -> None:
        self.log = visitor.log
        self.contact = contact
        self.confirm = Confirm()
        self.is_taken = False

    def refresh(self) -> Hashable:
        self.shared = unhosted.to_share(self.log)
        return self.log.database.version()

    @property
    def contact_link(self) -> str | None:
        if re.fullmatch(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", self.contact):
            return f"mailto:{self.contact}?subject=Trinity%20Poker%20playtest"
        return self.contact if re.fullmatch(r"https?://\S+", self.contact) else None

    def take(self, suffix: str) -> Download:
        """A phone's share sheet takes ``.txt``, and not ``.jsonl``."""
        self.is_taken = True
        first = self.shared[0].session.name.split()[-1]
        name = f"trinity-playtest-{first}-{date.fromtimestamp(self.log.now())}{suffix}"
        return Download(name, unhosted.archive_of(self.log))

    def erase(self) -> Go:
        self.log.erase(*(session.id for session in playtests_in(self.log, SOURCES)))
        return Go(link("home"))


def sending(contact: str) -> Screen:
    return show(partial(Sending, contact))
