"""The single figures by which versions are compared: the kit's, and any measure of one's own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any

import pandas as pd

from playtests.frames.frames import Frames, rows_of
from playtests.measures import balance, timing
from playtests.measures.estimating import KINDS, Column, by_deal, sample
from playtests.measures.intervals import COLUMNS, Sample, combined_difference, difference
from playtests.measures.known_actions import when_legal
from playtests.measures.seats import at_the_ends, with_openings
from playtests.measures.shape import Shape, scope_of
from playtests.measures.significance import Row

Measure = Callable[[Frames], pd.DataFrame]
Selection = Callable[[], tuple[pd.DataFrame, Column]]
"""Gives some rows, and the value to take from each."""
LENGTH, MOVES = "length of a deal", "moves in a deal"


class Figure:
    """The mean of a value over some rows of the frames, which are selected when first needed."""

    part = ""

    def __init__(self, frames: Frames, kind: str, select: Selection) -> None:
        self.unit = KINDS[kind].unit
        self._frames, self._kind, self._select = frames, kind, cache(select)

    @cached_property
    def sample(self) -> Sample:
        rows, value = self._select()
        return sample(self._frames, rows, value, self._kind)

    @property
    def row(self) -> Row | None:
        """Its estimate and interval, if anything was observed."""
        return dict(zip(COLUMNS, self.sample.summary(), strict=True)) if self.sample.n else None

    def less(self, first: "Figure") -> list[float]:
        return difference(first.sample, self.sample)

    def by_deal(self, _among: "pd.Index[str]") -> pd.DataFrame:
        rows, value = self._select()
        return by_deal(self._frames, rows, value, self._kind)


class OwnFigure:
    """What a measure says of some play. If it has several rows, this is the one with most deals."""

    def __init__(self, frames: Frames, measure: Measure, like: "OwnFigure | None" = None) -> None:
        """With ``like``, it is the row that has the same labels as that figure's."""
        self._frames, self._measure = frames, measure
        shape = Shape(measure(frames.pooled()))
        if not set(COLUMNS) <= set(shape.table.columns):
            raise ValueError(f"To compare “{name_of(measure)}”, make it with measures.estimate.")
        self.unit: str = shape.unit or "number"
        rows = [row for row in shape.rows if not like or like.has_labels_of(row)]
        self.row = max(rows, key=lambda row: (row["deals"], row["n"]), default=None)
        labels = [label for label in shape.labels if label != "version"]
        self._labels = {label: self.row[label] for label in labels} if self.row else {}
        self.part = scope_of(self._labels, list(self._labels))

    def has_labels_of(self, row: Row) -> bool:
        return all(row[label] == value for label, value in self._labels.items())

    def less(self, first: "OwnFigure") -> list[float]:
        return combined_difference(first.row or {}, self.row or {})

    def by_deal(self, among: "pd.Index[str]") -> pd.DataFrame:
        """A measure gives a row for each version, so it is shown each deal as a version."""
        frames = self._frames
        deals = frames.deals[frames.deals["deal"].isin(among)]
        answers = frames.answers[frames.answers["deal"].isin(among)]
        parts: dict[str, Any] = {
            name: rows_of(getattr(frames, name), deals)
            for name in ("seats", "actions", "rounds", "stamps")
        }
        apart = replace(
            frames,
            deals=deals.assign(version=deals["deal"]),
            answers=answers.assign(version=answers["deal"]),
            **parts,
        )
        rows = [row for row in self._measure(apart).to_dict("records") if self.has_labels_of(row)]
        means = {row["version"]: (row["estimate"], row["n"]) for row in rows if "version" in row}
        return pd.DataFrame(list(means.values()), pd.Index(means, dtype=str), ["mean", "n"], float)


def name_of(measure: Measure) -> str:
    return getattr(measure, "__name__", "measure").replace("_", " ")


def figures_of(frames: Frames, actions: Sequence[str], of_all: Sequence[str]) -> dict[str, Figure]:
    """The kit's, by name. ``of_all`` are the actions to give as a share of all card actions too."""
    deals = frames.finished
    seats = cache(partial(with_openings, frames))

    def lengths() -> tuple[pd.DataFrame, Column]:
        timed = timing.among_people(frames)
        return timed, timing.lengths(timed)

    def ratings_of(topic: str) -> tuple[pd.DataFrame, Column]:
        return frames.answers[frames.answers["topic"] == topic], "rating"

    def wins_of(end: str) -> tuple[pd.DataFrame, Column]:
        return seats()[at_the_ends(frames, seats())[end]], "won"

    def chosen_when_legal(action: str) -> tuple[pd.DataFrame, Column]:
        is_chosen, is_legal = when_legal(frames.card_choices, action)
        return frames.card_choices.loc[is_legal, ["deal"]], is_chosen

    def chosen(action: str) -> tuple[pd.DataFrame, Column]:
        return frames.card_choices, frames.card_choices["action"] == action

    wanted: dict[str, tuple[str, Selection]] = {
        LENGTH: ("time", lengths),
        MOVES: ("count", lambda: (deals, "moves")),
        "rating of a deal": ("rating", partial(ratings_of, "deal")),
        "enjoyment": ("rating", partial(ratings_of, "enjoyment")),
        "first seat’s edge": ("edge", partial(wins_of, "first seat")),
        "last seat’s edge": ("edge", partial(wins_of, "last seat")),
        "edge of a lock": ("edge", lambda: (seats()[seats()["locked"] == 1], "won")),
        **{f"{each} when legal": ("share", partial(chosen_when_legal, each)) for each in actions},
        **{f"{each} among card actions": ("share", partial(chosen, each)) for each in of_all},
        "openings that lock": ("share", lambda: (seats(), "locked")),
        "ended by folds": ("share", lambda: (deals, balance.by_folds(frames))),
        "best dealt hand wins": ("share", lambda: (deals, balance.best_dealt_share(frames))),
        "comebacks": ("share", lambda: (deals, "comeback")),
    }
    return {name: Figure(frames, kind, select) for name, (kind, select) in wanted.items()}
