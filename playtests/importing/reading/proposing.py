"""What a table holds: deals, actions or feedback. Each column is then decided for that."""

from collections.abc import Mapping, Sequence

from playtests.feedback import Question
from playtests.importing.reading import forms, play_sheets
from playtests.importing.reading.headings import is_a_question, role_of
from playtests.importing.reading.kinds import ANSWERS, roles_in
from playtests.topics import topic_of
from sessions.sheets.columns import Column
from sessions.sheets.kinds import LEFT_OUT, Kind
from sessions.sheets.shapes import Shape
from sessions.sheets.table import Table

_OWN_WORDS = {"playtest": "session", "name": "player"}
_OF_A_DEAL = {"deal", "duration", "winner", "players"}


def propose(table: Table, chosen: Mapping[int, Kind], asked: Sequence[Question]) -> None:
    """``asked`` is the designer's own questionnaire, whose wordings keep their topics."""
    table.start_deciding(chosen)
    table.holds = _what_it_holds(table)
    offered = [*roles_in(table.holds), LEFT_OUT]
    for column in table.columns:
        if column.role not in offered:
            raise ValueError(
                f"{table.name} is a sheet of {table.holds}, so “{column.heading}” cannot be its "
                f"{column.role}. Choose from: {', '.join(offered)}."
            )
        if not column.heading:
            column.decide(LEFT_OUT, "It has no heading.")
    if table.holds == "feedback":
        forms.propose(table, asked)
    else:
        play_sheets.propose(table)
    may_be_several = {"chair", LEFT_OUT, *(ANSWERS if table.holds == "feedback" else ())}
    for role in {column.role for column in table.columns} - may_be_several:
        _keep_one(table, role)


def _what_it_holds(table: Table) -> str:
    """Empty if it cannot be told."""
    roles = {each.role if each.is_chosen else role_of(each.heading) for each in table.columns}
    headings = [each.heading for each in table.undecided if each.heading]
    unknown = [heading for heading in headings if not role_of(heading)]
    if "action" in roles and roles & {"deal", "seat"}:
        return "actions"
    if _surely_has_deals(roles, unknown):
        return "deals"
    if roles & ANSWERS.keys() or any(map(is_a_question, unknown)):
        return "feedback"
    if "deal" in roles or len(roles & _OF_A_DEAL) > 1 or _is_timed_and_numbered(table):
        return "deals"
    says_when = "time" in roles or any(each.shape is Shape.MOMENT for each in table.columns)
    if unknown and (says_when or {"playtest", "name"} <= roles):
        return "feedback"
    return "deals" if {"playtest", "duration"} <= roles else ""


def _surely_has_deals(roles: set[str | None], unknown_headings: list[str]) -> bool:
    """A form too may ask how many played and for how long, so two signs may not be enough."""
    signs = roles & _OF_A_DEAL
    if len(signs) == 2:
        return bool(signs & {"deal", "winner"}) and not any(map(topic_of, unknown_headings))
    return len(signs) > 2


def _is_timed_and_numbered(table: Table) -> bool:
    is_timed = any(column.shape is Shape.CLOCK for column in table.columns)
    return is_timed and any(column.is_counting for column in table.columns)


def _keep_one(table: Table, role: str) -> None:
    """Of two columns for one role: the chosen one, else a filled one, else the plainest heading."""

    def claim(column: Column) -> tuple[bool, bool, bool]:
        is_plainest = column.heading.lower() == _OWN_WORDS.get(role, role)
        return column.is_chosen, bool(column.counts), is_plainest

    best, *others = sorted(table.having(role), key=claim, reverse=True)
    for other in others:
        first_will_do = role in ("time", "name", "notes") and not other.is_chosen
        if claim(other) == claim(best) and not first_will_do:
            raise ValueError(
                f"{table.name}: the columns “{best.heading}” and “{other.heading}” both look "
                f"like the {role}. Rename one, or give --column."
            )
        other.kind, other.note = Kind(LEFT_OUT), f"“{best.heading}” is used as the {role}."
