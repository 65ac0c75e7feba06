"""Two rules versions, or people and bots, side by side."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import combinations
from math import isnan
from operator import eq
from typing import Any, NamedTuple

from engine.words import counted, listed
from playtests.analysis import sentences
from playtests.analysis.comparing import compare, is_clear
from playtests.frames.frames import Frames
from playtests.frames.reading import read_frames
from sessions.store.log import Log
from sessions.versions import STANDARD
from widgets.analysis.card import as_download
from widgets.core.panel import Download, Form, Panel

Sides = dict[str, Callable[[], Frames]]
_FEWEST_DEALS = 3


class Line(NamedTuple):
    measure: str
    first: str
    second: str
    difference: str
    clear: bool
    basis: list[str]
    """For each side, the deals behind the figure if they are only some of its deals."""
    bar: tuple[float, float, float] | None
    """The interval's ends and the estimate, in per cent of a scale with no difference at 50."""


def bodies_to_compare(
    log: Log, frames: Frames, source: str | None, filters: Mapping[str, Any]
) -> dict[str, Frames]:
    """People meet bots at tables of the same size and rules. The example meets nothing real."""
    if source == "example":
        return {"Made up": frames}
    other = read_frames(log, None if source == "simulation" else "simulation")
    other = other.where(players=filters.get("players"), version=filters.get("version"))
    names = ("Bots", "People") if source == "simulation" else ("People", "Bots")
    return dict(zip(names, (frames, other), strict=True))


def sides_of(bodies: Mapping[str, Frames]) -> Sides:
    """Each version of each body of play, such as people's and the bots'."""
    return {
        f"{name}: {version}": partial(frames.where, version=version)
        for name, frames in bodies.items()
        for version, deals in frames.finished["version"].value_counts().items()
        if deals and isinstance(version, str)
    }


class Comparison(Panel):
    template = "analysis/comparison.html"

    def __init__(self, sides: Sides, chosen: tuple[str, ...] = (), static: bool = False) -> None:
        self.sides, self.static = sides, static
        self.options = {name: name for name in sides}
        self._choose(chosen if chosen and set(chosen) <= sides.keys() else _likeliest_pair(sides))

    def _choose(self, chosen: tuple[str, ...]) -> None:
        self.chosen, self.lines = chosen, []
        self.frames = [self.sides[name]() for name in chosen]
        if len(set(chosen)) == 2:
            self.table = compare(*self.frames)
            self._rows: list[sentences.Row] = list(self.table.to_dict("records"))
            self.lines = list(map(self._line, self._rows))

    def choose(self, form: Form) -> None:
        self._choose((form.choice("first", self.sides), form.choice("second", self.sides)))

    @property
    def finding(self) -> sentences.Finding:
        if clear := [line.measure for line in self.lines if line.clear]:
            return sentences.Finding(f"They clearly differ in: {listed(clear)}.", "clear")
        margins = [sentences.UNITS[row["unit"]].margin(row["first"]) for row in self._rows]
        wide = [r for r, m in zip(self._rows, margins, strict=True) if r["high"] - r["low"] > 2 * m]
        if wide:
            text = f"Nothing clearly differs yet, but {len(wide)} of the intervals are still wide."
            return sentences.Finding(text, "unsure")
        return sentences.Finding("No measure clearly differs.", "level")

    def download_comparison(self) -> Download:
        named = self.table.rename(columns=dict(zip(("first", "second"), self.chosen, strict=True)))
        return as_download("comparison", named, self.frames[0])

    def _line(self, row: sentences.Row) -> Line:
        show, ends = sentences.UNITS[row["unit"]].show, (row["low"], row["high"], row["estimate"])
        reach = max(map(abs, ends)) or 1
        low, high, middle = (50 + 48 * end / reach for end in ends)
        deals = self.table.attrs["deals"][row["measure"]]
        is_part = [0 < n < len(side.finished) for n, side in zip(deals, self.frames, strict=True)]
        is_thin = row["measure"] != "enjoyment" and min(deals) < _FEWEST_DEALS
        return Line(
            row["measure"],
            show(row["first"]),
            show(row["second"]),
            "too few deals to say" if is_thin else sentences.gap_with_interval(row, row["unit"]),
            not is_thin and is_clear(row, len(self._rows)),
            [counted(n, "deal") if part else "" for n, part in zip(deals, is_part, strict=True)],
            None if is_thin or isnan(row["low"]) else (low, high, middle),
        )


def _likeliest_pair(sides: Sides) -> tuple[str, ...]:
    """The first two that differ only in who played, or only in the rules. Standard is A."""
    pairs = list(combinations(sides, 2))
    alike = (p for p in pairs if any(map(eq, *(name.split(": ", 1) for name in p))))
    pair = next(alike, tuple(sides)[:2])
    return tuple(sorted(pair, key=lambda name: not name.endswith(f": {STANDARD.name}")))
