"""The page on which a host builds a site, and takes it as a zip."""

from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from playtests.design import Design
from playtests.feedback import USUAL_QUESTIONS, Question
from playtests.journal import Journal
from sessions.store.log import Log
from sessions.tables.autopilot import SlowWork
from sessions.text import NOTE_LENGTH, tidy
from sessions.versions import STANDARD, Version
from widgets.core.bookmarks import chosen_other, chosen_version, version_names
from widgets.core.panel import Download, Form, Panel
from widgets.core.visitor import Visitor

PARTS = {"course": "The course", "playtest": "The playtest", "both": "Both"}
CONTACT_LENGTH = 200
_SETTING = "site"


class Plan(NamedTuple):
    """All that a site is told. It has nothing else from the log."""

    part: str = "both"
    version: Version = STANDARD
    questions: tuple[Question, ...] = USUAL_QUESTIONS
    invitation: str = ""
    contact: str = ""
    other: Version | None = None
    """A second version, which alternates with the first."""
    rulebooks: tuple[dict[str, Any], ...] = ()

    @property
    def versions(self) -> tuple[Version, ...]:
        return (self.version, self.other) if self.other else (self.version,)

    def with_rulebooks(self, log: Log) -> "Plan":
        return self._replace(rulebooks=tuple(Journal(log).rulebooks(self.versions)))

    @property
    def course(self) -> bool:
        return self.part != "playtest"

    @property
    def playtest(self) -> bool:
        return self.part != "course"

    def tidied(self) -> "Plan":
        if self.part not in PARTS:
            raise ValueError(f"A site has the course, the playtest or both, not {self.part!r}.")
        for version in self.versions:
            version.rules.require_no_house_rules(version.name)
        if self.other and self.other.rules == self.version.rules:
            raise ValueError("The two versions have the same rules. Choose another.")
        if len(self.invitation) > NOTE_LENGTH:
            raise ValueError(f"The invitation can have up to {NOTE_LENGTH:,} characters.")
        contact = tidy(self.contact, "The contact", CONTACT_LENGTH)
        return self._replace(invitation=self.invitation.strip(), contact=contact)


class Built(NamedTuple):
    content: bytes
    left_out: list[str]


class Builder(Panel):
    template = "site/builder.html"
    ticking = True
    parts, contact_length = PARTS, CONTACT_LENGTH

    def __init__(
        self, visitor: Visitor, part: str, build: Callable[[Plan, Path | None], Built]
    ) -> None:
        self.visitor, self._build = visitor, build
        self.part = Plan(part).tidied().part
        self.plan: Plan | None = None
        """Of the site that is being built, or has been."""
        self.built: Built | None = None
        self.failure = ""

    def refresh(self) -> Hashable:
        self.versions = version_names(self.visitor)
        self.last = self.visitor.log.settings.get(_SETTING, {})
        return tuple(self.versions), repr(self.last)

    @property
    def tab_state(self) -> dict[str, str]:
        return {"part": self.part}

    def resume(self, state: Form) -> None:
        self.part = state.choice("part", PARTS)

    def choose(self, part: str) -> None:
        self.part = part

    def start(self, form: Form) -> None:
        log, plan = self.visitor.log, Plan(self.part)
        if plan.playtest:
            version, questions = chosen_version(self.visitor, form), Design(log).questions
            words = form.text("invitation"), form.text("contact")
            other = chosen_other(self.visitor, form)
            plan = Plan(self.part, version, questions, *words, other).tidied().with_rulebooks(log)
            kept = {"version": version.name, "invitation": plan.invitation, "contact": plan.contact}
            log.settings.put(_SETTING, kept | {"other": form.text("other")})
        self.plan, self.failure = plan, ""

    def due_work(self) -> SlowWork | None:
        return partial(self._work, self.plan) if self.plan and not self.built else None

    def _work(self, plan: Plan) -> Callable[[], None]:
        try:
            return partial(setattr, self, "built", self._build(plan, self.visitor.notebooks))
        except (ValueError, OSError) as error:
            return partial(self._fail, str(error))

    def _fail(self, cause: str) -> None:
        self.plan, self.failure = None, cause

    def download(self) -> Download | None:
        return self.built and Download(f"bluff-lab-{self.part}.zip", self.built.content)

    def change(self) -> None:
        self.plan = self.built = None
