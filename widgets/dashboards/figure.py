"""A measure's table, laid out in the form that fits it.

=========  ==========================================================================
``points``  an estimate with its interval, over the deals themselves where they are few
``line``    change along rounds, dates or anything else that is in order
``bars``    plain figures
``grid``    counts of who did something to whom
``table``   anything else
``none``    one figure, or several that are all the same, which a sentence says better
=========  ==========================================================================
"""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

import pandas as pd

from engine.words import capital
from playtests.measures.shape import Shape, name_of
from playtests.measures.significance import Row
from playtests.measures.units import with_interval
from playtests.measures.wording import reference_name, reference_of
from widgets.dashboards.axis import Axis
from widgets.dashboards.behind import Tracer

MOST_COLOURS = 8
MOST_PANES = 6
MOST_SLOTS = 24
_MOST_ALONG_A_LINE, _MOST_LINE_LABELS = 200, 6
_IN_ORDER = ("round", "number", "date")


class Mark(NamedTuple):
    """One row of the table. Places are in per cent of the axis."""

    row: Row
    series: str
    colour: int
    at: float
    low: float | None
    high: float | None
    dots: list[float]
    reference: float | None
    text: str
    in_full: str


class Slot(NamedTuple):
    """The marks that share a label. It is what a finger taps."""

    label: str
    marks: list[Mark]
    has_deals: bool


class Pane(NamedTuple):
    title: str
    slots: list[Slot]

    def line_of(self, series: str) -> str:
        """The points of an SVG line, in a box of 100 by 100."""
        return " ".join(
            f"{100 * (place + 0.5) / len(self.slots):.2f},{100 - mark.at:.2f}"
            for place, slot in enumerate(self.slots)
            for mark in slot.marks
            if mark.series == series
        )

    @property
    def labels_every(self) -> int:
        return ceil(len(self.slots) / _MOST_LINE_LABELS)


class Figure:
    def __init__(
        self, shape: Shape, tracer: Tracer, against: float | str | None, versions: Sequence[str]
    ) -> None:
        """Each of ``versions`` keeps one colour, whichever of them this table has."""
        self._shape, self._tracer = shape, tracer
        self._against = against
        self.panes: list[Pane] = []
        self.legend: dict[str, int] = {}
        self.undrawn = 0
        self.form = self._form() if shape.value else "table"
        if self.form == "table":
            return
        self.reference = "" if against is None else reference_name(shape, against)
        self.axis = Axis((value for row in shape.rows for value in self._extent(row)), shape.unit)
        self._lay_out(versions)
        if self.form == "points" and self._is_flat():
            self.form = "none"

    def _form(self) -> str:
        shape, along = self._shape, self._shape.along
        if not shape.has_intervals and (shape.series, along) == ("attacker", "target"):
            return "grid"
        if along and self._is_in_order(along) and shape.table[along].nunique() > 2:
            return "line"
        if shape.has_intervals:
            return "points"
        if along and shape.table[along].nunique() > MOST_SLOTS:
            return "table"
        return "bars" if len(shape.rows) > 1 else "none"

    def _is_in_order(self, label: str) -> bool:
        dtype = self._shape.table[label].dtype
        return label in _IN_ORDER or dtype.kind == "M" or getattr(dtype, "ordered", False)

    def _is_flat(self) -> bool:
        marks = [mark for pane in self.panes for slot in pane.slots for mark in slot.marks]
        return len({mark.text for mark in marks}) == 1 and not any(mark.dots for mark in marks)

    def _dots(self, row: Row) -> list[float]:
        """The deals themselves, if each is one observation and all are at hand."""
        if self._shape.unit not in ("time", "number") or row.get("n") != row.get("deals"):
            return []
        behind = self._tracer.behind(row)
        if behind is None or behind.total > len(behind.deals) or self.form == "line":
            return []
        return [value for value in behind.deals.values() if value is not None]

    def _extent(self, row: Row) -> list[float]:
        ends = [row["low"], row["high"]] if self._shape.has_intervals else []
        reference = [] if self._against is None else [reference_of(row, self._against)]
        return [row[self._shape.value], *ends, *reference, *self._dots(row)]

    def _roles(self) -> tuple[list[str], list[str], list[str]]:
        """Which labels go to the panes, to the slots and to the colours."""
        shape = self._shape
        scopes, series = shape.varying(shape.scopes), shape.series_to_name()
        if self.form == "grid":
            return scopes, shape.marks[:1], shape.marks[1:]
        if shape.along is None:
            return [], scopes, []
        if self.form == "line" and shape.varying(series):
            return scopes, [shape.along], series
        if "version" in scopes:  # it has the colours to itself, to keep them from chart to chart
            others = [scope for scope in scopes if scope != "version"]
            return [*series, *others], [shape.along], ["version"]
        return series, [shape.along], scopes

    def _lay_out(self, versions: Sequence[str]) -> None:
        of_panes, of_slots, of_colours = self._roles()
        rows = self._shape.rows
        names = list(_by_name(rows, of_colours))
        if of_colours == ["version"]:
            known = [capital(each) for each in versions][:MOST_COLOURS]
            names = list(dict.fromkeys((*known, *names)))
        colours = {name: colour for colour, name in enumerate(names)}
        if self.form != "grid":
            rows = [row for row in rows if colours[_name(row, of_colours)] < MOST_COLOURS]
        self.legend = {name: colours[name] for name in names if name in _by_name(rows, of_colours)}
        most_slots = _MOST_ALONG_A_LINE if self.form == "line" else MOST_SLOTS
        for title, part in list(_by_name(rows, of_panes).items())[:MOST_PANES]:
            slots = []
            for label, own in list(_by_name(self._in_order(part), of_slots).items())[:most_slots]:
                marks = [self._mark(row, _name(row, of_colours), colours) for row in own]
                has_deals = any(self._tracer.behind(row) for row in own)
                slots.append(Slot(label, sorted(marks, key=lambda mark: mark.colour), has_deals))
            self.panes.append(Pane(title, slots))
        drawn = sum(len(slot.marks) for pane in self.panes for slot in pane.slots)
        self.undrawn = len(self._shape.rows) - drawn

    def _in_order(self, rows: list[Row]) -> list[Row]:
        if self.form != "line":
            return rows
        along = self._shape.along
        order = pd.Index(self._shape.table[along].dropna().sort_values().unique())
        return sorted(rows, key=lambda row: int(order.get_indexer([row[along]])[0]))

    def _mark(self, row: Row, series: str, colours: dict[str, int]) -> Mark:
        shape, place = self._shape, self.axis.place
        has_interval = shape.has_intervals and pd.notna(row["low"])
        text = shape.show(row[shape.value])
        return Mark(
            row=row,
            series=series,
            colour=colours[series],
            at=place(row[shape.value]),
            low=place(row["low"]) if has_interval else None,
            high=place(row["high"]) if has_interval else None,
            dots=[place(value) for value in self._dots(row)],
            reference=None if self._against is None else place(reference_of(row, self._against)),
            text=text,
            in_full=with_interval(row, str(shape.unit)) if has_interval else text,
        )

    def slot_called(self, pane: str, label: str) -> Slot | None:
        slots = (slot for each in self.panes if each.title == pane for slot in each.slots)
        return next((slot for slot in slots if slot.label == label), None)


def _name(row: Row, labels: list[str]) -> str:
    return capital(", ".join(name_of(label, row[label]) for label in labels))


def _by_name(rows: list[Row], labels: list[str]) -> dict[str, list[Any]]:
    parts: dict[str, list[Any]] = {}
    for row in rows:
        parts.setdefault(_name(row, labels), []).append(row)
    return parts
