"""From a file's bytes to grids of cells, whatever wrote it."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

MOST_SHEET_BYTES = 20_000_000
MOST_ARCHIVE_BYTES = 500_000_000
_MOST_UNPACKED_BYTES = 200_000_000
_MOST_COLUMNS = 200
HEADER_WITHIN = 30
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = set("àáâãäåæçèéêëìíîïñòóôõöøùúûüßÄÖÜÉ‘’“”–—…€£°½")

Row = list[Any]


class Grid(NamedTuple):
    name: str
    rows: list[Row]
    form: str
    """How it was saved, in words."""


def check_size(name: str, size: int, is_archive: bool = False) -> None:
    limit = MOST_ARCHIVE_BYTES if is_archive else MOST_SHEET_BYTES
    if size > limit:
        raise ValueError(
            f"{name} is {size / 1e6:,.0f} MB, and the limit is {limit // 1_000_000} MB. Split it."
        )


def grids(
    name: str, content: bytes, encoding: str | None, score: Callable[[Row], int]
) -> Iterator[Grid]:
    """``score`` says how much a row looks like a header, which settles the separator."""
    check_size(name, len(content))
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(f"{name} is an old or a locked Excel file. Save it as .xlsx or CSV.")
    if not content.startswith(b"PK\x03\x04"):
        yield _text_grid(name, content, encoding, score)
        return
    try:
        packed = zipfile.ZipFile(io.BytesIO(content))
        if sum(member.file_size for member in packed.infolist()) > _MOST_UNPACKED_BYTES:
            raise ValueError(f"{name} unpacks to more than {_MOST_UNPACKED_BYTES // 10**6} MB.")
        names = [n for n in packed.namelist() if n.lower().endswith(".csv") and "__MACOSX" not in n]
        members = [(member, packed.read(member)) for member in names]
    except (zipfile.BadZipFile, RuntimeError, EOFError) as error:
        raise ValueError(f"{name} is damaged or locked: {error}.") from None
    if "xl/workbook.xml" in packed.namelist():
        yield from _worksheets(name, content)
    elif not members:
        raise ValueError(f"{name} holds no sheet that can be read. Save it as .xlsx or CSV.")
    for member, data in members:
        yield _text_grid(f"{name}, {member}", data, encoding, score)


def _worksheets(name: str, content: bytes) -> list[Grid]:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
            return [
                Grid(
                    f"{name}, sheet “{sheet.title}”",
                    [list(row[:_MOST_COLUMNS]) for row in sheet.iter_rows(values_only=True)],
                    "Excel",
                )
                for sheet in book.worksheets
            ]
    except Exception as error:  # openpyxl lets its parsers' many errors through
        raise ValueError(f"{name} is not a readable Excel workbook: {error}") from None


def _text_grid(
    name: str, content: bytes, encoding: str | None, score: Callable[[Row], int]
) -> Grid:
    encoding = encoding or _encoding_of(content)
    try:
        text = content.decode(encoding).lstrip("\ufeff").rstrip("\x1a\x00")
    except (UnicodeError, LookupError):
        raise ValueError(
            f"{name} is not text in {encoding}. Save it as CSV in UTF-8, or give --encoding."
        ) from None

    def likeness(separator: str) -> int:
        with suppress(csv.Error):
            lines = text[:50_000].splitlines()[:HEADER_WITHIN]
            return max((score(_split(line, separator)) for line in lines), default=0)
        return 0

    separator = max(_SEPARATORS, key=likeness)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        rows: list[Row] = list(reader)
    except csv.Error as error:
        raise ValueError(f"{name}, line {reader.line_num}: this is not CSV ({error}).") from None
    _check_quotes(name, text, separator)
    return Grid(name, rows, f"{encoding}, {_SEPARATORS[separator]}")


def _split(line: str, separator: str) -> Row:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _check_quotes(name: str, text: str, separator: str) -> None:
    """A quotation mark that is never closed would silently swallow every row after it."""
    probe = io.StringIO(f"{text}\nend", newline="")
    *rows, last = csv.reader(probe, delimiter=separator, skipinitialspace=True)
    if last != ["end"]:
        raise ValueError(f"{name}, row {len(rows) + 1}: a quotation mark is never closed.")


def _encoding_of(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    if content[:200].count(0) > len(content[:200]) // 4:
        return "utf-16-le" if content[0] else "utf-16-be"
    with suppress(UnicodeError):
        content.decode("utf-8")
        return "utf-8"
    # A few accents are too little for a detector, so the usual Western encodings are tried first.
    odd = bytes(byte for byte in content[:200_000] if byte > 127)
    fits = {
        encoding: sum(letter in _WESTERN for letter in odd.decode(encoding, "replace"))
        for encoding in ("cp1252", "mac-roman", "cp850")
    }
    best = max(fits, key=fits.__getitem__)
    if fits[best] >= 0.7 * len(odd) and not re.search(rb"[\x80-\xff]{4}", content):
        return best
    from charset_normalizer import from_bytes

    guess = from_bytes(content).best()
    return guess.encoding if guess else best


def cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = "" if cell is None else unicodedata.normalize("NFC", str(cell))
    return " ".join(re.sub("[\u200b\u200e\u200f\ufeff]", "", text).split())
