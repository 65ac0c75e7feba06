"""An import: any mix of files, all of it or none."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from engine.words import counted
from playtests.exchange import archive, files, headers, own_rows
from playtests.exchange.layout import Layout
from playtests.exchange.matching import Matcher
from playtests.exchange.merging import merge_entries
from playtests.exchange.options import Options, Report
from playtests.exchange.own_tables import Rows, TableMerger
from playtests.exchange.sheets import Entry, Sheet
from playtests.exchange.tidy import DICTIONARY
from sessions.store.log import Log

File = tuple[str, bytes]


class _RollBackError(Exception):
    """Ends a preview, which is a real import that is never committed."""


def files_at(paths: Sequence[Path]) -> Iterator[File]:
    for path in paths:
        inside = sorted(path.glob("*.csv")) if path.is_dir() else [path]
        if not inside:
            raise ValueError(f"{path} holds no CSV files.")
        for each in inside:
            with each.open("rb") as file:
                start = file.read(100)
                files.check_size(each.name, each.stat().st_size, archive.is_archive(start))
                yield each.name, start + file.read(files.MOST_ARCHIVE_BYTES)


def import_files(log: Log, given: Sequence[File], options: Options) -> Report:
    report = Report(preview=options.preview)
    archives = [file for file in given if archive.is_archive(file[1][:100])]
    tables: defaultdict[str, Rows] = defaultdict(list)
    sheets: list[list[Entry]] = []
    for name, content in (file for file in given if file not in archives):
        _read(name, content, options, report, tables, sheets)
    with suppress(_RollBackError), log.transaction():
        matcher = Matcher(log, report)
        for name, content in archives:
            archive.merge_archive(log, name, content, matcher, report)
        if tables:
            TableMerger(log, matcher, report).take(tables)
        merge_entries(sheets, matcher, report)
        if report.conflicts and not options.skip_conflicts:
            advice = (
                "Mend the file, or give --skip-conflicts to keep what is stored and add the rest."
            )
            heading = f"Nothing was imported: {counted(len(report.conflicts), 'conflict')}."
            raise ValueError("\n".join([heading, *report.conflict_lines(), advice]))
        if options.preview:
            raise _RollBackError
    return report


def _likeness(row: files.Row) -> int:
    return 100 if own_rows.table_of(row) else headers.likeness(row)


def _read(
    name: str,
    content: bytes,
    options: Options,
    report: Report,
    tables: defaultdict[str, Rows],
    sheets: list[list[Entry]],
) -> None:
    understood = False
    for grid in files.grids(name, content, options.encoding, _likeness):
        table = own_rows.table_of(grid.rows[0]) if grid.rows else None
        layout = None if table else Layout.find(grid)
        understood |= bool(table or layout)
        if layout:
            sheet = Sheet(layout, options)
            sheets.append(list(sheet.entries()))
            report.read += sheet.describe()
        elif table and table != DICTIONARY:
            tables[table] += (rows := own_rows.read_rows(grid, table, options))
            report.read.append(f"{grid.name}: {counted(len(rows), 'row')} of our own {table}.")
        elif not table:
            report.read.append(f"{grid.name}: ignored, as it has no header that is known here.")
    if not understood:
        raise ValueError(
            f"{name} has no header that is known here. A sheet of deals needs the columns session, "
            "deal and duration; one of actions, session, deal and action; one of feedback, session "
            "and its questions."
        )
