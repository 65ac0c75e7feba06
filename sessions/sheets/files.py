"""From a file's bytes to grids of cells, whatever wrote it."""

import csv
import io
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

import chardet

from sessions.sheets.cells import SEPARATORS, Grid, Row
from sessions.sheets.limits import MOST_COLUMNS, Allowance, check_place, check_size

_MOST_UNPACKED_BYTES = 100_000_000
_LAST_LINE = "\ufdd0"
"""Read after the text. If it is swallowed, a quotation mark was never closed."""


def grids(
    name: str,
    content: bytes,
    encoding: str | None,
    allowance: Allowance,
    likely_encodings: Sequence[str] | None = None,
) -> Iterator[Grid]:
    """One for a CSV file; one for each sheet of a workbook, or each CSV file in a zip.

    If no encoding is given, it is detected among the likely ones, or else among all.
    """
    check_size(name, len(content))
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(f"{name} is an old or a locked Excel file. Save it as .xlsx or CSV.")
    if not content.startswith(b"PK\x03\x04"):
        yield _text_grid(name, content, encoding, allowance, likely_encodings)
        return
    try:
        packed = zipfile.ZipFile(io.BytesIO(content))
        if sum(member.file_size for member in packed.infolist()) > _MOST_UNPACKED_BYTES:
            raise ValueError(f"{name} unpacks to more than {_MOST_UNPACKED_BYTES // 10**6} MB.")
        names = [n for n in packed.namelist() if n.lower().endswith(".csv") and "__MACOSX" not in n]
        if "xl/workbook.xml" in packed.namelist():
            from sessions.sheets.workbooks import worksheets  # openpyxl is slow to load

            yield from worksheets(name, content, allowance)
        elif not names:
            raise ValueError(f"{name} holds no sheet that can be read. Save it as .xlsx or CSV.")
        for member in names:
            unpacked = packed.read(member)
            yield _text_grid(f"{name}, {member}", unpacked, encoding, allowance, likely_encodings)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise ValueError(f"{name} is damaged or locked: {error}.") from None


def _text_grid(
    name: str,
    content: bytes,
    encoding: str | None,
    allowance: Allowance,
    likely_encodings: Sequence[str] | None,
) -> Grid:
    if not encoding:
        found = chardet.detect(
            content,
            max_bytes=len(content) + 1,
            include_encodings=likely_encodings,
            no_match_encoding="utf-8",
        )
        encoding = found["encoding"]
    try:
        text = content.decode(encoding or "").lstrip("\ufeff").rstrip("\x1a\x00")
    except (UnicodeError, LookupError):
        raise ValueError(
            f"{name} is not text in {encoding or 'any known encoding'}. Save it as CSV in UTF-8, "
            "or give --encoding."
        ) from None

    regularity = {each: _regularity(text, each) for each in SEPARATORS}
    separator = max(regularity, key=regularity.__getitem__) if any(regularity.values()) else ","
    return Grid(name, _rows(name, text, separator, allowance), encoding or "", separator)


def _regularity(text: str, separator: str) -> int:
    """The right separator gives many rows of one width."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        lines = io.StringIO(text[:100_000], newline="")
        for row in islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 200):
            widths[len(row)] += 1
    return max((rows * min(width, 4) for width, rows in widths.items() if width > 1), default=0)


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
