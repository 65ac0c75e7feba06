"""Importing and exporting from a page."""

import re
from collections.abc import Hashable
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from typing import Any

from playtests.exporting.files import exported
from playtests.importing import merging
from playtests.importing.options import Options
from playtests.importing.planning.plan import Question
from playtests.importing.reading.files import File
from playtests.importing.reading.kinds import roles_in
from playtests.importing.report import RefusedError, Report, first_few
from playtests.importing.steps import import_files
from sessions.session import playtests_in
from sessions.sheets.header import header_range
from sessions.sheets.kinds import Kind
from sessions.sheets.table import Preview
from sessions.store.batches import Batch, batches
from sessions.store.settings import REVISIONS
from widgets.core.columns import ENCODINGS
from widgets.core.confirm import Confirm
from widgets.core.formats import day
from widgets.core.panel import Download, Form, Panel
from widgets.core.visitor import Visitor
from widgets.playtesting.columns import SheetColumns

MOST_UPLOAD_BYTES = 8_000_000
_MOST_LISTED = 20
_MANY_QUESTIONS = 10
FORMS = {".xlsx": "Excel workbook", ".zip": "CSV files", ".jsonl": "Archive, to merge elsewhere"}
SOURCES = {"": "People’s play", "simulation": "Simulations", "example": "The made-up example"}
_SETTINGS = {
    "--day-first": "“Dates”",
    "--minutes": "“A bare 7”",
    "--hours-are-minutes": "“7:30:00 means 7 min 30 s”",
    "--date": "“Rows without a date”",
    "--playtest": "“Rows without a playtest”",
    "--encoding": "“Encoding”",
}


class Transfer(Panel):
    template = "playtesting/transfer.html"
    most_bytes = MOST_UPLOAD_BYTES
    forms = FORMS
    sources = SOURCES
    encodings = ENCODINGS

    def __init__(self, visitor: Visitor) -> None:
        self.log, self.asking = visitor.log, Confirm()
        self._start([])

    def _start(self, files: list[File]) -> None:
        self.files, self.options = files, Options()
        self.report: Report | None = None
        self.refusal = self.header_rows = ""
        self.needs_settings = False

    def refresh(self) -> Hashable:
        return self.log.settings.get(REVISIONS), tuple(self.log.streams("playtest"))

    @property
    def sheets(self) -> list[SheetColumns]:
        previews = self.report.reading.previews if self.report and self.files else []
        return [
            SheetColumns(key, each, roles_in(each.holds), partial(self._set_kind, each))
            for key, each in enumerate(previews)
        ]

    @property
    def questions(self) -> list[Question]:
        """With very many, those that are still open come first."""
        asked = list(self.report.plan.questions.values()) if self.report else []
        if len(asked) > _MANY_QUESTIONS:
            asked.sort(key=lambda each: each.answer is not None)
        return asked

    def worded(self, lines: list[str]) -> list[str]:
        return list(map(_as_settings, first_few(lines)))

    def changes(self) -> list[tuple[Batch, str, str]]:
        """Each with its time and its playtests, the latest first."""
        titles, found = self.playtests(), []
        for change in reversed(batches(self.log)[-_MOST_LISTED:]):
            named = [titles[each] for each in change.sessions if each in titles]
            more = [f"{len(named) - 2:,} more"] if named[2:] else []
            at = datetime.fromtimestamp(change.at)
            found.append((change, f"{day(at)}, {at:%H:%M}", "; ".join(named[:2] + more)))
        return found

    def playtests(self) -> dict[str, str]:
        return {"": "All playtests"} | {
            each.id: each.title for each in playtests_in(self.log)[::-1]
        }

    def upload(self, form: Form) -> None:
        self._start(form.files())
        self._run()

    def configure(self, form: Form) -> None:
        header = header_range(form.text("header")) if form.text("header") else None
        self.header_rows = form.text("header")
        self._run(
            day_first={"day": True, "month": False}.get(form.text("order")),
            unit=form.choice("unit", ("", "minutes", "seconds")) or None,
            hours_are_minutes=form.flag("hours"),
            day=date.fromisoformat(form.text("date")) if form.text("date") else None,
            playtest=form.text("playtest") or None,
            encoding=form.choice("encoding", ENCODINGS) or None,
            header=header,
        )

    def _set_kind(self, preview: Preview, place: int, kind: Kind) -> None:
        before, heading = self.options, preview.columns[place].heading
        self._run(columns={**before.columns, heading: str(kind)})
        if self.refusal and not self.sheets:  # keep the table, or there would be no way back
            refusal, self.options = self.refusal, before
            self._run()
            raise ValueError(refusal)

    def skip(self, setting: str, wanted: bool) -> None:
        self._run(**{setting: wanted})

    def answer(self, key: str, yes: bool) -> None:
        self._run(answers={**self.options.answers, key: yes})

    def confirm(self) -> None:
        if self._run(preview=False):
            self.files = []

    def _run(self, preview: bool = True, **settings: Any) -> bool:
        self.options, self.refusal = replace(self.options, preview=preview, **settings), ""
        try:
            self.report = import_files(self.log, self.files, self.options) if self.files else None
        except RefusedError as error:
            self.report, self.refusal = error.report, _as_settings(error.report.refusal)
            messages = [self.refusal, *self.worded(error.report.reading.odd_cells)]
            self.needs_settings |= any("below" in message for message in messages)
            return False
        return True

    def take_back(self, number: int) -> str:
        change = merging.take_back(self.log, number)
        self._run()
        return f"Took back {change.summary}."

    def export(self, form: Form) -> Download:
        suffix, source = form.choice("form", FORMS), form.choice("source", SOURCES) or None
        session = None if source else form.choice("playtest", self.playtests()) or None
        names, with_design = not form.flag("anonymous"), form.flag("design")
        content = exported(self.log, suffix, source, names, session, with_design)
        what = "made-up-example" if source == "example" else source or "playtests"
        return Download(f"trinity-{what}-{date.fromtimestamp(self.log.now())}{suffix}", content)


def _as_settings(message: str) -> str:
    """The importer names command-line options; here they are settings on the page."""

    def setting(found: re.Match[str]) -> str:
        return f"{'S' if found[1] == 'G' else 's'}et {_SETTINGS[found[2]]} below"

    flags, message = "|".join(_SETTINGS), message.replace("give --column", "say so above")
    return re.sub(rf"([Gg])ive ({flags})(?: or --[a-z-]+| [A-Z-]+)?", setting, message)
