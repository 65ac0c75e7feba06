"""Writing one column into someone's file, and changing nothing else."""

import io
import re
from collections.abc import Mapping

from sessions.sheets.cells import Grid

Cells = Mapping[int, str | float]
"""By the number of their row, from 1. A text has no separator or quotation mark in it."""


def with_column(grid: Grid, content: bytes, place: int, cells: Cells, is_new: bool) -> bytes:
    if not grid.separator:
        return _in_workbook(content, place, cells, is_new)
    if content.startswith(b"PK\x03\x04"):
        raise ValueError(
            f"{grid.name} is inside a zip file. Unpack it, and choose the file itself."
        )
    return _in_text(grid, content.decode(grid.encoding), place, cells, is_new).encode(grid.encoding)


def _in_text(grid: Grid, text: str, place: int, cells: Cells, is_new: bool) -> str:
    """The csv module would write its own quotation marks and line ends, so fields are cut out."""
    separator = re.escape(grid.separator)
    field = rf'(?:\ufeff? *"(?:[^"]|"")*")?[^{separator}\r\n]*'
    has_decimal_commas = grid.separator == ";" and not re.search(r";\"?\d+\.\d+\"?(?:;|\s)", text)
    rows = re.finditer(rf"({field}(?:{separator}{field})*)(\r\n|\r|\n|$)", text)
    lines = []
    for number, row in enumerate(rows, 1):
        fields = re.findall(rf"({field}){separator}", row[1] + grid.separator)
        if number in cells or (is_new and len(fields) >= max(place, 2)):
            value = cells.get(number, "")
            if not isinstance(value, str):
                value = f"{value:g}".replace(".", "," if has_decimal_commas else ".")
            fields += [""] * (place - len(fields))
            replaced = 0 if is_new else 1
            fields[place : place + replaced] = [value]
        lines.append(grid.separator.join(fields) + row[2])
    return "".join(lines)


def _in_workbook(content: bytes, place: int, cells: Cells, is_new: bool) -> bytes:
    """In its first sheet with anything in it."""
    import openpyxl

    book, saved = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    sheet = next(each for each in book.worksheets if any(map(any, each.values)))
    if is_new:
        sheet.insert_cols(place + 1)
    for number, value in cells.items():
        sheet.cell(number, place + 1, value)
    book.save(saved)
    return saved.getvalue()
