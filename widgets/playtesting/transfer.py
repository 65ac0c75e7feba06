"""Importing and exporting from a page."""

import re
from dataclasses import replace
from datetime import date

from playtests.exchange.exporting import exported
from playtests.exchange.importing import File, import_files
from playtests.exchange.options import Options, Report
from sessions.session import playtests_in
from widgets.core.panel import Download, Form, Panel
from widgets.core.visitor import Visitor

MOST_UPLOAD_BYTES = 8_000_000
FORMS = {".xlsx": "Excel workbook", ".zip": "CSV files", ".jsonl": "Archive, to merge elsewhere"}
SOURCES = {"": "People’s play", "simulation": "Simulations", "example": "The made-up example"}
_SETTINGS = {
    "--day-first": "“Dates”",
    "--minutes": "“A bare 7”",
    "--hours-are-minutes": "“7:30:00 means 7 min 30 s”",
    "--date": "“Rows without a date”",
    "--playtest": "“Rows without a playtest”",
    "--skip-conflicts": "“Keep what is stored”",
    "--encoding": "“Encoding”",
}


class Transfer(Panel):
    template = "playtesting/transfer.html"
    most_bytes, forms, sources = MOST_UPLOAD_BYTES, FORMS, SOURCES

    def __init__(self, visitor: Visitor) -> None:
        self.log = visitor.log
        self.files: list[File] = []
        self.options = Options()
        self.report: Report | None = None
        self.refusal, self.was_refused = "", False

    def playtests(self) -> dict[str, str]:
        return {"": "All playtests"} | {
            each.id: each.title for each in playtests_in(self.log)[::-1]
        }

    def upload(self, form: Form) -> None:
        self.files, self.options, self.was_refused = form.files(), Options(), False
        self._run(preview=True)

    def configure(self, form: Form) -> None:
        self.options = Options(
            day_first={"day": True, "month": False}.get(form.text("order")),
            unit=form.choice("unit", ("", "minutes", "seconds")) or None,
            hours_are_minutes=form.flag("hours"),
            day=date.fromisoformat(form.text("date")) if form.text("date") else None,
            playtest=form.text("playtest") or None,
            encoding=form.text("encoding") or None,
            skip_conflicts=form.flag("skip"),
        )
        self._run(preview=True)

    def confirm(self) -> None:
        self._run(preview=False)
        self.files = self.files if self.refusal else []

    def _run(self, preview: bool) -> None:
        self.report, self.refusal = None, ""
        try:
            if self.files:
                self.report = import_files(
                    self.log, self.files, replace(self.options, preview=preview)
                )
        except ValueError as error:
            self.refusal, self.was_refused = _as_settings(str(error)), True

    def export(self, form: Form) -> Download:
        suffix, source = form.choice("form", FORMS), form.choice("source", SOURCES) or None
        session = None if source else form.choice("playtest", self.playtests()) or None
        content = exported(self.log, suffix, source, not form.flag("anonymous"), session)
        what = "made-up-example" if source == "example" else source or "playtests"
        return Download(f"trinity-{what}-{date.fromtimestamp(self.log.now())}{suffix}", content)


def _as_settings(message: str) -> str:
    """The importer names command-line options; here they are settings on the page."""

    def setting(found: re.Match[str]) -> str:
        return f"{'S' if found[1] == 'G' else 's'}et {_SETTINGS[found[2]]} below"

    flags = "|".join(_SETTINGS)
    return re.sub(rf"([Gg])ive ({flags})(?: or --[a-z-]+| [A-Z-]+)?", setting, message)
