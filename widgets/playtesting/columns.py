"""How each column of a sheet is read, for the designer to check and change."""

from collections.abc import Callable

from playtests import topics
from playtests.exchange.sheets.kinds import LEFT_OUT, STORED_AS, Column, Kind, Reading, roles_in
from widgets.core.panel import Form, Panel

_SCALES = ((1, 5), (1, 7), (0, 10), (1, 10), (1, 3), (1, 4), (1, 6), (0, 5), (0, 100))


class Columns(Panel):
    template = "playtesting/columns.html"

    def __init__(self, place: int, reading: Reading, choose: Callable[[str, Kind], None]) -> None:
        self.place, self.reading, self._choose = place, reading, choose
        self.roles = roles_in(reading.holds) | {LEFT_OUT: "Leave it out"}

    def is_folded(self, column: Column) -> bool:
        """What a form adds by itself would bury the questions."""
        return column.kind.role == LEFT_OUT and bool(column.note) and not column.is_chosen

    def folded(self) -> list[str]:
        return [
            c.heading or "a column with no heading"
            for c in self.reading.columns
            if self.is_folded(c)
        ]

    def scales(self, kind: Kind) -> dict[str, str]:
        usual = dict.fromkeys(
            (*_SCALES, *([(min(kind.scale), max(kind.scale))] if kind.scale else ()))
        )
        upwards = {f"{low}-{high}": f"{low} to {high}" for low, high in usual}
        return upwards | {f"{high}-{low}": f"{low} to {high}, {low} is best" for low, high in usual}

    def topics(self, kind: Kind) -> dict[str, str]:
        answered_by = (
            STORED_AS.get(kind.role, kind.role) if self.reading.holds == "feedback" else ""
        )
        fitting = {t: f"Counts as {t}" for t, each in topics.KIND_OF.items() if each == answered_by}
        return {"": "Its own question"} | fitting if fitting else {}

    def set_kind(self, sheet: int, place: int, form: Form) -> None:
        column, role = self.reading.columns[place], form.choice("role", self.roles)
        kind = Kind(role)
        if role == column.kind.role:
            scale = form.choice("scale", self.scales(column.kind)) if role == "rating" else ""
            kind = Kind.parse(f"{role} {scale}")
            if offered := self.topics(kind):
                kind = kind._replace(topic=form.choice("topic", offered))
        self._choose(column.heading, kind)
