"""The frames as tidy tables: CSV files or one workbook, each with a data dictionary."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any, get_type_hints

import pandas as pd

from playtests.exporting.nameless import without_names
from playtests.exporting.spreadsheet import to_csv
from playtests.frames.frames import Frames
from playtests.frames.rows import ALL_ROW_TYPES, MOMENTS
from sessions.store.masking import IsName

DICTIONARY = "dictionary"
DICTIONARY_HEADER = ["table", "column", "meaning"]
ID_COLUMNS = {"session": "session_id", "deal": "deal_id", "player": "player_id"}
"""Headers that tell our own tables from the sheets that people keep."""
_CONTEXT = {"playtest": "The playtest's name", "date": "The day of the playtest"}
_EXCEL_ROWS = 1_048_575
Table = tuple[list[str], list[list[Any]]]


def plain_rows(frame: pd.DataFrame) -> list[list[Any]]:
    """Python values, with None for unknown and whole numbers as integers."""
    columns = []
    for name, column in frame.items():
        known = column.notna().tolist()
        if name in MOMENTS and column.dtype.kind == "M":
            column = column.dt.strftime("%Y-%m-%dT%H:%M:%S.%f").str[:-3] + "Z"
        elif name == "date":
            column = column.dt.strftime("%Y-%m-%d")
        values = column.tolist()
        if column.dtype.kind == "f":
            shortest = map(float, column.to_numpy().astype(str))
            values = [int(value) if value.is_integer() else value for value in shortest]
        columns.append(
            [value if is_known else None for value, is_known in zip(values, known, strict=True)]
        )
    return [list(row) for row in zip(*columns, strict=True)]


def tables(frames: Frames, is_name: IsName | None = None) -> dict[str, Table]:
    """With ``is_name``, they are without names."""
    frames = without_names(frames, is_name) if is_name else frames
    about = frames.sessions.set_index("session")
    found = {}
    for name in ALL_ROW_TYPES:
        frame = getattr(frames, name)
        if name == "deals":
            theirs = about.loc[frame["session"].astype("str")]
            frame = frame.assign(playtest=theirs["name"].array, date=theirs["date"].array)
        if "source" not in frame and frames.is_example:
            frame = frame.assign(made_up="example data")
        found[name] = [ID_COLUMNS.get(column, column) for column in frame], plain_rows(frame)
    return found | {DICTIONARY: (DICTIONARY_HEADER, list(_dictionary()))}


def _dictionary() -> Iterator[list[Any]]:
    for table, row in ALL_ROW_TYPES.items():
        for column, hint in get_type_hints(row, include_extras=True).items():
            yield [table, ID_COLUMNS.get(column, column), hint.__metadata__[0]]
        if table == "deals":
            yield from ([table, column, meaning] for column, meaning in _CONTEXT.items())


def csv_files(found: dict[str, Table]) -> dict[str, bytes]:
    return {f"{name}.csv": to_csv(*table) for name, table in found.items()}


def csv_zip(found: dict[str, Table]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in csv_files(found).items():
            packed.writestr(name, data)
    return content.getvalue()


def workbook(found: dict[str, Table]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def as_text(sheet: Any, value: str, bold: bool = False) -> Any:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
        cell.data_type = "s"  # or openpyxl would store "=…" as a formula
        if bold:
            cell.font = Font(bold=True)
        return cell

    if any(len(rows) > _EXCEL_ROWS for _, rows in found.values()):
        raise ValueError("That is more rows than Excel can hold. Export CSV files instead.")
    book = Workbook(write_only=True)
    for name, (header, rows) in found.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "A2"
        for place, column in enumerate(header, 1):
            wide = column in ("meaning", "question", "notes", "note", "text")
            sheet.column_dimensions[get_column_letter(place)].width = 60 if wide else 16
        sheet.append([as_text(sheet, column, bold=True) for column in header])
        for row in rows:
            sheet.append([as_text(sheet, v) if isinstance(v, str) else v for v in row])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
