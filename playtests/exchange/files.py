"""From a file's bytes to grids of cells, whatever wrote it."""

import csv
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

import chardet

from playtests.exchange.cells import MOST_COLUMNS, Allowance, Grid, Row, check_place

MOST_SHEET_BYTES = 20_000_000
MOST_ARCHIVE_BYTES = 500_000_000
_MOST_UNPACKED_BYTES = 100_000_000
HEADER_WITHIN = 30
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_LAST_LINE = "\ufdd0"
"""Read after the text. If it is swallowed, a quotation mark was never closed."""

Score = Callable[[Row], float]
"""How much a row looks like a header, which settles the separator."""


def check_size(name: str, size: int, is_archive: bool = False) -> None:
    limit = MOST_ARCHIVE_BYTES if is_archive else MOST_SHEET_BYTES
    if size > limit:
        raise ValueError(
            f"{name} is {size / 1e6:,.0f} MB, and the limit is {limit // 1_000_000} MB. Split it."
        )


def grids(
    name: str, content: bytes, encoding: str | None, score: Score, allowance: Allowance
) -> Iterator[Grid]:
    check_size(name, len(content))
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(f"{name} is an old or a locked Excel file. Save it as .xlsx or CSV.")
    if not content.startswith(b"PK\x03\x04"):
        yield _text_grid(name, content, encoding, score, allowance)
        return
    try:
        packed = zipfile.ZipFile(io.BytesIO(content))
        if sum(member.file_size for member in packed.infolist()) > _MOST_UNPACKED_BYTES:
            raise ValueError(f"{name} unpacks to more than {_MOST_UNPACKED_BYTES // 10**6} MB.")
        names = [n for n in packed.namelist() if n.lower().endswith(".csv") and "__MACOSX" not in n]
        if "xl/workbook.xml" in packed.namelist():
            from playtests.exchange.workbooks import worksheets  # openpyxl is slow to load

            yield from worksheets(name, content, allowance)
        elif not names:
            raise ValueError(f"{name} holds no sheet that can be read. Save it as .xlsx or CSV.")
        for member in names:
            yield _text_grid(f"{name}, {member}", packed.read(member), encoding, score, allowance)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise ValueError(f"{name} is damaged or locked: {error}.") from None


def _text_grid(
    name: str, content: bytes, encoding: str | None, score: Score, allowance: Allowance
) -> Grid:
    encoding = encoding or chardet.detect(content, max_bytes=len(content) + 1)["encoding"]
    try:
        text = content.decode(encoding or "").lstrip("\ufeff").rstrip("\x1a\x00")
    except (UnicodeError, LookupError):
        raise ValueError(
            f"{name} is not text in {encoding or 'any known encoding'}. Save it as CSV in UTF-8, "
            "or give --encoding."
        ) from None

    def likeness(separator: str) -> float:
        with suppress(csv.Error):
            lines = text[:50_000].splitlines()[:HEADER_WITHIN]
            return max((score(_split(line, separator)) for line in lines), default=0)
        return 0

    separator = max(_SEPARATORS, key=likeness)
    rows = _rows(name, text, separator, allowance)
    return Grid(name, rows, f"{encoding}, {_SEPARATORS[separator]}")


def _split(line: str, separator: str) -> Row:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _rows(name: str, text: str, separator: str, allowance: Allowance) -> list[Row]:
    lines = chain(io.StringIO(text, newline=""), [_LAST_LINE])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    blank: Row = []
    try:
        for row in reader:
            if any(row[MOST_COLUMNS:]) or not any(row):
                check_place(name, len(rows), len(row) if any(row) else 0)
                rows.append(blank)
            else:
                allowance.spend(name, 1, len(row))
                rows.append(row)
    except csv.Error as error:
        raise ValueError(f"{name}, line {reader.line_num}: this is not CSV ({error}).") from None
    if rows.pop() != [_LAST_LINE]:
        raise ValueError(f"{name}, row {len(rows) + 1}: a quotation mark is never closed.")
    return rows
