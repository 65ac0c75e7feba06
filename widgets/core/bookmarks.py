"""The playtest and the room that a host's browser is working on, which its pages share."""

from datetime import date

from playtests.design import Design
from sessions.people import devices
from sessions.session import Session, playtests_in
from sessions.versions import Version
from widgets.core.panel import Form
from widgets.core.visitor import HOSTING, Visitor


def current_playtest(visitor: Visitor) -> Session | None:
    """The one last opened here, or else today's latest."""
    if record := devices.recall(visitor.log, visitor.device, devices.PLAYTEST):
        return Session(visitor.log, record.session)
    today = date.fromtimestamp(visitor.log.now())
    return next((each for each in playtests_in(visitor.log)[::-1] if each.day == today), None)


def make_current(visitor: Visitor, session: str) -> None:
    devices.remember(visitor.log, visitor.device, devices.PLAYTEST, session)


def start_hosting(visitor: Visitor, session: str) -> None:
    """The rooms page and the class board open at this one."""
    devices.remember(visitor.log, visitor.device, HOSTING, session)


def version_names(visitor: Visitor) -> dict[str, str]:
    return {name: name for name in Design(visitor.log).versions()}


def other_versions(visitor: Visitor) -> dict[str, str]:
    """For the choice of a second version, which alternates with the first."""
    return {"": "No other"} | version_names(visitor)


def chosen_other(visitor: Visitor, form: Form) -> Version | None:
    versions = Design(visitor.log).versions()
    return versions[form.choice("other", versions)] if form.text("other") else None


def chosen_version(visitor: Visitor, form: Form) -> Version:
    versions = Design(visitor.log).versions()
    return versions[form.choice("version", versions)]
