"""An import: any mix of files, all of it or none. Games go on while it is worked out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from engine.words import counted
from playtests.design import Design
from playtests.exchange import archive, files, own_rows
from playtests.exchange.cells import Allowance, Grid, Row, cell_text
from playtests.exchange.merging.archives import merge_archive
from playtests.exchange.merging.matching import Matcher
from playtests.exchange.merging.sheets import SheetMerger
from playtests.exchange.merging.tables import TableMerger, Tables
from playtests.exchange.options import Options
from playtests.exchange.report import RefusedError, Report
from playtests.exchange.sheets import headers
from playtests.exchange.sheets.choices import Choices
from playtests.exchange.sheets.kinds import LEFT_OUT
from playtests.exchange.sheets.layout import Layout
from playtests.exchange.sheets.rows import Part, Sheet
from playtests.exchange.tidy import DICTIONARY
from playtests.frames.reading import collector_paused
from sessions.store import batches
from sessions.store.draft import Draft
from sessions.store.log import Log, StaleError

File = tuple[str, bytes]
_ATTEMPTS = 3


def files_at(paths: Sequence[Path]) -> Iterator[File]:
    total = 0
    for path in paths:
        inside = sorted(path.glob("*.csv")) if path.is_dir() else [path]
        if not inside:
            raise ValueError(f"{path} holds no CSV files.")
        for each in inside:
            with each.open("rb") as file:
                files.check_size(each.name, each.stat().st_size, archive.is_archive(file.peek(100)))
                files.check_size("All this", total := total + each.stat().st_size, True)
                yield each.name, file.read(each.stat().st_size or files.MOST_SHEET_BYTES + 1)


def import_files(log: Log, given: Sequence[File], options: Options) -> Report:
    """A ``RefusedError`` carries the report as far as it got."""
    for _ in range(_ATTEMPTS):
        with suppress(StaleError), collector_paused():
            return _Import(log, options).run(given)
    raise StaleError("Nothing was imported: these playtests kept changing meanwhile. Try again.")


class _Import:
    def __init__(self, log: Log, options: Options) -> None:
        self._log, self._options, self._report = log, options, Report(options)
        self._choices, self._allowance = Choices(log, options.columns), Allowance()
        self._tables: Tables = defaultdict(list)
        self._sheets: list[Sheet] = []

    def run(self, given: Sequence[File]) -> Report:
        report, draft = self._report, Draft(self._log)
        try:
            self._plan(given, Matcher(draft, report))
        except ValueError as error:
            raise RefusedError(report, str(error)) from None
        if report.obstacles():
            raise RefusedError(report)
        if not self._options.preview:
            report.number = batches.apply(
                self._log, draft.changes(), f"an import of {report.changes()}"
            )
            self._choices.remember()
        return report

    def _plan(self, given: Sequence[File], matcher: Matcher) -> None:
        archives = [file for file in given if archive.is_archive(file[1][:100])]
        for name, content in given:
            if not archive.is_archive(content[:100]):
                self._read(name, content)
        self._choices.refuse_unused()
        parts: list[Part] = []
        while self._sheets:  # each is let go of as soon as it is read
            sheet = self._sheets.pop(0)
            parts += sheet.parts(len(self._sheets))
            self._report.odd += sheet.odd_cells
            self._report.read += sheet.remarks()
        for name, content in archives:
            files.check_size(name, len(content), is_archive=True)
            merge_archive(matcher, archive.Archive(name, content))
        if self._tables:
            TableMerger(matcher).take(self._tables)
        SheetMerger(matcher).take(parts)
        if self._report.known["response"] or self._report.updated["response"]:
            self._report.read += [
                f"“{column.heading}” is left out now. Anything that an earlier import stored of "
                "it stays, until you take that import back."
                for reading in self._report.readings
                for column in reading.columns
                if column.is_chosen and column.kind.role == LEFT_OUT
            ]

    def _read(self, name: str, content: bytes) -> None:
        grids = files.grids(name, content, self._options.encoding, _likeness, self._allowance)
        if not [grid.name for grid in grids if self._understand(grid)]:
            raise ValueError(
                f"{name} has no header that is known here. A sheet of deals needs the columns "
                "session, deal and duration; one of actions, session, deal and action; one of "
                "feedback, its questions. Rename them, or give --column."
            )

    def _understand(self, grid: Grid) -> bool:
        report = self._report
        if table := own_rows.table_of(grid.rows[0]) if grid.rows else None:
            if table != DICTIONARY:
                self._tables[table] += (rows := own_rows.read_rows(grid, table, self._options))
                report.read.append(f"{grid.name}: {counted(len(rows), 'row')} of our own {table}.")
            return True
        if layout := Layout.find(grid, self._choices.role_of, self._allowance):
            sheet = Sheet(layout, self._options, self._choices.of(layout.headings))
            report.readings.append(sheet.understand(Design(self._log).questions))
            if sheet.holds:
                self._sheets.append(sheet)
                return True
        report.read.append(f"{grid.name}: ignored, as it has no header that is known here.")
        return False


def _likeness(row: Row) -> float:
    return 100 if own_rows.table_of(row) else headers.likeness(list(map(cell_text, row)))
