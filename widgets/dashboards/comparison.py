"""Two rules versions, or people and bots, side by side."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import pandas as pd

from engine.words import counted
from playtests.frames.frames import Frames
from playtests.measures.comparing import HOW, answer_to_comparison, compare
from playtests.measures.figures import Measure
from playtests.measures.significance import Row
from playtests.measures.units import UNITS, gap_with_interval
from sessions.versions import STANDARD, as_json
from widgets.core.panel import Download, Form
from widgets.core.visitor import Visitor
from widgets.dashboards.loading import frames_in
from widgets.dashboards.piece import Data, Piece, as_download

_MOST_IN_A_REPORT = 6


class Bar(NamedTuple):
    """In per cent of a scale that has no difference at 50."""

    low: float
    at: float
    high: float


class Line(NamedTuple):
    measure: str
    sides: list[tuple[str, str]]
    """Each figure, and the deals behind it if they are only some of that side's."""
    difference: str
    sure: str
    bar: Bar | None
    how: str = ""
    """Said only if it is among the same people."""


def lines_of(table: pd.DataFrame, deals: Sequence[int]) -> list[Line]:
    """From ``compare``'s table, and how many deals each side has in all."""
    return [_line(row, deals) for row in table.to_dict("records")]


def _line(row: Row, deals: Sequence[int]) -> Line:
    unit = UNITS[row["unit"]]
    figures = [each + unit.suffix for each in unit.show_alike([row["first"], row["second"]])]
    used = row["first_deals"], row["second_deals"]
    bases = [counted(n, "deal") if 0 < n < of else "" for n, of in zip(used, deals, strict=True)]
    sides = list(zip(figures, bases, strict=True))
    name = f"{row['measure']}, {row['part']}" if row.get("part") else row["measure"]
    if row["sure"] == "too few deals":
        return Line(name, sides, "too few deals to say", row["sure"], None)
    ends = row["low"], row["estimate"], row["high"]
    reach = max(map(abs, ends)) or 1
    bar = Bar(*(round(50 + 48 * end / reach, 1) for end in ends))
    how = row["how"] if row.get("how") in HOW else ""
    return Line(name, sides, gap_with_interval(row, row["unit"]), row["sure"], bar, how)


class Side(NamedTuple):
    who: str
    version: str
    rules: str
    everything: Frames

    @property
    def name(self) -> str:
        return f"{self.who}: {self.version}"


class Compared:
    def __init__(self, first: Side, second: Side, own: Sequence[Measure]) -> None:
        self.names = first.name, second.name
        sides = [side.everything.where(version=side.version) for side in (first, second)]
        self.table = compare(sides[0], sides[1], *own)
        self.ways = {how: words for how, words in HOW.items() if how in set(self.table["how"])}
        self.answer = answer_to_comparison(self.table)
        self.lines = lines_of(self.table, [len(side.finished) for side in sides])
        self.bases = [
            f"{counted(len(side.finished), 'deal')} in "
            f"{counted(side.finished['group'].nunique(), side.group_noun)}"
            for side in sides
        ]


class Comparison(Piece):
    template = "dashboards/comparison.html"

    def __init__(self, visitor: Visitor, data: Data, own: Sequence[Measure] = ()) -> None:
        self._own = own
        self.chosen = visitor.query.get("a", ""), visitor.query.get("b", "")
        super().__init__(visitor, data, "comparison")

    def update(self) -> None:
        sides = [side for frames in self._play_to_compare() for side in _sides_of(frames)]
        self.sides = {side.name: side for side in sides}
        self.options = {name: name for name in self.sides}
        self._compare()

    def _play_to_compare(self) -> list[Frames]:
        """People meet bots at tables of the same size. The example meets nothing real."""
        filters = self.filters
        if filters is None or filters.given or self.frames.is_example:
            return [self.unpooled]
        others = frames_in(self.log, None if filters.source == "simulation" else "simulation")
        return [self.unpooled, others.where(players=int(filters.address["players"] or 0))]

    def _compare(self) -> None:
        pairs = _likely_pairs(list(self.sides.values()))
        is_chosen = set(self.chosen) <= self.sides.keys()
        if is_chosen:
            pairs.insert(0, (self.sides[self.chosen[0]], self.sides[self.chosen[1]]))
        self.selected = (pairs[0][0].name, pairs[0][1].name) if pairs else ()
        most = 1 if self.is_live or is_chosen else _MOST_IN_A_REPORT
        self.compared = [Compared(a, b, self._own) for a, b in pairs[:most] if a is not b]

    @property
    def value(self) -> pd.DataFrame | None:
        return self.compared[0].table if self.compared else None

    @property
    def caption(self) -> str:
        return " and ".join(self.selected) or "nothing to compare"

    @property
    def address(self) -> dict[str, str]:
        return {"a": self.chosen[0], "b": self.chosen[1]}

    def go_to(self, _key: str, address: Form) -> None:
        if self.chosen != (chosen := (address.text("a"), address.text("b"))):
            self.chosen = chosen
            self._compare()

    def choose_sides(self, form: Form) -> None:
        self.go_to(self.key, form)

    def download_comparison(self) -> Download:
        names = dict(zip(("first", "second"), self.selected, strict=True))
        return as_download("comparison", self.compared[0].table.rename(columns=names), self.frames)


def _sides_of(frames: Frames) -> list[Side]:
    who = "Made up" if frames.is_example else "People"
    if frames.is_simulation:
        who = "Bots"
    played = frames.finished.drop_duplicates("version")
    return [
        Side(who, version, rules, frames)
        for version, rules in played[["version", "rules"]].to_numpy()
    ]


def _likely_pairs(sides: list[Side]) -> list[tuple[Side, Side]]:
    """Those that differ only in the rules, or only in who played. The standard rules are A."""
    is_standard = {side.name: side.rules == as_json(STANDARD.rules) for side in sides}
    pairs = list(combinations(sides, 2))
    alike = [(a, b) for a, b in pairs if a.who == b.who or a.rules == b.rules] or pairs
    return [(b, a) if is_standard[b.name] and not is_standard[a.name] else (a, b) for a, b in alike]
