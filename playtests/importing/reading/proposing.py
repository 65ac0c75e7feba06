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
    roles = {c.role if c.is_chosen else role_of(c.heading) for c in table.columns}
    unknown = [c.heading for c in table.undecided if c.heading and not role_of(c.heading)]
    shapes = {column.shape for column in table.columns}
    of_deals = len(roles & {"deal", "duration", "winner", "players"})
    if "action" in roles and roles & {"deal", "seat"}:
        return "actions"
    has_topics = any(map(topic_of, unknown))
    if of_deals > 2 or (of_deals == 2 and roles & {"deal", "winner"} and not has_topics):
        return "deals"
    if roles & ANSWERS.keys() or any(map(is_a_question, unknown)):
        return "feedback"
    is_timed_and_counted = Shape.CLOCK in shapes and any(c.is_counting for c in table.columns)
    if "deal" in roles or of_deals > 1 or is_timed_and_counted:
        return "deals"
    if unknown and (Shape.MOMENT in shapes or "time" in roles or {"playtest", "name"} <= roles):
        return "feedback"
    return "deals" if {"playtest", "duration"} <= roles else ""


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
