"""On a site or in JupyterLab, a student takes their work as a file or a code, for a teacher."""

import re
from collections.abc import Hashable
from datetime import date

from engine import selfcheck
from engine.languages import _, ngettext
from engine.words import listed
from sessions.classes import coding
from sessions.classes.hand_in import HandIn
from sessions.rooms import codes
from sessions.text import NAME_LENGTH, tidy
from widgets.core.confirm import Confirm
from widgets.core.formats import link
from widgets.core.panel import Download, Form, Go, Panel
from widgets.core.screen import Screen
from widgets.core.stage import Stage
from widgets.core.visitor import Visitor
from widgets.opening import show

_SIGNATURE = "signature"


def in_words(hand_in: HandIn) -> str:
    keys = [each.key.split("/") for each in hand_in.work]
    levels = sum(key[0] == "level" for key in keys)
    occasions = dict.fromkeys(key[1].partition("-")[0] for key in keys if key[0] == "check")
    parts = []
    if hand_in.answers:
        parts.append(ngettext("%(num)s answer", "%(num)s answers", len(hand_in.answers)))
    if levels:
        parts.append(ngettext("%(num)s finished level", "%(num)s finished levels", levels))
    if tried := coding.results_in(each.key for each in hand_in.work):
        parts.append(
            ngettext(
                "%(num)s coding exercise (%(passed)s passed)",
                "%(num)s coding exercises (%(passed)s passed)",
                len(tried),
                passed=sum(tried.values()),
            )
        )
    checks = {"before": _("the check before"), "after": _("the check after")}
    return listed([*parts, *(checks[occasion] for occasion in occasions)])


class HandingIn(Panel):
    template = "site/handing_in.html"
    is_in_a_notebook = False

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.confirm = Confirm()
        self.is_editing = False

    def refresh(self) -> Hashable:
        self.learner = self.visitor.learner()
        signed = self.learner.note(_SIGNATURE)
        self.whole = HandIn.of(self.learner, signed.get("name", ""), signed.get("code", ""))
        return self.visitor.learning.changes()

    @property
    def summary(self) -> str:
        return in_words(self.whole)

    def first_day(self, hand_in: HandIn) -> date | None:
        return date.fromtimestamp(hand_in.answers[0].at) if hand_in.answers else None

    def sign(self, form: Form) -> None:
        name = tidy(form.text("name"), _("Your name"), NAME_LENGTH, required=True)
        code = codes.read_code(form.text("code"))
        if code and len(code) not in codes.PERSONAL_CODE_LENGTHS:
            raise ValueError(
                _("Your own code has 8 or 12 letters. If you have none, leave it empty.")
            )
        self.learner.save(_SIGNATURE, name=name, code=code)
        self.is_editing = False

    def edit(self) -> None:
        self.is_editing = True

    def take(self, _how: str) -> Download:
        name, today = self.whole.name, date.fromtimestamp(self.visitor.log.now())
        heading = _("Bluff Lab homework, %(day)s: %(work)s.", day=today, work=self.summary)
        advice = _("Give this file to the class board, under Homework.")
        text = f"{heading}\n{advice}\n\n{self.whole.code()}\n"
        stem = re.sub(r"\W+", "-", name).strip("-")
        return Download(f"homework-{stem}-{today}.txt", text.encode())

    def erase(self) -> Go:
        self.visitor.log.erase(self.learner.session)
        return Go(link("home"))


class HandingInCode(HandingIn):
    """In a student's own kernel, it also takes what ``selfcheck.check`` finds, as that happens."""

    is_in_a_notebook = ticking = True

    def __init__(self, visitor: Visitor) -> None:
        super().__init__(visitor)
        self._saved: dict[str, bool] = {}

    def refresh(self) -> Hashable:
        if (results := dict(selfcheck.results)) != self._saved:
            coding.save(self.visitor.learner(), results)
            self._saved = results
        return super().refresh()

    def erase(self) -> Go:
        selfcheck.results.clear()
        return super().erase()


def hand_in() -> Screen:
    """A student's work as a file or a code, which the class board takes as homework."""
    return show(HandingIn if Stage.current().served else HandingInCode)
