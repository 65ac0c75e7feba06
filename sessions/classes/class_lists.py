"""Reading a class list, or a gradebook's export, as schools keep them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from itertools import compress
from typing import NamedTuple

from engine.words import counted
from sessions.classes.roster import Entry
from sessions.rooms.members import MOST_MEMBERS
from sessions.sheets.cells import Grid, cell_text, without_addresses, words_of
from sessions.sheets.columns import TEXT, Column, Shape, shape_of
from sessions.sheets.files import grids
from sessions.sheets.header import header_rows
from sessions.sheets.limits import Allowance
from sessions.sheets.proposals import LEFT_OUT, Kind, Preview, Proposal, first_proposals
from sessions.sheets.table import Table
from sessions.text import TITLE_LENGTH, folded, tidy

MOST_BYTES = 1_000_000
ROLES = {
    "name": "The whole name",
    "first": "The first name",
    "last": "The last name",
    "id": "The school’s id",
    "role": "Who is a student",
}
_WHOSE = "(?:student|pupil|learner|child|legal|preferred|full|sis|user|school|local|admission|roll)"
_HEADINGS = {
    "id": rf"(?:{_WHOSE} ?)*(?:id|id number|number|upn)|(?:{_WHOSE} )+no|username",
    "first": rf"(?:{_WHOSE} ?)*(?:first|given|fore) ?(?:names?)?",
    "last": rf"(?:{_WHOSE} ?)*(?:last|family|sur) ?(?:name)?",
    "name": rf"(?:{_WHOSE} ?)*names?|students?|pupils?|learners?",
}
_A_STUDENT = re.compile(r"\b(?:student|pupil|learner)s?\b")
_NO_STUDENT = re.compile(r"points possible|student, test|totals?\b.*|\d+ (students|pupils)")
"""Rows that Canvas adds to a gradebook, and a list's own total."""
_ROUNDED = r"(\d)[.,](\d+)[eE]\+(\d\d?)"
_FROM_VALUES = "This is a guess from its values."
Pairs = list[tuple[Column, Proposal]]


class ClassTable(NamedTuple):
    table: Table
    preview: Preview
    entries: list[Entry]
    """One for each of the table's rows."""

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
    sheets = grids(name, content, encoding, allowance)
    grid = next((each for each in sheets if any(each.rows)), Grid(name, [[]], "UTF-8", ","))
    if header is None or header.stop > len(grid.rows):
        header = header_rows(grid.rows, _is_known, is_optional=True)
    table = Table(grid, header, allowance)
    proposals = first_proposals(table, dict(chosen or {}))
    table.skip([_no_student(row) for row in table.rows()])
    _skip_rows_about_columns(table)

    pairs = list(zip(table.columns, proposals, strict=True))
    _propose_role(pairs)
    _propose_id(pairs, has_header=bool(header))
    _propose_names(pairs, has_header=bool(header))
    for proposal in proposals:
        proposal.decide(LEFT_OUT)

    _skip_staff(table, proposals)
    joiner = ", " if grid.separator == "," and not header else " "  # as in "North, Zoe"
    entries = [_entry(row, proposals, joiner) for row in table.rows()]
    table.keep([any(entry) for entry in entries])
    return ClassTable(table, Preview.of(table, "students", proposals), list(filter(any, entries)))


def _role_of(heading: str) -> str | None:
    words = words_of(heading)
    return next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, words)), None)


def _is_known(heading: str) -> bool:
    return bool(_role_of(heading) or re.search(r"names?\b", words_of(heading)))


def _no_student(row: tuple[object, ...]) -> str | None:
    texts = [cell_text(cell) for cell in row if cell]
    return next((t for t in (texts[0], " ".join(texts)) if _NO_STUDENT.fullmatch(folded(t))), None)


def _skip_rows_about_columns(table: Table) -> None:
    """A gradebook has a few rows of dates and points first, which lack most of what says who a
    student is.
    """
    for count in (3, 2, 1):
        below = [Column("", column.cells[count:]) for column in table.columns]
        says_who = [
            c.shape in (Shape.NAME, Shape.ADDRESS, Shape.CODE) and all(c.cells) for c in below
        ]
        rows = list(table.rows())[:count]
        is_about_columns = (
            2 * list(compress(row, says_who)).count(None) > sum(says_who)
            and any(cell for cell, is_who in zip(row, says_who, strict=True) if not is_who)
            for row in rows
        )
        if table.header and all(is_about_columns):
            return table.skip(
                [next(filter(None, row)) for row in rows] + [None] * len(below[0].cells)
                if rows
                else []
            )
    return None


def _propose_role(pairs: Pairs) -> None:
    for column, proposal in pairs:
        is_headed_so = re.fullmatch(r"r[oô]l(?:l?e)?[sn]?", words_of(column.heading))
        has_roles = (
            column.share(lambda text: _A_STUDENT.fullmatch(folded(text))) >= 0.5 or is_headed_so
        )
        if has_roles and column.shape in TEXT and len(column.counts) < 6:
            proposal.decide("role", "Only students are added.")


def _propose_id(pairs: Pairs, has_header: bool) -> None:
    """An id is a number or a code that each student has to themselves, and no mere count of rows.

    A school's own ("SIS") outranks a platform's, and a username comes last.
    """

    def is_headed_so(column: Column) -> bool:
        return _role_of(column.heading) == "id"

    def could_be(column: Column) -> bool:
        if is_headed_so(column):
            return bool(column.counts)
        is_long = column.share(lambda text: re.fullmatch(r"[\w#'/-]{3,}", text)) > 0.8
        looks_so = column.shape in (Shape.NUMBER, Shape.CODE) and (is_long or not has_header)
        is_usual = 2 * column.counts.total() > len(column.cells)
        return looks_so and is_usual and column.variety > 0.9 and not column.is_counting

    def merit(column: Column) -> tuple[bool, ...]:
        heading = words_of(column.heading)
        has_digits = column.shape not in TEXT and heading != "username"
        is_long = column.share(lambda text: len(text) > 2) > 0.8
        return (
            has_digits,
            not column.is_counting,
            is_headed_so(column),
            heading.startswith("sis"),
            is_long,
        )

    fitting = [
        (column, proposal) for column, proposal in pairs if not proposal.kind and could_be(column)
    ]
    if fitting and not any(proposal.role == "id" for _, proposal in pairs):
        column, proposal = max(fitting, key=lambda pair: merit(pair[0]))
        is_unsure = has_header and not is_headed_so(column)
        proposal.decide("id", _FROM_VALUES if is_unsure else "", is_unsure=is_unsure)


def _propose_names(pairs: Pairs, has_header: bool) -> None:
    def taken() -> dict[str, Column]:
        return {p.role: c for c, p in pairs if p.role in ("name", "first", "last")}

    for role in ("first", "last", "name"):
        for column, proposal in pairs:
            is_needed = role not in taken() and not {"first", "last"} <= taken().keys()
            if is_needed and column.counts and _role_of(column.heading) == role:
                proposal.decide(role)

    open_ = [(c, p) for c, p in pairs if not p.kind and c.shape in TEXT]
    open_ = [(c, p) for c, p in open_ if c.share(lambda text: len(text) > 1)]
    varied = [(c, p) for c, p in open_ if c.shape is Shape.NAME and c.variety > 0.6]
    if not taken():
        for _, proposal in (varied or open_)[:1]:
            proposal.decide("name", _FROM_VALUES * has_header, is_unsure=has_header)
    if list(taken()) == ["name"]:
        place = next(place for place, (_, p) in enumerate(pairs) if p.role == "name")
        beside = [*pairs[place + 1 : place + 2], *pairs[max(place - 1, 0) : place]]
        for other in beside:
            is_name_like = other[0].shape is Shape.NAME and other[0].variety > 0.3
            if not other[1].kind and is_name_like and not pairs[place][1].is_chosen:
                return _propose_halves(pairs[place], other, has_header)
    return None


def _propose_halves(
    name: tuple[Column, Proposal], other: tuple[Column, Proposal], has_header: bool
) -> None:
    """Two columns side by side make one name if either holds single words."""
    are_single = [column.share(lambda text: " " not in text) > 0.5 for column, _ in (name, other)]
    if not has_header:
        if other[0].variety > 0.6 and any(are_single):
            other[1].decide("name")
        return
    is_headed_name = _role_of(name[0].heading) == "name"
    if not (are_single[0] or (are_single[1] and not is_headed_name and other[0].variety > 0.6)):
        return
    # Lists are sorted by last name. Failing that, a bare "Name" beside another is the last name.
    is_last = name[0].is_sorted if name[0].is_sorted != other[0].is_sorted else is_headed_name
    for (_, proposal), role in zip(
        (name, other), ("last", "first") if is_last else ("first", "last"), strict=True
    ):
        proposal.kind = None
        proposal.decide(role, "Which name is first is a guess.", is_unsure=True)


def _skip_staff(table: Table, proposals: list[Proposal]) -> None:
    """Students have a role that says so, or else the commonest one."""
    for place in [place for place, each in enumerate(proposals) if each.role == "role"][:1]:
        column = table.columns[place]
        roles = [role for role in column.texts if _A_STUDENT.search(folded(role))] or list(
            column.texts
        )[:1]
        table.skip([cell if cell_text(cell) not in roles else None for cell in column.cells])


def _entry(row: tuple[object, ...], proposals: list[Proposal], joiner: str) -> Entry:
    """A word with a digit in it is an id, even among a name's words. Addresses are never kept."""

    def texts(*roles: str) -> list[str]:
        cells = (
            cell
            for role in roles
            for cell, each in zip(row, proposals, strict=True)
            if each.role == role
        )
        return [cell_text(cell) for cell in cells if cell and shape_of(cell) is not Shape.ADDRESS]

    name = " ".join([*texts("first"), joiner.join(texts("name")), *texts("last")])
    name = re.sub(r"^\s*(\d+[.)]|[-•*])\s+|\S*\[[^]]*\]\S*", "", without_addresses(name))
    codes = [word for word in name.split() if re.search(r"\d", word)]
    words = [word for word in name.split() if word not in codes]
    school_id = next((each for each in (*texts("id"), *codes) if "@" not in each), "")
    return Entry(_as_issued(school_id), " ".join(words).strip(",; "))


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
