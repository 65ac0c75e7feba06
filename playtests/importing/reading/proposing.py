"""What a table holds, and what each column of a sheet of deals or actions is."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import permutations

from playtests.feedback import Question
from playtests.importing.reading import forms, values
from playtests.importing.reading.headings import is_a_question, role_of
from playtests.importing.reading.kinds import ANSWERS, roles_in
from playtests.topics import topic_of
from sessions.sheets.columns import TEXT, Column, Shape
from sessions.sheets.proposals import LEFT_OUT, Kind, Preview, Proposal, first_proposals
from sessions.sheets.table import Table

_FROM_VALUES = "Its heading is not known here, so this is a guess from its values."
_LONGEST_LIKELY_DEAL = 3 * 3600


def propose(table: Table, chosen: dict[int, Kind], asked: Sequence[Question]) -> Preview:
    """``asked`` is the designer's own questionnaire, whose wordings keep their topics."""
    roles = [
        chosen[place].role if place in chosen else role_of(column.heading)
        for place, column in enumerate(table.columns)
    ]
    holds = _what_it_holds(table.columns, roles)
    offered = [*roles_in(holds), LEFT_OUT]
    for place, kind in chosen.items():
        if kind.role not in offered:
            raise ValueError(
                f"{table.name} is a sheet of {holds}, so “{table.columns[place].heading}” cannot "
                f"be its {kind.role}. Choose from: {', '.join(offered)}."
            )
    if holds == "feedback":
        forms.skip_tests(table)
    elif holds:
        _tidy_rows(table, holds, roles)
    proposals = first_proposals(table, chosen)
    for proposal in proposals:
        if not proposal.heading:
            proposal.decide(LEFT_OUT, "It has no heading.")
    if holds == "feedback":
        forms.propose(table.columns, proposals, asked)
    else:
        _propose_for_play(table.columns, proposals, holds)
    _settle_rivals(table, proposals, holds)
    return Preview.of(table, holds, proposals)


def _what_it_holds(columns: list[Column], roles: list[str | None]) -> str:
    """``actions``, ``deals`` or ``feedback``; empty if it is none of them."""
    known, shapes = set(roles), {column.shape for column in columns}
    others = [each for each, role in zip(columns, roles, strict=True) if each.heading and not role]
    of_deals = known & {"deal", "duration", "winner", "players"}
    has_topics = any(topic_of(each.heading) for each in others)
    if "action" in known and known & {"deal", "seat"}:
        return "actions"
    if len(of_deals) > 2 or (len(of_deals) == 2 and known & {"deal", "winner"} and not has_topics):
        return "deals"
    if known & ANSWERS.keys() or any(is_a_question(each.heading) for each in others):
        return "feedback"
    is_timed_and_counted = Shape.CLOCK in shapes and any(each.is_counting for each in columns)
    if "deal" in known or len(of_deals) > 1 or is_timed_and_counted:
        return "deals"
    if others and (Shape.MOMENT in shapes or "time" in known or {"playtest", "name"} <= known):
        return "feedback"
    return "deals" if {"playtest", "duration"} <= known else ""


def _tidy_rows(table: Table, holds: str, roles: list[str | None]) -> None:
    """A cell by itself is a remark, unless it is a playtest's name over its rows."""

    def places(*wanted: str) -> list[int]:
        return [roles.index(role) for role in wanted if role in roles]

    telling = places("playtest", "deal", "action")
    if telling and len(table.columns) > 1:
        alone = (row if row.count(None) == len(row) - 1 else () for row in table.rows())
        table.skip(
            [row and not any(row[p] for p in telling) and max(filter(None, row)) for row in alone]
        )
    if "playtest" in roles:
        own = places("playtest", "date")
        rest = [each.cells for place, each in enumerate(table.columns) if place not in own]
        has_data = [any(row) for row in zip(*rest, strict=True)]
        table.fill_down(own[0], places("date", "place", "version"))
        table.keep(has_data)
    if holds == "actions" and "deal" in roles:
        table.fill_down(roles.index("deal"), places("round"))


def _propose_for_play(columns: list[Column], proposals: list[Proposal], holds: str) -> None:
    pairs = list(zip(columns, proposals, strict=True))
    for column, proposal in pairs:
        role = role_of(column.heading)
        if role == "name" and holds == "actions":
            role = "seat"
        if role == "duration" and column.shape is Shape.MOMENT:
            role = "time"
        if role in roles_in(holds):
            is_unsure = role == "duration" and _looks_like_times_of_day(column)
            note = "Each is more than the last. They may be times of day." if is_unsure else ""
            proposal.decide(role, note, is_unsure=is_unsure)

    def is_missing(role: str) -> bool:
        return all(proposal.role != role for proposal in proposals)

    def guess(role: str, fitting: list[Proposal]) -> None:
        fitting = [each for each in fitting if each.kind is None]
        if fitting and is_missing(role):
            fitting[0].decide(role, _FROM_VALUES, is_unsure=True)

    timed = [(c, p) for c, p in pairs if c.shape in (Shape.CLOCK, Shape.MOMENT) and not p.kind]
    for (start, first), (end, second) in permutations(timed[:6], 2):
        if (
            holds == "deals"
            and is_missing("duration")
            and is_missing("start")
            and _are_ends(start, end)
        ):
            first.decide("start")
            second.decide("end", f"A deal lasts from “{start.heading}” to this.")
    if holds:
        is_all_unknown = is_missing("deal")
        guess("date", [p for c, p in pairs if c.shape is Shape.DAY])
        guess("deal", [p for c, p in pairs if c.is_counting])
        if is_all_unknown and is_missing("start"):
            guess("duration", [p for c, p in timed if c.shape is Shape.CLOCK])
        if is_all_unknown:
            guess("playtest", [p for c, p in pairs[:2] if c.shape in TEXT])
            guess("winner", [p for c, p in pairs if c.shape is Shape.NAME and holds == "deals"])
    for proposal in proposals:
        proposal.decide(LEFT_OUT)


def _are_ends(start: Column, end: Column) -> bool:
    """Whether, in most rows, one is a little later than the other."""
    rows = [row for row in zip(start.cells, end.cells, strict=True) if all(row)][:100]
    likely = 0
    for row in rows:
        with suppress(ValueError):
            began, ended = map(values.time_of_day, row)
            likely += 0 < values.seconds_between(began, ended) < _LONGEST_LIKELY_DEAL
    return 2 * likely > len(rows)


def _looks_like_times_of_day(column: Column) -> bool:
    with suppress(ValueError):
        times = [values.time_of_day(cell) for cell in column.cells[:20] if cell]
        return len(times) > 3 and times[0] > 9 * 3600 and times == sorted(set(times))
    return False


def _settle_rivals(table: Table, proposals: list[Proposal], holds: str) -> None:
    """Only one column can be the playtest, the name, and so on."""
    several = (*(ANSWERS if holds == "feedback" else ()), "chair", LEFT_OUT)

    def claim(place: int) -> tuple[bool, bool, bool]:
        proposal = proposals[place]
        own_word = {"playtest": "session", "name": "player"}.get(proposal.role, proposal.role)
        is_filled = bool(table.columns[place].counts)
        return proposal.is_chosen, is_filled, proposal.heading.lower() == own_word

    for role in {each.role for each in proposals}.difference(several):
        rivals = [place for place, each in enumerate(proposals) if each.role == role]
        best, *others = sorted(rivals, key=claim, reverse=True)
        for place in others:
            first_will_do = role in ("time", "name", "notes") and not proposals[place].is_chosen
            if claim(place) == claim(best) and not first_will_do:
                raise ValueError(
                    f"{table.name}: the columns “{proposals[best].heading}” and "
                    f"“{proposals[place].heading}” both look like the {role}. Rename one, or "
                    "give --column."
                )
            proposals[place].kind = Kind(LEFT_OUT)
            proposals[place].note = f"“{proposals[best].heading}” is used as the {role}."
