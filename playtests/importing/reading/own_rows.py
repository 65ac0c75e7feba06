"""Reading our own tidy tables back into rows."""

import json
import re
from datetime import UTC, datetime
from math import isfinite
from typing import Any, get_type_hints

from engine.trinity import Rules
from playtests.exporting.spreadsheet import unescaped
from playtests.exporting.tidy import DICTIONARY, DICTIONARY_HEADER, ID_COLUMNS
from playtests.feedback import STORED_KINDS
from playtests.frames.rows import ALL_ROW_TYPES, MOMENTS
from playtests.importing.options import Options
from playtests.importing.reading import validation
from sessions.session import EXPERIENCE, SOURCES
from sessions.sheets import dates
from sessions.sheets.cells import Grid, Row, cell_text
from sessions.text import NOTE_LENGTH, TITLE_LENGTH

COLUMNS = {table: get_type_hints(row) for table, row in ALL_ROW_TYPES.items()}
_COLUMN_OF = {header: column for column, header in ID_COLUMNS.items()}
_CHOICES = {"source": SOURCES, "kind": STORED_KINDS, "experience": EXPERIENCE}
_LATER = {"given", "scale", "version", "opening_seconds", "cards_seconds", "betting_seconds"}
"""Columns that the exports of earlier releases lack."""
_MOST = {"seat": 10, "target": 10, "players": 10, "won": 1}
_LONGEST = {"name": TITLE_LENGTH, "text": NOTE_LENGTH, "notes": NOTE_LENGTH, "note": NOTE_LENGTH}
_IDS, _ID = tuple(ID_COLUMNS), re.compile(r"[\w-]{1,80}", re.ASCII)
_TRUTHS = {"true": True, "wahr": True, "1": True, "false": False, "falsch": False, "0": False}


def _columns_in(header: Row) -> list[str]:
    return [_COLUMN_OF.get(text, text) for text in map(cell_text, header)]


def table_of(header: Row) -> str | None:
    """Which of our tables has this header, if any."""
    texts = list(map(cell_text, header))
    if texts[:3] == DICTIONARY_HEADER:
        return DICTIONARY
    if not _COLUMN_OF.keys() & texts:
        return None
    columns = set(_columns_in(header))
    fits = [table for table, wanted in COLUMNS.items() if wanted.keys() <= columns | _LATER]
    return max(fits, key=lambda table: len(COLUMNS[table]), default=None)


def read_rows(grid: Grid, table: str, options: Options) -> list[dict[str, Any]]:
    columns, rows = _columns_in(grid.rows[0]), []
    kinds = COLUMNS[table] | ({"playtest": None, "date": None} if table == "deals" else {})
    for number, cells in enumerate(grid.rows[1:], 2):
        if not cells:
            continue
        given, row = dict(zip(columns, cells, strict=False)), {}
        for column, kind in kinds.items():
            try:
                row[column] = _value(column, kind, given.get(column), not grid.separator, options)
            except (ValueError, TypeError, KeyError) as error:
                text = cell_text(given.get(column))[:40]
                where = f"{grid.name}, row {number}, column “{ID_COLUMNS.get(column, column)}”"
                raise ValueError(f"{where}: “{text}” cannot be used ({error}).") from None
        if row.get("kind") == "rating" and not 1 <= (row["rating"] or 0) <= 5:
            raise ValueError(f"{grid.name}, row {number}, column “rating”: it must be from 1 to 5.")
        rows.append(row)
    return rows


def _value(column: str, kind: object, cell: object, is_excel: bool, options: Options) -> Any:
    if cell is None or cell == "":
        if kind in (str, int, bool):
            raise ValueError("it must be filled in")
        return None
    if column in MOMENTS:
        moment = datetime.fromisoformat(cell_text(cell))
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    if column == "date":
        return dates.moment(cell, options.day_first).date().isoformat()
    if kind is bool:
        return _TRUTHS[cell_text(cell).lower()]
    if kind in (int, float):
        return _number(column, cell)
    text = str(cell) if is_excel else unescaped(str(cell))
    _check_text(column, text)
    return text


def _number(column: str, cell: object) -> float:
    number = float(cell_text(cell).replace(",", "."))
    is_wrongly_negative = number < 0 and column not in ("chips", "luck_gap")
    if not isfinite(number) or abs(number) > _MOST.get(column, 1e9) or is_wrongly_negative:
        raise ValueError("it is out of range")
    return int(number) if number.is_integer() else number


def _check_text(column: str, text: str) -> None:
    if text not in _CHOICES.get(column, (text,)):
        raise ValueError(f"it is not one of: {', '.join(_CHOICES[column])}")
    if column in _IDS and not _ID.fullmatch(text):
        raise ValueError("it is not one of our ids")
    if len(text) > _LONGEST.get(column, 10_000):
        raise ValueError("it is too long")
    if column == "session":
        validation.check_own_ids(text)
    if column == "scale" and not re.fullmatch(r"\d{1,3} to \d{1,3}", text):
        raise ValueError("it is not a scale, such as 1 to 5")
    if column == "rules":
        Rules.from_data(json.loads(text))
