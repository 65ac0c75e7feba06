"""Which columns of a class list hold the students' names, ids and roles."""

import re

from sessions.sheets.cells import words_of
from sessions.sheets.columns import Column
from sessions.sheets.kinds import LEFT_OUT
from sessions.sheets.shapes import TEXT, Shape, shape_of
from sessions.sheets.table import Table
from sessions.text import folded

ROLES = {
    "name": "The whole name",
    "first": "The first name",
    "last": "The last name",
    "id": "The school’s id",
    "role": "Who is a student",
}
_WHOSE = "(?:student|pupil|learner|child|legal|preferred|full|sis|user|school|local|admission|roll)"
_STUDENTS_ELSEWHERE = (
    "[ée]l[èe]ves?|[ée]tudiant(?:e|s|es)?|alun[oa]s?|alunn[oi]"
    "|student[ie]|sch(?:ü|ue)ler(?: ?innen)?|leerling(?:en)?|elever|uczniowie|ученики|учащиеся"
)
"""What a list may be headed in other languages, where it looks just like one more name."""
_HEADINGS = {
    "id": rf"(?:{_WHOSE} ?)*(?:id|id number|number|upn)|(?:{_WHOSE} )+no|username",
    "first": rf"(?:{_WHOSE} ?)*(?:first|given|fore) ?(?:names?)?",
    "last": rf"(?:{_WHOSE} ?)*(?:last|family|sur) ?(?:name)?",
    "name": rf"(?:{_WHOSE} ?)*names?|students?|pupils?|learners?|{_STUDENTS_ELSEWHERE}",
}
_ALUMNO = "(?:alumn[oa]s?(?: as?)?|alumnado|estudiantes?)"
_SPANISH_HEADINGS = {
    "id": "nia|(?:(?:no|número) )?(?:de )?(?:expediente|matr[íi]cula)",
    "last": "apellidos?|(?:primer|segundo) apellido|apellido (?:[12]|[pm]aterno)",
    "name": rf"{_ALUMNO}|nombres?(?: completo| y apellidos?| del? {_ALUMNO})?"
    "|apellidos? (?:y )?nombres?",
}
_SECOND_LAST_NAME = re.compile("segundo apellido|apellido (?:2|materno)")
_A_STUDENT = re.compile(r"\b(?:student|pupil|learner)s?\b")
_ADDRESS = re.compile(r"\S*@\S*")
_NAMES = ("first", "last", "name")


def is_known(heading: str) -> bool:
    return bool(_role_of(heading) or re.search(r"names?\b", words_of(heading)))


def holds_ids(heading: str) -> bool:
    return _role_of(heading) == "id"


def _role_of(heading: str) -> str | None:
    words = words_of(heading)
    for role, pattern in (*_HEADINGS.items(), *_SPANISH_HEADINGS.items()):
        if re.fullmatch(pattern, words):
            return role
    return None


def propose(table: Table) -> None:
    for column in filter(_holds_roles, table.undecided):
        column.decide("role", "Only students are added.")
    if not table.having("id"):
        _propose_id(table)
    _propose_names(table)
    for column in table.undecided:
        if not table.header and _could_be_more_students(column):
            column.guess(LEFT_OUT, "If these are more students, put each on a line of their own.")
        column.decide(LEFT_OUT)
    _query_the_first_row(table)


def _query_the_first_row(table: Table) -> None:
    """Above nothing but names, headings in another language look just like one more student."""
    is_all_words = all(column.shape in TEXT for column in table.columns)
    if is_all_words and not table.header and len(table.columns) > 1 and len(table.numbers) > 1:
        names = table.having(*_NAMES)
        if names and not names[0].is_chosen:
            names[0].is_unsure = True
            names[0].note = "If the first student is really the headings, give their row as 1."


def _could_be_more_students(column: Column) -> bool:
    """As in a line of an e-mail's recipients, where each has an address beside their name."""
    return column.variety == 1 and column.mostly(
        lambda text: shape_of(_ADDRESS.sub("", text).strip()) is Shape.NAME
    )


def _holds_roles(column: Column) -> bool:
    is_headed_so = re.fullmatch(r"r[oô]l(?:l?e)?[sn]?", words_of(column.heading))
    says_student = column.share(lambda text: _A_STUDENT.fullmatch(folded(text))) >= 0.5
    return bool(is_headed_so or says_student) and column.shape in TEXT and len(column.counts) < 6


def students_roles(column: Column) -> list[str]:
    """Those that say so, or else the commonest."""
    saying_so = [role for role in column.texts if _A_STUDENT.search(folded(role))]
    return saying_so or list(column.texts)[:1]


def _propose_id(table: Table) -> None:
    fitting = [each for each in table.undecided if _could_be_ids(each, bool(table.header))]
    if best := max(fitting, key=_merit_as_ids, default=None):
        if table.header and _role_of(best.heading) != "id":
            best.guess("id")
        best.decide("id")


def _could_be_ids(column: Column, has_header: bool) -> bool:
    """Numbers or codes that most students have, each to themselves, and no mere count of rows.

    Under an unknown heading they must be long, or they could be marks.
    """
    if _role_of(column.heading) == "id":
        return bool(column.counts)
    are_long = column.share(lambda text: re.fullmatch(r"[\w#'/-]{3,}", text)) > 0.8
    look_so = column.shape in (Shape.NUMBER, Shape.CODE) and (are_long or not has_header)
    most_have_one = 2 * column.counts.total() > len(column.cells)
    return look_so and most_have_one and column.variety > 0.9 and not column.is_counting


def _merit_as_ids(column: Column) -> tuple[bool, ...]:
    """In order of weight. A school's own id ("SIS") outranks a platform's."""
    heading = words_of(column.heading)
    is_no_username = column.shape not in TEXT and heading != "username"
    is_headed_so, is_the_schools = _role_of(heading) == "id", heading.startswith("sis")
    is_long = column.mostly(lambda text: len(text) > 2)
    return is_no_username, not column.is_counting, is_headed_so, is_the_schools, is_long


def _propose_names(table: Table) -> None:
    _propose_names_by_heading(table)
    if not table.having(*_NAMES):
        _propose_name_by_values(table)
    match table.having(*_NAMES):
        case [name] if name.role == "name" and not name.is_chosen:
            if other := _other_half(table, name):
                _share_the_name(name, other, bool(table.header))
                _query_a_third_part(table, name, other)


def _propose_names_by_heading(table: Table) -> None:
    for role in _NAMES:
        headed = [c for c in table.undecided if c.counts and _role_of(c.heading) == role]
        is_whole = table.having("first") and table.having("last")
        if headed and not (is_whole or table.having(role)):
            headed[0].decide(role)
    for column in table.undecided:
        if _SECOND_LAST_NAME.fullmatch(words_of(column.heading)):
            column.decide("last")


def _propose_name_by_values(table: Table) -> None:
    """The first column that looks like names, or else the first that holds words."""
    of_text = [column for column in table.undecided if column.shape in TEXT]
    of_words = [column for column in of_text if column.mostly(lambda text: len(text) > 1)]
    of_names = [each for each in of_words if each.shape is Shape.NAME and each.variety > 0.6]
    if name := next(iter(of_names or of_words), None):
        if table.header:
            name.guess("name")
        name.decide("name")


def _other_half(table: Table, name: Column) -> Column | None:
    """A column of names beside it, if both hold single words, or one under unknown headings."""
    place = table.columns.index(name)
    after, before = table.columns[place + 1 : place + 2], table.columns[:place][-1:]
    for other in (*after, *before):
        if other.kind is None and _could_be_part_of_names(other):
            are_single = _holds_single_words(name), _holds_single_words(other)
            if all(are_single) or (any(are_single) and not _role_of(name.heading)):
                return other
    return None


def _query_a_third_part(table: Table, *halves: Column) -> None:
    """Many people have two last names, but the next column may as well hold towns."""
    after = max(map(table.columns.index, halves)) + 1
    for column in table.columns[after : after + 1]:
        if _could_be_part_of_names(column):
            column.guess(LEFT_OUT, "If this is part of the students’ names, choose which part.")


def _could_be_part_of_names(column: Column) -> bool:
    """A last name may begin with small words, as “van der Berg” does."""
    are_names = column.mostly(lambda text: shape_of(text[:1].upper() + text[1:]) is Shape.NAME)
    has_capitals = column.shape is Shape.NAME or not column.mostly(str.islower)
    return are_names and has_capitals and column.variety > 0.5


def _holds_single_words(column: Column) -> bool:
    return column.mostly(lambda text: " " not in text)


def _share_the_name(name: Column, other: Column, has_header: bool) -> None:
    """Lists are sorted by last name. Failing that, a bare "Name" beside another is the last."""
    if not has_header:
        other.decide("name")  # they are kept in the order in which they were typed
        return
    is_last = name.is_sorted if name.is_sorted != other.is_sorted else _role_of(name.heading)
    last, first = (name, other) if is_last else (other, name)
    name.kind = None
    last.guess("last", "Which name is first is a guess.")
    first.guess("first", "Which name is first is a guess.")
