"""Reading all the files of one import."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engine.words import counted
from playtests.design import Design
from playtests.importing.offers import CopyFile, SheetFile
from playtests.importing.options import Options
from playtests.importing.reading import archive, own_rows
from playtests.importing.reading.choices import Choices
from playtests.importing.reading.own_tables import OwnTables
from playtests.importing.reading.proposing import propose
from playtests.importing.reading.rows import answer_columns
from playtests.importing.reading.sheet import read_sheet
from sessions.sheets.cells import Grid
from sessions.sheets.files import grids
from sessions.sheets.header import header_rows
from sessions.sheets.limits import MOST_SHEET_BYTES, Allowance, check_size
from sessions.sheets.table import Preview, Table
from sessions.store.log import Log

File = tuple[str, bytes]
MOST_RESPONSES, MOST_ANSWERS = 100_000, 600_000
"""Responses are written while games wait, so there can be fewer of them than of other rows."""


@dataclass
class Reading:
    choices: Choices
    files: list[CopyFile | SheetFile] = field(default_factory=list)
    previews: list[Preview] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    odd_cells: list[str] = field(default_factory=list)
    refusal: str = ""
    """Why the reading stopped, if it did."""


def files_at(paths: Sequence[Path]) -> Iterator[File]:
    total = 0
    for path in paths:
        inside = sorted(path.glob("*.csv")) if path.is_dir() else [path]
        if not inside:
            raise ValueError(f"{path} holds no CSV files.")
        for each in inside:
            with each.open("rb") as file:
                size, is_archive = each.stat().st_size, archive.is_archive(file.peek(100))
                check_size(each.name, size, archive.MOST_BYTES if is_archive else MOST_SHEET_BYTES)
                check_size("All this", total := total + size, archive.MOST_BYTES)
                yield each.name, file.read(size or MOST_SHEET_BYTES + 1)  # a pipe has no size


def read(log: Log, files: Sequence[File], options: Options) -> Reading:
    reader = _Reader(log, options)
    try:
        for name, content in files:
            reader.read_file(name, content)
        reader.finish()
    except ValueError as error:
        reader.reading.refusal = str(error)
    return reader.reading


class _Reader:
    def __init__(self, log: Log, options: Options) -> None:
        self.reading = Reading(Choices(log, options.columns))
        self._log, self._options, self._allowance = log, options, Allowance()
        self._own_tables = OwnTables(log)
        self._sheets: list[Table] = []

    def read_file(self, name: str, content: bytes) -> None:
        if archive.is_archive(content[:100]):
            self.reading.files.append(file := archive.read_archive(name, content))
            self.reading.remarks += [
                f"{name}: an archive of {counted(len(file.offers), 'playtest')}."
            ]
            return
        found = grids(name, content, self._options.encoding, self._allowance)
        if not [grid.name for grid in found if self._read_grid(grid)]:
            raise ValueError(
                f"{name} has no header that is known here. A sheet of deals needs the columns "
                "session, deal and duration; one of actions, session, deal and action; one of "
                "feedback, its questions. Rename them, or give --column."
            )

    def _read_grid(self, grid: Grid) -> bool:
        reading = self.reading
        if own := own_rows.table_of(grid.rows[0]) if grid.rows else None:
            if own in own_rows.COLUMNS:
                self._own_tables.add(own, rows := own_rows.read_rows(grid, own, self._options))
                reading.remarks.append(
                    f"{grid.name}: {counted(len(rows), 'row')} of our own {own}."
                )
            return True
        header = self._options.header or header_rows(grid.rows, reading.choices.is_known)
        if header and any(grid.rows[header.start : header.stop]):
            table = Table(grid, header, self._allowance)
            chosen = reading.choices.of([column.heading for column in table.columns])
            propose(table, chosen, Design(self._log).questions)
            reading.previews.append(table.preview())
            if table.holds:
                table.refuse_spilt_rows()
                self._sheets.append(table)
                reading.remarks += table.remarks
                return True
        reading.remarks.append(f"{grid.name}: ignored, as it has no header that is known here.")
        return False

    def finish(self) -> None:
        """Rows are read only now, so that every file has its preview even if one is refused."""
        self.reading.choices.refuse_unused()
        responses = sum(len(each.numbers) for each in self._sheets if each.holds == "feedback")
        answers = sum(c.counts.total() for each in self._sheets for c in answer_columns(each))
        if responses > MOST_RESPONSES or answers > MOST_ANSWERS:
            raise ValueError(
                f"One import takes {MOST_RESPONSES:,} responses and {MOST_ANSWERS:,} answers at "
                "most. Split it."
            )
        self.reading.files += self._own_tables.files()
        while self._sheets:  # each is let go of as soon as it is read
            file, odd_cells = read_sheet(self._sheets.pop(0), self._options)
            self.reading.files.append(file)
            self.reading.odd_cells += odd_cells
