"""Filling in a gradebook's own export, so that its importer takes it back.

Canvas and Moodle each match students in their own way, by columns that only their exports have.
So the file is handed back as it came, with one column of marks filled in or added.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Decimal

from sessions.classes.list_columns import holds_ids
from sessions.classes.roster import Entry
from sessions.sheets.cells import cell_text, decimal
from sessions.sheets.columns import Column
from sessions.sheets.editing import with_column
from sessions.sheets.kinds import LEFT_OUT
from sessions.sheets.shapes import Shape
from sessions.sheets.table import Table
from sessions.text import loosely

NEW_HEADING = "Bluff Lab"


def matched(rows: Sequence[Entry], students: Sequence[Entry]) -> list[int | None]:
    """Which student each row is: by id, or else by a name that only one on each side has."""
    found: dict[int, int] = {}
    for row, student in _alike(dict(enumerate(rows)), dict(enumerate(students)), _id_key):
        # A platform's id may happen to be another student's number at the school.
        if set(loosely(rows[row].name)) & set(loosely(students[student].name)):
            found[row] = student
    has_the_same_ids = bool(found)
    other_rows = {place: each for place, each in enumerate(rows) if place not in found}
    others = {place: each for place, each in enumerate(students) if place not in found.values()}
    for row, student in _alike(other_rows, others, _name_key):
        is_a_namesake = has_the_same_ids and rows[row].id and students[student].id
        if not is_a_namesake:
            found[row] = student
    return [found.get(place) for place in range(len(rows))]


def _alike(
    rows: dict[int, Entry], students: dict[int, Entry], key_of: Callable[[Entry], str]
) -> list[tuple[int, int]]:
    """The places of each row and student that alone have some key."""

    def by_key(entries: dict[int, Entry]) -> dict[str, int]:
        counts = Counter(map(key_of, entries.values()))
        return {key_of(e): place for place, e in entries.items() if counts[key_of(e)] == 1}

    students_by_key = by_key(students)
    return [
        (place, students_by_key[key])
        for key, place in by_key(rows).items()
        if key and key in students_by_key
    ]


def _id_key(entry: Entry) -> str:
    return entry.id.lstrip("0")  # a spreadsheet drops leading zeros


def _name_key(entry: Entry) -> str:
    return " ".join(loosely(entry.name))


def columns_for_marks(table: Table) -> dict[int, str]:
    """By place, the headings of the columns that hold marks or nothing, after the last that says
    who a student is. Where a row gives the points, only those that have some can be marked.
    """
    columns, has_points = table.columns, _points_row(table) is not None
    last_about_who = max((at for at, each in enumerate(columns) if _says_who(each)), default=0)
    found = {}
    for place in range(last_about_who + 1, len(columns)):
        column = columns[place]
        lacks_points = has_points and points_of(table, place) is None
        if column.heading and _could_hold_marks(column) and not lacks_points:
            found[place] = column.heading
    return found


def _says_who(column: Column) -> bool:
    """Even an empty column of ids is one by which an importer matches students."""
    return column.role != LEFT_OUT or holds_ids(column.heading) or column.shape is Shape.ADDRESS


def _could_hold_marks(column: Column) -> bool:
    is_a_stamp = column.mostly(lambda text: len(text) > 7)  # such as Moodle's time of download
    return column.shape in (Shape.NUMBER, Shape.EMPTY) and not is_a_stamp


def _points_row(table: Table) -> int | None:
    """The number of the row that says what each column is out of, as Canvas's has."""
    for number in range(table.header.stop + 1, min(table.numbers, default=0)):
        labels = [cell_text(cell).lower() for cell in table.grid.rows[number - 1][:1]]
        if labels in (["points possible"], ["points"]):
            return number
    return None


def points_of(table: Table, place: int) -> float | None:
    """What the file says that this column is out of: in a row, or in its heading."""
    if number := _points_row(table):
        stated = "".join(map(cell_text, table.grid.rows[number - 1][place : place + 1]))
    else:
        stated = table.columns[place].heading.partition("MaxPoints:")[2]  # as Brightspace has it
    found = re.match(r"\d+(?:[.,]\d+)?", stated)
    return decimal(found[0]) if found else None


def mark_for(share: float, out_of: float) -> float:
    """To a tenth, with halves rounded up."""
    return float(Decimal(f"{share * out_of:.6f}").quantize(Decimal("0.1"), ROUND_HALF_UP))


def filled(
    table: Table, content: bytes, marks: Sequence[float | None], place: int | None, out_of: float
) -> bytes:
    """``marks`` has one for each row, and a row without one is left as it is. With no ``place``,
    they go in a new column.
    """
    cells: dict[int, str | float] = {
        number: mark for number, mark in zip(table.numbers, marks, strict=True) if mark is not None
    }
    if place is not None:
        return with_column(table.grid, content, place, cells, is_new=False)
    if table.header:
        cells[table.header.start + 1] = NEW_HEADING
    if number := _points_row(table):
        cells[number] = out_of
    place = len(table.columns)
    if table.columns[-1].always(lambda text: text == "#"):  # Brightspace ends each row so
        place -= 1
    return with_column(table.grid, content, place, cells, is_new=True)
