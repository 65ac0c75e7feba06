"""Reading a class list, or a gradebook's export, as schools keep them."""

import codecs
import locale
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from itertools import compress
from typing import NamedTuple

from engine.words import counted
from sessions.classes import list_columns
from sessions.classes.roster import Entry
from sessions.rooms.members import MOST_MEMBERS
from sessions.sheets.cells import Grid, cell_text, without_addresses
from sessions.sheets.columns import Column
from sessions.sheets.files import grids
from sessions.sheets.header import header_rows
from sessions.sheets.kinds import Kind
from sessions.sheets.limits import Allowance
from sessions.sheets.shapes import Shape, shape_of
from sessions.sheets.table import Table
from sessions.text import TITLE_LENGTH, folded, tidy

MOST_BYTES = 1_000_000
_NO_STUDENT = re.compile(r"points possible|student, test|totals?\b.*|\d+ (students|pupils)")
"""Rows that Canvas adds to a gradebook, and a list's own total."""
_SAYS_WHO = (Shape.NAME, Shape.ADDRESS, Shape.CODE)
_NUMBERING_OR_ADDRESS = re.compile(r"^\s*(\d+[.)]|[-•*])\s+|\S*\[[^]]*\]\S*")
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WESTERN = ("cp1252", "mac-roman")
_CYRILLIC_AND_EAST_ASIAN = ("cp1251", "cp932", "cp949", "gb18030", "big5")
_ROUNDED = r"(\d)[.,](\d+)[eE]\+(\d\d?)"


class ClassTable(NamedTuple):
    table: Table
    entries: list[Entry]
    """One for each of the table's rows."""

    @property
    def is_in_a_code_page(self) -> bool:
        """Unlike Unicode, a code page can only be guessed from a file's bytes."""
        encoding = self.table.grid.encoding
        return bool(encoding) and not codecs.lookup(encoding).name.startswith(("utf", "ascii"))

    def checked_entries(self) -> list[Entry]:
        if not 0 < len(self.entries) <= MOST_MEMBERS:
            raise ValueError(
                f"A class has 1 to {MOST_MEMBERS} students; this has {len(self.entries):,}."
            )
        ids = Counter(each.id for each in self.entries if each.id)
        for each in self.entries:
            if not each.name:
                raise ValueError(f"The student with the id {each.id} has no name.")
            if re.fullmatch(_ROUNDED, each.id):
                raise ValueError(
                    f"A spreadsheet has rounded the id of {each.name} to {each.id}. Use the file "
                    "as it was exported."
                )
            if ids[each.id] > 1:
                raise ValueError(f"{counted(ids[each.id], 'student')} have the id {each.id}.")
        return [
            Entry(*(tidy(text, "A name or id", TITLE_LENGTH) for text in e)) for e in self.entries
        ]


def read_list(
    name: str,
    content: bytes,
    encoding: str | None = None,
    header: range | None = None,
    chosen: Mapping[int, Kind] | None = None,
) -> ClassTable:
    """From CSV, plain lines, or a workbook's first sheet with anything in it."""
    if len(content) > MOST_BYTES:
        raise ValueError(f"{name} is too big for a class list: the limit is 1 MB.")
    allowance = Allowance()
    sheets = grids(name, content, encoding, allowance, _likely_encodings())
    grid = next((each for each in sheets if any(each.rows)), Grid(name, [[]], "UTF-8", ","))
    if header is None or header.stop > len(grid.rows):
        header = header_rows(grid.rows, list_columns.is_known, is_optional=True)
    table = Table(grid, header, allowance)
    table.holds = "students"
    table.skip([_no_student(row) for row in table.rows()])
    if table.header:
        _skip_rows_about_columns(table)
    table.start_deciding(chosen or {})
    list_columns.propose(table)
    if role_columns := table.having("role"):
        _skip_other_roles(table, role_columns[0])

    entries = [_entry(table, row) for row in range(len(table.numbers))]
    table.keep([any(entry) for entry in entries])
    return ClassTable(table, list(filter(any, entries)))


def _likely_encodings() -> list[str]:
    """Any other code page counts only if it is the one that Excel saves in on this computer.

    Names have too little language to tell those from Western European: Muñoz would become Muńoz.
    """
    own = re.findall(r"^cp\d{3,4}$", locale.getencoding())
    return [*_UNICODE, *_WESTERN, *_CYRILLIC_AND_EAST_ASIAN, *own]


def _skip_other_roles(table: Table, roles: Column) -> None:
    students = list_columns.students_roles(roles)
    table.skip([None if cell_text(cell) in students else cell for cell in roles.cells])


def _no_student(row: tuple[object, ...]) -> str | None:
    """What the row says, if that shows that it is no student's."""
    texts = [cell_text(cell) for cell in row if cell]
    for text in (texts[0], " ".join(texts)):
        if _NO_STUDENT.fullmatch(folded(text)):
            return text
    return None


def _skip_rows_about_columns(table: Table) -> None:
    """A gradebook starts with a few rows of dates and points. They have something in the columns
    of marks, and lack most of what says who a student is.
    """
    rows = list(table.rows())
    for count in (3, 2, 1):
        below = [Column("", column.cells[count:]) for column in table.columns]
        says_who = [each.shape in _SAYS_WHO and all(each.cells) for each in below]
        if all(_is_about_columns(row, says_who) for row in rows[:count]):
            table.skip(
                [next(filter(None, row)) if at < count else None for at, row in enumerate(rows)]
            )
            return


def _is_about_columns(row: tuple[object, ...], says_who: list[bool]) -> bool:
    who = list(compress(row, says_who))
    has_more = sum(map(bool, row)) > sum(map(bool, who))
    return has_more and 2 * who.count(None) > len(who)


def _entry(table: Table, row: int) -> Entry:
    """A word with a digit in it is an id, even among a name's words. Addresses are never kept."""

    def texts(role: str) -> list[str]:
        cells = [column.cells[row] for column in table.having(role)]
        return [cell_text(cell) for cell in cells if cell and shape_of(cell) is not Shape.ADDRESS]

    was_split = table.grid.separator == "," and not table.header  # as "North, Zoe" is
    whole = (", " if was_split else " ").join(texts("name"))
    name = without_addresses(" ".join([*texts("first"), whole, *texts("last")]))
    words = _NUMBERING_OR_ADDRESS.sub("", name).split()
    codes = [word for word in words if re.search(r"\d", word)]
    school_id = next((each for each in (*texts("id"), *codes) if "@" not in each), "")
    name = " ".join(word for word in words if word not in codes)
    return Entry(_as_issued(school_id), name.strip(",; "))


def _as_issued(school_id: str) -> str:
    """Without what a spreadsheet does to a number.

    >>> [_as_issued(each) for each in ("#90001", "50 412", "50412.0", "5.0412E+04", "#DIV/0!")]
    ['90001', '50412', '50412', '50412', '']
    """
    text = unicodedata.normalize("NFKC", school_id).strip(",;()#'")
    if re.fullmatch(r"[1-9]\d{0,2}(?:[ ,.']\d{3})+", text):
        return re.sub(r"\D", "", text)
    if (found := re.fullmatch(_ROUNDED, text)) and not found[2][int(found[3]) :].strip("0"):
        is_whole = len(found[2]) >= int(found[3])
        return found[1] + found[2][: int(found[3])] if is_whole else text
    return "" if text.endswith(("!", "?")) else re.sub(r"(?<=\d)[.,]0$", "", text)
