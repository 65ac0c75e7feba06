"""An import: any mix of files, all of it or none. Games go on while it is worked out."""

from collections.abc import Sequence
from contextlib import suppress

from playtests.frames.reading import collector_paused
from playtests.importing.options import Options
from playtests.importing.planning.plan import Plan
from playtests.importing.planning.planner import plan
from playtests.importing.reading.files import File, read
from playtests.importing.report import RefusedError, Report
from sessions.store.batches import Changes, apply
from sessions.store.log import Log, StaleError

_ATTEMPTS = 3


def import_files(log: Log, files: Sequence[File], options: Options) -> Report:
    """A ``RefusedError`` carries the report as far as it got."""
    for _ in range(_ATTEMPTS):
        with suppress(StaleError), collector_paused():
            return _attempt(log, files, options)
    raise StaleError("Nothing was imported: these playtests kept changing meanwhile. Try again.")


def _attempt(log: Log, files: Sequence[File], options: Options) -> Report:
    reading = read(log, files, options)
    planned = Plan(options) if reading.refusal else plan(log, reading.files, options)
    changes = planned.changes
    planned.changes, reading.files = Changes(), []  # a page keeps the report, and these are big
    report = Report(reading, planned)
    if report.obstacles():
        raise RefusedError(report)
    if not options.preview:
        report.number = apply(log, changes, f"an import of {report.changes()}")
        reading.choices.remember()
    return report
