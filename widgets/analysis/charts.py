"""plotly figures from measures' tables, as plain dictionaries."""

from collections.abc import Sequence
from html import escape
from textwrap import wrap
from typing import Any

import numpy as np
import pandas as pd

from playtests.analysis.sentences import UNITS, with_interval
from playtests.feedback import RATINGS

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c8c8c", "#f0e442")
_DISAGREE_TO_AGREE = ("#b35806", "#f1b268", "#dcdcdc", "#86b8de", "#0b5c99")
_INK, _GRID = "#1b2430", "#e9e5da"
_UPRIGHT = ("round", "players", "cards", "experience", "deal_of_the_night")
Figure = dict[str, Any]


def _text(value: object, width: int = 18) -> str:
    """plotly reads tags in labels, and these may be someone's typing."""
    return "<br>".join(escape(line, quote=False) for line in wrap(str(value), width))


def _numbers(values: Any) -> list[float | None]:
    return [None if np.isnan(value) else round(value, 5) for value in map(float, values)]


def _figure(traces: list[Figure], height: int, legend: bool, **layout: Any) -> Figure:
    for axis in ("xaxis", "yaxis"):
        layout[axis] = {"fixedrange": True, "automargin": True, "gridcolor": _GRID, **layout[axis]}
    return {
        "data": traces,
        "layout": {
            "height": height + 30 * legend,
            "margin": {"l": 4, "r": 12, "t": 8, "b": 4},
            "font": {"family": "system-ui, sans-serif", "size": 12, "color": _INK},
            "showlegend": legend,
            "legend": {
                "orientation": "h",
                "x": 0,
                "y": 1,
                "yref": "container",
                "yanchor": "top",
                "traceorder": "normal",
            },
            **layout,
        },
    }


def chart(
    table: pd.DataFrame,
    unit: str,
    along: str,
    series: str | None = None,
    reference: float | None = None,
    known: Sequence[str] = (),
) -> Figure:
    """The ``known`` series keep their order and colours, whichever of them this table has."""
    if "rated 1" in table:
        return _spread(table)
    if along == "target" and series:
        return _grid(table, along, series)
    return _bars(table, unit, along, series, reference, known)


def _bars(
    table: pd.DataFrame,
    unit: str,
    along: str,
    series: str | None,
    reference: float | None,
    known: Sequence[str],
) -> Figure:
    upright = along in _UPRIGHT or (along == "seat" and series == "action")
    across, up = ("x", "y") if upright else ("y", "x")
    values = table["count" if unit == "count" else "estimate"]
    scale, value_axis = _scale(unit, max(values.max(), reference or 0))
    table = table.assign(
        label=[_text("openings" if (along, v) == ("round", 0) else v) for v in table[along]],
        value=values,
    )
    order = table.sort_values(along, key=_numeric, kind="stable")["label"].unique().tolist()
    parts = list(table.groupby(series, sort=False, observed=True)) if series else [("", table)]
    names = list(dict.fromkeys((*known, *(name for name, _ in parts))))
    parts.sort(key=lambda each: names.index(each[0]))
    traces = [
        {
            "type": "bar",
            "name": _text(name, 40),
            "marker": _marker(_COLOURS[names.index(name) % len(_COLOURS)]),
            "showlegend": bool(name),
            "orientation": "v" if upright else "h",
            across: part["label"].tolist(),
            up: _numbers(part["value"] * scale),
            **({} if unit == "count" else _intervals(part, unit, scale, up)),
        }
        for name, part in parts
    ]
    if "fair" in table:
        fair = table.drop_duplicates("label")
        marker = {
            "symbol": "diamond",
            "size": 9,
            "color": "#fff",
            "line": {"color": _INK, "width": 2},
        }
        name = "a fresh hand’s odds" if along == "odds" else "a fair share"
        points = {across: fair["label"].tolist(), up: _numbers(fair["fair"])}
        traces.append(
            {"type": "scatter", "mode": "markers", "name": name, "marker": marker, **points}
        )
    label_axis = {"type": "category", "categoryarray": order, "showgrid": False}
    label_axis |= (
        {"title": {"text": along.replace("_", " "), "standoff": 6}}
        if upright
        else {"autorange": "reversed", "ticksuffix": " "}
    )
    shapes = [] if reference is None else [_line(up, across, reference * scale)]
    lines = max(len(parts), *(label.count("<br>") + 1 for label in order))
    height = 240 if upright else max(110, 50 + len(order) * max(30, 15 * lines + 10))
    axes = {f"{across}axis": label_axis, f"{up}axis": value_axis}
    return _figure(
        traces,
        height,
        len(traces) > 1,
        barmode="group",
        bargap=0.6 if len(order) < 3 and upright else 0.25,
        shapes=shapes,
        **axes,
    )


def _marker(colour: str) -> Figure:
    """The outline shows a bar of no length, which would otherwise look like no data."""
    return {"color": colour, "line": {"color": colour, "width": 2}}


def _numeric(labels: "pd.Series[Any]") -> "pd.Series[Any]":
    """Numbers sort; other labels keep their order."""
    return pd.to_numeric(labels, errors="coerce") if labels.name != "deal_of_the_night" else labels


def _scale(unit: str, largest: float) -> tuple[float, Figure]:
    if unit == "time":
        return (1 / 60, {"ticksuffix": " min"}) if largest > 150 else (1, {"ticksuffix": " s"})
    if unit == "points":
        return 100, {"title": {"text": "points above a fair share of wins", "standoff": 6}}
    ticks: dict[str, Figure] = {
        "share": {"tickformat": ".2~%", "rangemode": "tozero"},
        "rating": {"range": [0.9, 5.05], "dtick": 1},
        "count": {"dtick": 1} if largest < 6 else {},
        "chips": {"title": {"text": "chips a deal", "standoff": 6}},
    }
    return 1, ticks.get(unit, {})


def _intervals(part: pd.DataFrame, unit: str, scale: float, axis: str) -> Figure:
    low, high = (part[end].astype(float).clip(*UNITS[unit].bounds) for end in ("low", "high"))
    return {
        f"error_{axis}": {
            "array": _numbers((high - part["estimate"]) * scale),
            "arrayminus": _numbers((part["estimate"] - low) * scale),
            "color": _INK,
            "thickness": 1.2,
            "width": 2,
        },
        "hovertext": [
            f"{with_interval(row, unit)}, from {row['n']:,}" for row in part.to_dict("records")
        ],
        "hoverinfo": "text+name",
    }


def _line(axis: str, across: str, at: float) -> Figure:
    ends = {
        f"{axis}0": at,
        f"{axis}1": at,
        f"{across}0": 0,
        f"{across}1": 1,
        f"{across}ref": "paper",
    }
    return {"type": "line", "line": {"color": _INK, "width": 1.5, "dash": "dash"}, **ends}


def _spread(table: pd.DataFrame) -> Figure:
    labels = [
        f"{_text(q, 20)} <b>{mean:.1f}</b>"
        for q, mean in zip(table["question"], table["estimate"], strict=True)
    ]
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": str(score),
            "y": labels,
            "x": _numbers(table[f"rated {score}"] / table["n"]),
            "text": [count or "" for count in table[f"rated {score}"].tolist()],
            "textposition": "inside",
            "textangle": 0,
            "marker": {"color": colour},
        }
        for score, colour in zip(RATINGS, _DISAGREE_TO_AGREE, strict=True)
    ]
    axes = {
        "xaxis": {"tickformat": ".0%"},
        "yaxis": {"type": "category", "autorange": "reversed", "ticksuffix": " "},
    }
    return _figure(traces, 50 + 44 * len(table), True, barmode="stack", **axes)


def _grid(table: pd.DataFrame, along: str, series: str) -> Figure:
    counts = table.pivot_table("count", series, along, "sum", fill_value=0, sort=False)
    names = sorted(
        {*counts.index, *counts.columns},
        key=lambda name: (len(name) if name.startswith("seat") else 0, name),
    )
    counts = counts.reindex(index=names, columns=names, fill_value=0)
    trace = {
        "type": "heatmap",
        "x": list(map(_text, names)),
        "y": list(map(_text, names)),
        "z": counts.to_numpy().tolist(),
        "texttemplate": "%{z}",
        "colorscale": [[0, "#ffffff"], [1, _COLOURS[0]]],
        "showscale": False,
        "hoverinfo": "skip",
    }
    axes = {
        "xaxis": {"type": "category", "title": {"text": along, "standoff": 6}},
        "yaxis": {
            "type": "category",
            "title": {"text": series, "standoff": 6},
            "autorange": "reversed",
        },
    }
    return _figure([trace], 80 + 34 * len(names), False, **axes)
