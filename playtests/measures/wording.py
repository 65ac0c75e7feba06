"""One honest answer in words, from any measure's table."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

import pandas as pd

from engine.words import capital, counted
from playtests.measures.intervals import playtests_needed
from playtests.measures.shape import Shape, quoted, scope_of
from playtests.measures.significance import ORDER, Row, significance_between, significance_of
from playtests.measures.units import UNITS, is_settled, with_interval

_TOO_MANY_GROUPS = 50
_FEWEST = 3
"""A figure from fewer observations is not named as the highest or the lowest."""
_MOST_TOLD = 4
_ONE_OF_MANY = "That is likely, but it is one of many comparisons."


class Answer(NamedTuple):
    text: str
    kind: str
    """``clear`` or ``likely`` if something stands out, ``level`` if it is measured well enough to
    say that nothing does, or ``unsure``."""


Says = str | Callable[[pd.DataFrame], "str | Answer"] | None
"""A sentence with ``{}`` where each figure goes, or a function that words the whole table."""


def answer(shape: Shape, says: Says = None, against: float | str | None = None) -> Answer:
    """``against`` is a number, or a column, to test each figure by."""
    if callable(says):
        own = says(shape.table)
        found = own if isinstance(own, Answer) else Answer(str(own), "level")
    elif shape.value is None or not shape.rows:
        found = Answer("", "level")
    elif not shape.has_intervals:
        found = _plainly(shape, says)
    elif says or (against is None and not shape.marks):
        found = _each_figure(shape, says or "it is {}", against)
    elif against is not None:
        found = _against(shape, against)
    elif len(shape.rows) > 1 and not shape.varying(shape.marks):
        found = _one_mark(shape)
    else:
        found = _extremes(shape)
    return found._replace(text=f"{found.text} {left_out(shape)}".strip())


def left_out(shape: Shape) -> str:
    lost, used = shape.table.attrs.get("left out", 0), shape.table.attrs.get("deals", 0)
    if not lost:
        return ""
    deals = counted(lost + used, "deal")
    return f"This leaves out {lost:,} of {deals}, where it was not recorded or does not apply."


def basis(shape: Shape) -> str:
    """How much play is behind a table, and which, if it is all of one kind."""
    about = shape.table.attrs
    if "playtests" not in about:
        return ""
    is_of_claims = about["group"] == "player"
    if "deals" in about:
        amount = counted(about["deals"], "deal")
    else:
        amount = counted(about["answers"], "claim" if is_of_claims else "answer")
    fixed = [label for label in shape.scopes if label not in shape.varying(shape.scopes)]
    if shape.rows and shape.rows[0].get("source") in ("example", "simulation"):
        fixed = [label for label in fixed if label != "source"]  # the page says so already
    scope = scope_of(shape.rows[0], fixed) if shape.rows else ""
    groups = counted(about["playtests"], about["group"])
    return ", ".join(filter(None, [f"{amount} {'by' if is_of_claims else 'in'} {groups}", scope]))


def _sentence(scope: str, text: str) -> str:
    return capital(f"{scope}, {text}." if scope else f"{text}.")


def _weight(row: Row) -> float:
    return float(row.get("n", 1))


def _split(rows: list[Row], labels: list[str]) -> list[list[Row]]:
    """The parts with the most observations come first."""
    parts: defaultdict[tuple[Any, ...], list[Row]] = defaultdict(list)
    for row in rows:
        parts[tuple(row[label] for label in labels)].append(row)
    return sorted(parts.values(), key=lambda part: -sum(map(_weight, part)))


def _unsure(shape: Shape, text: str, row: Row) -> Answer:
    """The text, followed by how much more play would settle this row."""
    group, unit = shape.table.attrs.get("group"), str(shape.unit)
    if group not in ("playtest", "shuffle") or not {"error", "playtests", "deals"} <= row.keys():
        return Answer(text, "unsure")
    groups = max(int(row["playtests"]), 1)
    more = playtests_needed(row["error"], groups, UNITS[unit].margin(row["estimate"]))
    if group == "shuffle":
        deals = max(1, int(float(f"{more * row['deals'] / groups:.2g}")))
        return Answer(f"{text} About {counted(deals, 'more deal')} would settle it.", "unsure")
    if more > _TOO_MANY_GROUPS:
        wanted = f"It would take over {_TOO_MANY_GROUPS} more playtests to settle."
    else:
        wanted = f"About {counted(more, 'more playtest')} like these would settle it."
    return Answer(f"{text} {wanted}", "unsure")


def _each_figure(shape: Shape, says: str, against: float | str | None) -> Answer:
    """The figure that most of the play is behind, and the same one in other scopes."""
    unit, best = str(shape.unit), max(shape.rows, key=_weight)
    scope = scope_of(best, shape.varying([*shape.scopes, *shape.marks]))
    text = _sentence(scope, says.replace("{}", with_interval(best, unit)))
    clear_side = _clear_side(shape, best, against)
    if clear_side:
        text += f" That is clearly {clear_side}."
    alike = [row for row in shape.rows if all(row[each] == best[each] for each in shape.marks)]
    others = sorted((row for row in alike if row is not best), key=_weight, reverse=True)
    for row in others[: _MOST_TOLD - 1]:
        scope = scope_of(row, shape.varying(shape.scopes))
        text += " " + _sentence(scope, f"it is {with_interval(row, unit)}")
    if clear_side:
        return Answer(text, "clear")
    return Answer(text, "level") if is_settled(best, unit) else _unsure(shape, text, best)


def _one_mark(shape: Shape) -> Answer:
    """Such as one size of table under two versions. Each has its figure, and no highest."""
    names = " with ".join(quoted(label, shape.rows[0][label]) for label in shape.marks)
    figures = _each_figure(shape, "it is {}", None)
    return figures._replace(text=f"There are figures only for {names}. {figures.text}")


def _clear_side(shape: Shape, row: Row, against: float | str | None) -> str:
    """Such as "below 7:00", if chance is very unlikely to have put the figure there."""
    if against is None or _weight(row) < _FEWEST:
        return ""
    reference = reference_of(row, against)
    if significance_of(row, reference, len(shape.rows)) != "clear":
        return ""
    return f"{'above' if row['estimate'] > reference else 'below'} {reference_name(shape, against)}"


def _extremes(shape: Shape) -> Answer:
    """The highest and the lowest in the two surest series, or else in the best known."""
    labels = [*shape.varying(shape.scopes), *shape.series_to_name()]
    surest_of_series: dict[Any, Answer] = {}
    for rows in _split(shape.rows, labels):
        told = _highest_and_lowest(shape, rows, scope_of(rows[0], labels))
        series = rows[0].get(shape.series)
        surest_of_series[series] = min(surest_of_series.get(series, told), told, key=_surest_first)
    first, *others = sorted(surest_of_series.values(), key=_surest_first)
    if others and others[0].kind == "clear":
        return Answer(f"{first.text} {others[0].text}", "clear")
    return first


def _surest_first(told: Answer) -> int:
    return ORDER.index(told.kind if told.kind in ORDER else "no")


def _highest_and_lowest(shape: Shape, every: list[Row], scope: str) -> Answer:
    every = sorted(every, key=lambda row: row["estimate"])
    rows = [row for row in every if _weight(row) >= _FEWEST]
    rows = rows if len(rows) > 1 else every
    low, high = rows[0], rows[-1]
    if len(rows) == 1:
        name = quoted(shape.along, high[shape.along])
        only = f"there is a figure only for {name}, {with_interval(high, str(shape.unit))}"
        return Answer(_sentence(scope, f"{only}, so there is nothing to compare"), "unsure")

    ends = _ends_in_words(shape, low, high)
    skips = (low, high) != (every[0], every[-1])
    caveat = " This passes over those seen only once or twice." if skips else ""
    sure = significance_between(low, high, comparisons=len(rows) * (len(rows) - 1) // 2)
    if sure == "no":
        return _no_difference(shape, low, high, scope, caveat)
    if "n" in low and min(_weight(low), _weight(high)) < _FEWEST:
        seen = f"so far {ends}, but that rests on only one or two observations"
        return Answer(_sentence(scope, seen), "unsure")
    if sure == "likely":
        return Answer(f"{_sentence(scope, ends)} {_ONE_OF_MANY}{caveat}", sure)
    return Answer(_sentence(scope, ends) + caveat, sure)


def _ends_in_words(shape: Shape, low: Row, high: Row) -> str:
    unit = str(shape.unit)
    most, least = ("longest", "shortest") if unit == "time" else ("highest", "lowest")
    bottom, top = (quoted(shape.along, row[shape.along]) for row in (low, high))
    return (
        f"it is {most} for {top}, at {with_interval(high, unit)}, "
        f"and {least} for {bottom}, at {with_interval(low, unit)}"
    )


def _no_difference(shape: Shape, low: Row, high: Row, scope: str, caveat: str) -> Answer:
    """Either there is none to speak of, or there has been too little play to tell."""
    lowest, highest = shape.show(low["estimate"]), shape.show(high["estimate"])
    if lowest == highest:
        spread = so_far = f"all are at {lowest}"
    else:
        spread = f"they run from {lowest} to {highest}"
        so_far = f"{_ends_in_words(shape, low, high)}, which chance could explain"
    if unsettled := [row for row in (low, high) if not is_settled(row, str(shape.unit))]:
        text = _sentence(scope, f"so far {so_far}") + caveat
        return _unsure(shape, text, max(unsettled, key=_weight))
    return Answer(_sentence(scope, f"there is no clear difference: {spread}") + caveat, "level")


def reference_name(shape: Shape, against: float | str) -> str:
    if against == "fair" or (against == 0 and shape.unit == "points"):
        return "a fair share"
    return against.replace("_", " ") if isinstance(against, str) else shape.show(against)


def reference_of(row: Row, against: float | str) -> float:
    return float(row[against] if isinstance(against, str) else against)


def _against(shape: Shape, against: float | str) -> Answer:
    """The figure that is most surely away from the reference."""
    unit, reference = str(shape.unit), reference_name(shape, against)

    def gap(row: Row) -> float:
        return float(row["estimate"] - reference_of(row, against))

    def significance(row: Row) -> str:
        return significance_of(row, reference_of(row, against), len(shape.rows))

    row = min(
        shape.rows,
        key=lambda row: (ORDER.index(significance(row)), -abs(gap(row)) * _weight(row) ** 0.5),
    )
    scope = scope_of(row, [*shape.varying(shape.scopes), *shape.series_to_name()])
    subject = quoted(shape.along, row[shape.along]) if shape.along else "it"
    side = "above" if gap(row) > 0 else "below"
    if abs(gap(row)) < 1e-6:
        side = "level with"
    seen = f"{subject} is {side} {reference}, at {with_interval(row, unit)}"
    if significance(row) == "clear":
        return Answer(_sentence(scope, seen), "clear")
    if significance(row) == "likely":
        return Answer(f"{_sentence(scope, seen)} {_ONE_OF_MANY}", "likely")
    best_known = max(shape.rows, key=_weight)
    if not is_settled(best_known, unit):
        so_far = f"so far {seen}" + (", which chance could explain" if gap(row) else "")
        return _unsure(shape, _sentence(scope, so_far), best_known)
    return Answer(f"Nothing is away from {reference} by more than chance would explain.", "level")


def _plainly(shape: Shape, says: str | None) -> Answer:
    """For figures without intervals, which claim nothing beyond what happened."""
    value, scopes = shape.value, shape.varying(shape.scopes)
    if not shape.marks:
        figures = [(scope_of(row, scopes), shape.show(row[value])) for row in shape.rows]
        told = [_sentence(scope, (says or "it is {}").replace("{}", n)) for scope, n in figures]
        if len(told) > _MOST_TOLD:
            told[_MOST_TOLD - 1 :] = [f"The chart has the other {len(told) - _MOST_TOLD + 1}."]
        return Answer(" ".join(told), "level")
    top = max(shape.rows, key=lambda row: row[value])
    rows = [row for row in shape.rows if all(row[label] == top[label] for label in scopes)]
    tied = sum(row[value] == top[value] for row in rows) - 1
    names = [quoted(label, top[label]) for label in shape.marks]
    name = (" on " if shape.along == "target" else " with ").join(names)
    ties = f", level with {counted(tied, 'other')}" if tied else ""
    if value == "count":
        text = f"the commonest is {name}: {top[value]:,} of {sum(r[value] for r in rows):,}{ties}"
    else:
        text = f"it is highest for {name}, at {shape.show(top[value])}{ties}"
    return Answer(_sentence(scope_of(top, scopes), text), "level")
