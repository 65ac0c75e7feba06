"""What each row of a sheet says. A column is read whole, and each distinct value only once."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from playtests.importing.options import Options
from playtests.importing.reading import answers, values
from playtests.importing.reading.kinds import ANSWERS
from sessions.sheets import dates, durations
from sessions.sheets.cells import UNCOMPUTED, cell_text, without_addresses
from sessions.sheets.columns import Column
from sessions.sheets.kinds import LEFT_OUT, Kind
from sessions.sheets.shapes import Shape
from sessions.sheets.table import Table

Row = dict[str, Any]
"""By fact, for the cells that are filled."""
FACTS = {"duration": "seconds", "end": "seconds", "winner": "winners", "chair": "chairs"}
"""What a role's value is stored as, where that is not the role's own name."""
_READERS: dict[str, Callable[[Any], Any]] = {
    "playtest": values.title,
    "place": values.title,
    "version": values.title,
    "name": values.name,
    "deal": partial(values.whole, low=0, high=1_000_000),
    "start": values.time_of_day,
    "end": values.time_of_day,
    "players": values.table,
    "chair": values.name,
    "winner": values.people,
    "first": values.person,
    "notes": values.note,
    "round": partial(values.whole, low=0, high=100),
    "seat": values.person,
    "action": values.typed_action,
    "target": values.target,
    "cards": partial(values.whole, low=1, high=12),
    "amount": partial(values.whole, low=0, high=1_000_000),
}
_VITAL = ("playtest", "date", "version", "deal", "action", "name")
"""Without these a row cannot be placed, so an odd one costs its whole row."""
_NO_VALUE = "it is a formula with no stored value. Open the file in a spreadsheet, and save it"


class Rows:
    def __init__(self, table: Table, options: Options) -> None:
        self._table, self._options = table, options
        self._odd: list[tuple[int, str]] = []
        self._lost: set[int] = set()
        self._facts: dict[str, list[Any]] = {}
        """By role, each with a value or None for every row."""
        self._read_columns()
        self._derive_from_start_and_end()

    def _read_columns(self) -> None:
        """The columns of answers become one list for each row, and so do those of chairs."""
        table, asking = self._table, answer_columns(self._table)
        read = {column: self._read(column) for column in table.columns if column.role != LEFT_OUT}
        self._facts |= {each.role: cells for each, cells in read.items() if each not in asking}
        if asking:
            rows = zip(*(read[column] for column in asking), strict=True)
            self._facts["answers"] = [[*chain(*filter(None, row))] or None for row in rows]
        if chairs := table.having("chair")[:10]:
            rows = zip(*(read[column] for column in chairs), strict=True)
            self._facts["chair"] = [list(row) if any(row) else None for row in rows]

    def _derive_from_start_and_end(self) -> None:
        """They give a deal's length, and its day too if the start has a date."""
        table = self._table
        for start in table.having("start"):
            if start.shape is Shape.MOMENT and not table.having("date", "time"):
                self._facts["time"] = self._read(replace(start, kind=Kind("time")))
        began = self._facts.pop("start", None)
        ended = self._facts.pop("end", None)
        if began and ended and "duration" not in self._facts:
            self._facts["duration"] = list(map(self._length, table.numbers, began, ended))

    def __iter__(self) -> Iterator[tuple[int, Row]]:
        """Each with its number in the file."""
        facts = [FACTS.get(role, role) for role in self._facts]
        rows = zip(*self._facts.values(), strict=True)
        for number, cells in zip(self._table.numbers, rows, strict=True):
            if number not in self._lost:
                row = dict(zip(facts, cells))  # noqa: B905 - a keyword would double this loop's time
                if None in cells:
                    row = {fact: cell for fact, cell in row.items() if cell is not None}
                yield number, row

    @property
    def odd_cells(self) -> list[str]:
        return [text for _, text in sorted(self._odd)]

    def _reader(self, column: Column) -> Callable[[Any], Any]:
        options = self._options
        if column in answer_columns(self._table):
            return answers.reader(column)
        if column.role in ("date", "time"):
            shown = dates.order_shown(column.counts)  # the option is for when it cannot tell
            return partial(dates.moment, day_first=options.day_first if shown is None else shown)
        if column.role == "duration":
            unit = durations.unit_in(column.heading) or durations.unit_in(options.unit or "")
            return partial(
                durations.duration, unit=unit, hours_are_minutes=options.hours_are_minutes
            )
        return _READERS[column.role]

    def _read(self, column: Column) -> list[Any]:
        reader, is_an_answer = self._reader(column), column in answer_columns(self._table)
        meanings: dict[Any, Any] = {}
        faults: dict[Any, str] = {UNCOMPUTED: _NO_VALUE}
        if column.role == "playtest" and not self._options.playtest:
            faults[None] = "it is empty. Fill it in, or give --playtest NAME"
        elif column.role in ("deal", "action") and not is_an_answer:
            faults[None] = "it is empty"
        for cell in column.counts:
            try:
                meanings[cell] = reader(cell)
            except ValueError as error:
                faults[cell] = f"“{without_addresses(cell_text(cell))[:40]}” {error}"
        if not faults.keys().isdisjoint(column.cells):
            for number, cell in zip(self._table.numbers, column.cells, strict=True):
                if cell in faults:
                    self._note_odd(number, column, faults[cell])
                    if column.role in _VITAL and not is_an_answer:
                        self._lost.add(number)
        return list(map(meanings.get, column.cells))

    def _length(self, number: int, began: float | None, ended: float | None) -> float | None:
        if began is None or ended is None:
            return None
        if 0 < (seconds := values.seconds_between(began, ended)) <= durations.LONGEST_SECONDS:
            return seconds
        [end] = self._table.having("end")
        self._note_odd(number, end, "it is not within six hours after the start")
        return None

    def _note_odd(self, number: int, column: Column, fault: str) -> None:
        where = f"{self._table.name}, row {number}, column “{column.heading}”"
        self._odd.append((number, f"{where}: {fault.removesuffix('.')}."))


def answer_columns(table: Table) -> list[Column]:
    return table.having(*ANSWERS) if table.holds == "feedback" else []
