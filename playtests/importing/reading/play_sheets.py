"""What each column of a sheet of deals or actions is."""

from contextlib import suppress
from itertools import permutations

from playtests.importing.reading import values
from playtests.importing.reading.headings import role_of
from playtests.importing.reading.kinds import roles_in
from sessions.sheets.columns import Column
from sessions.sheets.kinds import LEFT_OUT
from sessions.sheets.shapes import TEXT, Shape
from sessions.sheets.table import Table

_LONGEST_LIKELY_DEAL = 3 * 3600
_MOST_TIMES_COMPARED = 6


def propose(table: Table) -> None:
    for column in table.undecided:
        _decide_by_heading(column, table.holds)
    if table.holds:
        _tidy_rows(table)
        _guess_the_rest(table)
    for column in table.undecided:
        column.decide(LEFT_OUT)


def _decide_by_heading(column: Column, holds: str) -> None:
    role = role_of(column.heading)
    if role == "name" and holds == "actions":
        column.decide("seat")
    elif role in ("duration", "time") and column.shape is Shape.MOMENT:
        return  # it may be when a deal began or ended
    elif role == "duration" and _looks_like_times_of_day(column):
        column.guess(role, "Each is more than the last, so they may be times of day.")
    elif role in roles_in(holds):
        column.decide(role)


def _tidy_rows(table: Table) -> None:
    _skip_remarks(table)
    if playtests := table.having("playtest"):
        _fill_down_playtest(table, playtests[0])
    if table.holds == "actions" and (deals := table.having("deal")):
        table.fill_down(deals[0], table.having("round"))


def _skip_remarks(table: Table) -> None:
    """A cell by itself is a remark, unless it is a playtest's name, a deal or an action."""
    if telling := [column.cells for column in table.having("playtest", "deal", "action")]:
        are_placed = map(any, zip(*telling, strict=True))
        rows = zip(table.rows(), are_placed, strict=True)
        table.skip([None if is_placed else _lone_cell(row) for row, is_placed in rows])


def _lone_cell(row: tuple[object, ...]) -> object:
    first, *others = filter(None, row)
    return None if others else first


def _fill_down_playtest(table: Table, playtest: Column) -> None:
    """Its name may be written once, on its first row or on a row of its own above the others."""
    rest = [column.cells for column in table.columns if column.role not in ("playtest", "date")]
    has_data = [any(row) for row in zip(*rest, strict=True)]
    table.fill_down(playtest, table.having("date", "place", "version"))
    table.keep(has_data)


def _guess_the_rest(table: Table) -> None:
    def guess(role: str, fitting: list[Column]) -> None:
        if fitting and role in roles_in(table.holds) and not table.having(role):
            fitting[0].guess(role)

    if table.holds == "deals" and not table.having("duration", "start", "end"):
        _find_start_and_end(_shaped(table, Shape.CLOCK, Shape.MOMENT))
    if moments := _shaped(table, Shape.MOMENT):
        moments[0].decide("time")
    guess("date", _shaped(table, Shape.DAY))
    if not table.having("deal"):  # then its other headings are unknown too
        guess("deal", [column for column in table.undecided if column.is_counting])
        if not table.having("end"):
            guess("duration", _shaped(table, Shape.CLOCK))
        guess("playtest", [each for each in _shaped(table, *TEXT) if each in table.columns[:2]])
        guess("winner", _shaped(table, Shape.NAME))


def _shaped(table: Table, *shapes: Shape) -> list[Column]:
    return [column for column in table.undecided if column.shape in shapes]


def _find_start_and_end(times: list[Column]) -> None:
    for start, end in permutations(times[:_MOST_TIMES_COMPARED], 2):
        if _is_soon_after(end, start):
            start.decide("start")
            end.decide("end", f"A deal lasts from “{start.heading}” to this.")
            return


def _is_soon_after(end: Column, start: Column) -> bool:
    rows = [row for row in zip(start.cells[:100], end.cells[:100], strict=True) if all(row)]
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
