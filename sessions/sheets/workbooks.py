"""Excel workbooks. Rows come from openpyxl's sheet parser, since its worksheets hide what matters
here: merged cells, formulas with no value, and row numbers that would fill the memory.
"""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openpyxl
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from sessions.sheets.cells import UNCOMPUTED, Grid, Row, cell_text
from sessions.sheets.limits import Allowance, check_place


class _Parser(WorkSheetParser):  # type: ignore[misc]
    def parse_cell(self, element: Any) -> tuple[int, Any]:
        cell = super().parse_cell(element)
        value = cell["value"]
        if value is None and element.get("t") != "str" and element.find(FORMULA_TAG) is not None:
            value = UNCOMPUTED
        return cell["column"], cell_text(value) if isinstance(value, int | float) else value


def worksheets(name: str, content: bytes, allowance: Allowance) -> Iterator[Grid]:
    with _explained(name):
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    for sheet in book.worksheets:
        title = f"{name}, sheet “{sheet.title}”"
        with sheet._get_source() as source:
            formats = book._date_formats, book._timedelta_formats
            parser = _Parser(source, sheet._shared_strings, True, book.epoch, *formats)
            rows = _rows(title, parser, allowance)
        if parser.merged_cells:
            for span in parser.merged_cells.mergeCell:
                _fill_down(title, rows, span, allowance)
        yield Grid(title, rows)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            yield
    except Exception as error:  # openpyxl lets its parsers' many errors through
        raise ValueError(f"{name} is not a readable Excel workbook: {error}") from None


def _parsed(name: str, parser: _Parser) -> Iterator[tuple[int, list[tuple[int, Any]]]]:
    with _explained(name):
        yield from parser.parse()


def _rows(name: str, parser: _Parser, allowance: Allowance) -> list[Row]:
    rows: list[Row] = []
    for number, cells in _parsed(name, parser):
        parser.row_dimensions.clear()
        filled = {column: value for column, value in cells if value}
        check_place(name, number, max(filled, default=0))
        if filled:
            allowance.spend(name, 1, max(filled) + (number - len(rows)) // 10)
            rows += [[]] * (number - 1 - len(rows))
            rows.append([filled.get(column, "") for column in range(1, max(filled) + 1)])
    return rows


def _fill_down(name: str, rows: list[Row], span: Any, allowance: Allowance) -> None:
    """Cells merged down a column all hold the first one's value."""
    place, merged = span.min_col - 1, rows[span.min_row - 1 : span.max_row]
    allowance.spend(name, 0, len(merged))
    if merged and place < len(merged[0]):
        for row in filter(None, merged[1:]):
            row += [""] * (place + 1 - len(row))
            row[place] = merged[0][place]
