"""The form for a playtest's name, date, place and rules."""

import re
from collections.abc import Callable
from datetime import date

from sessions.session import Session
from widgets.core.bookmarks import (
    chosen_other,
    chosen_version,
    make_current,
    other_versions,
    version_names,
)
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor


class Details(Panel):
    template = "playtesting/details.html"

    def __init__(
        self, visitor: Visitor, done: Callable[[str], None], session: Session | None = None
    ) -> None:
        """With no ``session``, it starts a playtest. ``done`` is given the id once it is saved."""
        self.visitor, self.session = visitor, session
        self._done = done

    @property
    def versions(self) -> dict[str, str]:
        return version_names(self.visitor)

    @property
    def others(self) -> dict[str, str]:
        return other_versions(self.visitor)

    @property
    def chosen(self) -> list[str | None]:
        """The version and the one that alternates with it: the playtest's own, or a link's."""
        if self.session:
            return [self.session.version.name, self.session.other and self.session.other.name]
        return [self.visitor.query.get(name) for name in ("version", "other")]

    @property
    def day(self) -> date | None:
        return self.session.day if self.session else date.fromtimestamp(self.visitor.log.now())

    def save_details(self, form: Form) -> None:
        log, session = self.visitor.log, self.session
        name, place = form.text("name"), form.text("place")
        try:
            day = date.fromisoformat(form.text("date")) if form.text("date") else None
        except ValueError:
            raise ValueError("Write the date as year-month-day, such as 2026-11-14.") from None
        with log.transaction():
            if session and session.is_played:
                session.edit(name, day, place, session.version)
            elif session:
                session.edit(name, day, place, chosen_version(self.visitor, form))
                session.alternate_with(chosen_other(self.visitor, form))
            else:
                version = chosen_version(self.visitor, form)
                session = Session.open(
                    log, "playtest", name, source="table", day=day, place=place, version=version
                )
                session.alternate_with(chosen_other(self.visitor, form))
                add_players(session, form.text("players"))
            make_current(self.visitor, session.id)
        self._done(session.id)


def add_players(session: Session, typed: str) -> list[str]:
    with session.changing():
        return [session.add_player(name) for name in re.split("[,;\n]", typed) if name.strip()]
