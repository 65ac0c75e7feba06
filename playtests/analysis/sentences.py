"""One honest sentence from a measure's table."""

from collections.abc import Callable, Mapping
from math import hypot, isnan
from typing import Any, NamedTuple

import pandas as pd

from engine.words import capital, counted
from playtests.analysis.intervals import COLUMNS, critical, playtests_needed

Row = Mapping[Any, Any]
_TOO_MANY_PLAYTESTS = 50
_FEWEST = 3
_SOME_PLAYTESTS = 10
"""Sets how much wider an interval gets when it is one of many."""
_SCOPES = {"version": "under {},", "source": "for source “{}”,", "of": "in ratings of {},"}


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(abs(seconds)), 60)
    sign = "−" if seconds < 0 else ""
    return (
        f"{sign}{minutes}:{rest:02}"
        if minutes
        else f"{sign}{abs(seconds):.{int(abs(seconds) < 10)}f} s"
    )


def _signed(number: float, digits: int = 0) -> str:
    return f"{round(number, digits) + 0:+.{digits}f}".replace("-", "−")


class Unit(NamedTuple):
    show: Callable[[float], str]
    margin: Callable[[float], float]
    """How close an interval about this estimate must be to count as an answer."""
    bounds: tuple[float, float] = (float("-inf"), float("inf"))


UNITS = {
    "time": Unit(duration, lambda estimate: max(abs(estimate) / 4, 2), (0, float("inf"))),
    "share": Unit(lambda v: f"{v:.1%}" if 0 < v < 0.03 else f"{v:.0%}", lambda _: 0.12, (0, 1)),
    "points": Unit(lambda v: f"{_signed(100 * v, int(abs(v) < 0.03))} pts", lambda _: 0.1, (-1, 1)),
    "change": Unit(lambda v: f"{_signed(100 * v)}%", lambda _: 0.08),
    "rating": Unit("{:.1f}".format, lambda _: 0.6, (1, 5)),
    "number": Unit(
        lambda v: f"{v:.{1 if abs(v) >= 5 else 2}f}", lambda v: max(0.25, v / 10), (0, float("inf"))
    ),
    "chips": Unit(lambda v: _signed(v, 2), lambda _: 0.5),
}


class Finding(NamedTuple):
    text: str
    kind: str
    """``clear`` if something stands out, ``level`` if it is measured well enough, or ``unsure``."""
    wanted: tuple[int, int] | None = None
    """How many more playtests, and deals, would settle it."""

    def with_what_is_wanted(self, of_bots: bool) -> "Finding":
        if self.wanted is None:
            return self
        playtests, deals = self.wanted
        about = f"About {int(float(f'{deals:.2g}')):,} more deals"
        if of_bots:
            more = f"{about} would settle it."
        elif playtests > _TOO_MANY_PLAYTESTS:
            more = f"It would take over {_TOO_MANY_PLAYTESTS} more playtests to settle."
        else:
            more = f"About {counted(playtests, 'more playtest')} like these would settle it."
        return Finding(f"{self.text} {more}", self.kind)


def with_interval(row: Row, unit: str) -> str:
    show, _, (least, most) = UNITS[unit]
    if isnan(row["low"]):
        return show(row["estimate"])
    low, high = max(row["low"], least), min(row["high"], most)
    return (
        f"{show(row['estimate'])} ({show(low).removesuffix(' pts')} to "
        f"{show(high).removesuffix(' pts')})"
    )


def span(ends: tuple[float, float], unit: str) -> str:
    low, high = map(UNITS[unit].show, ends)
    return f"{low.removesuffix(' pts')} to {high}"


def gap_with_interval(row: Row, unit: str) -> str:
    """A difference between two figures in this unit."""
    if unit in ("share", "points"):
        return with_interval(row, "points")
    shown = [
        "+" * (value > 0) + UNITS[unit].show(value).replace("-", "−")
        for value in (row["estimate"], row["low"], row["high"])
        if not isnan(value)
    ]
    return "{} ({} to {})".format(*shown) if len(shown) == 3 else shown[0]


def is_settled(row: Row, unit: str) -> bool:
    return bool((row["high"] - row["low"]) / 2 <= UNITS[unit].margin(row["estimate"]))


def differs(gap: float, error: float, playtests: int, comparisons: int) -> bool:
    """Of many comparisons one will pass by chance, so the bar rises with their number."""
    return bool(abs(gap) > critical(playtests, comparisons) * error)


def _is_beyond(gap: float, reach: float, comparisons: int) -> bool:
    """``reach`` is how far a 95% interval goes towards no difference."""
    return differs(gap, reach / critical(_SOME_PLAYTESTS), _SOME_PLAYTESTS, comparisons)


def is_away(row: Row, gap: float, comparisons: int) -> bool:
    """Whether this gap, between the row's estimate and something, is clear."""
    reach = row["estimate"] - row["low"] if gap > 0 else row["high"] - row["estimate"]
    return _is_beyond(gap, reach, comparisons)


def too_few(row: Row, margin: float, so_far: str = "") -> Finding:
    playtests = max(int(row["playtests"]), 1)
    more = playtests_needed(row["error"], playtests, margin)
    text = f"{capital(so_far)}." if so_far else "It is too early to tell."
    return Finding(text, "unsure", (more, max(1, round(more * row["deals"] / playtests))))


def _rows(table: pd.DataFrame) -> list[Row]:
    return list(table.to_dict("records"))


def _scoped(text: str, row: Row, table: pd.DataFrame) -> str:
    """Says which version or source the text is about, if the table has several."""
    for column, opening in _SCOPES.items():
        if column in table and table[column].nunique() > 1:
            return f"{opening.format(row[column])} {text}"
    return text


def _usual_series(table: pd.DataFrame) -> pd.DataFrame:
    """The rows of the version or source that most of the data is behind."""
    usual = _best_known(table)
    for column in table.columns.intersection(list(_SCOPES)):
        table = table[table[column] == usual[column]]
    return table


def _best_known(table: pd.DataFrame) -> Row:
    return max(_rows(table), key=lambda row: row["n"])


def _under_other_versions(row: Row, table: pd.DataFrame, unit: str) -> str:
    labels = table.columns.difference([*COLUMNS, "version"])
    alike = (each for each in _rows(table) if all(each[label] == row[label] for label in labels))
    others = [each for each in alike if each.get("version") != row.get("version")][:3]
    return "".join(f"; under {each['version']}, {with_interval(each, unit)}" for each in others)


def level(sentence: str, table: pd.DataFrame, unit: str) -> Finding:
    """The figure that most of the data is behind. ``sentence`` holds it as ``{value}``."""
    row = _best_known(table)
    text = _scoped(sentence.format(**row, value=with_interval(row, unit)), row, table)
    text += _under_other_versions(row, table, unit)
    if not is_settled(row, unit):
        return too_few(row, UNITS[unit].margin(row["estimate"]), f"so far, {text}")
    return Finding(capital(text) + ".", "level")


def extremes(label: str, table: pd.DataFrame, unit: str, words: str = "highest lowest") -> Finding:
    """The highest and the lowest, if they can be told apart, within the best-known series."""
    every = sorted(_rows(_usual_series(table)), key=lambda row: row["estimate"])
    rows = [row for row in every if row["n"] >= _FEWEST] or every
    found = _extremes(label, rows, table, unit, words)
    if (rows[0], rows[-1]) == (every[0], every[-1]):
        return found
    return found._replace(text=f"{found.text} This leaves out those seen only once or twice.")


def _extremes(label: str, rows: list[Row], table: pd.DataFrame, unit: str, words: str) -> Finding:
    (low, high), (most, least) = (rows[0], rows[-1]), words.split()
    gap = high["estimate"] - low["estimate"]
    reach = hypot(high["estimate"] - high["low"], low["high"] - low["estimate"])
    pairs = max(1, len(rows) * (len(rows) - 1) // 2)
    if _is_beyond(gap, reach, pairs):
        first = f"{label.format(**high)} is {most}, at {with_interval(high, unit)}"
        second = f"{label.format(**low)} is {least}, at {with_interval(low, unit)}"
        return Finding(capital(_scoped(f"{first}; {second}.", high, table)), "clear")
    ends = dict.fromkeys(UNITS[unit].show(row["estimate"]) for row in (low, high))
    span = " to ".join(ends)
    if unsettled := [row for row in (low, high) if not is_settled(row, unit)]:
        row = max(unsettled, key=lambda each: each["n"])
        show = UNITS[unit].show
        seen = f"{label.format(**high)} is at {with_interval(high, unit)}"
        if gap:
            seen = (
                f"{label.format(**high)} is {most}, at {show(high['estimate'])}, and "
                f"{label.format(**low)} {least}, at {show(low['estimate'])}, but that is not sure"
            )
        margin = UNITS[unit].margin(row["estimate"])
        return too_few(row, margin, f"so far, {_scoped(seen, high, table)}")
    if not gap:
        return Finding(f"It is {span}.", "level")
    between = "they run from" if len(ends) > 1 else "all are about"
    return Finding(f"No clear difference: {between} {span}.", "level")


def against(label: str, table: pd.DataFrame, unit: str, fair: str | None = None) -> Finding:
    """Whether any row is away from a fair share: from the column ``fair``, or else from zero."""
    rows = [{**row, "gap": row["estimate"] - (row[fair] if fair else 0)} for row in _rows(table)]
    clear = [row for row in rows if is_away(row, row["gap"], len(rows))]
    if clear:
        row = max(clear, key=lambda each: abs(each["gap"]))
        way = "more" if row["gap"] > 0 else "less"
        text = f"{label.format(**row)} wins {way} than a fair share: {with_interval(row, unit)}."
        return Finding(capital(_scoped(text, row, table)), "clear")
    row = max(rows, key=lambda each: each["n"])
    if not is_settled(row, unit):
        far = max(rows, key=lambda each: abs(each["gap"]) * each["n"] ** 0.5)
        way = "more" if far["gap"] > 0 else "less"
        won = f"{way} than a fair share" if abs(far["gap"]) > 1e-6 else "just a fair share"
        seen = f"{label.format(**far)} has won {won}: {with_interval(far, unit)}"
        margin = UNITS[unit].margin(row["estimate"])
        return too_few(row, margin, f"so far, {_scoped(seen, far, table)}, but that is not sure")
    return Finding("None is clearly away from a fair share.", "level")


def rarest(label: str, table: pd.DataFrame, unit: str, rare: float = 0.05) -> Finding:
    """Whether anything is hardly ever used."""
    rows = sorted(_rows(_usual_series(table)), key=lambda row: row["estimate"])
    named = [f"{label.format(**row)}, at {with_interval(row, unit)}" for row in rows]
    if unused := [name for name, row in zip(named, rows, strict=True) if row["high"] < rare]:
        text = f"hardly anyone uses {', or '.join(unused[:2])}."
        return Finding(capital(_scoped(text, rows[0], table)), "clear")
    least = _scoped(f"the least used is {named[0]}", rows[0], table)
    if not is_settled(rows[0], unit):
        return too_few(rows[0], rare, f"so far, {least}")
    return Finding(f"{capital(least)}.", "level")


def most_named(label: str, table: pd.DataFrame, unit: str) -> Finding:
    """Whether one answer gets more than an even share of its question's votes."""
    rows = _rows(table)
    row = max(rows, key=lambda each: each["low"])
    gap = row["estimate"] - 1 / (table["topic"] == row["topic"]).sum()
    text = f"{label.format(**row)} is commonest, at {with_interval(row, unit)}"
    if is_away(row, gap, len(rows)):
        return Finding(f"{capital(text)}.", "clear")
    if is_settled(row, unit):
        return Finding("No action is named clearly more often than the others.", "level")
    margin = max(UNITS[unit].margin(row["estimate"]), gap / 2)  # a wide lead is sooner sure
    return too_few(row, margin, f"so far, {text}")


def commonest(label: str, table: pd.DataFrame, unit: str) -> Finding:
    """For plain counts, which claim nothing beyond what happened."""
    row = max(_rows(table), key=lambda each: each["count"])
    text = f"The commonest is {label.format(**row)}: {row['count']:,} of {table['count'].sum():,}."
    return Finding(text, "level")
