"""The single figures by which versions are compared: the kit's, and any measure of one's own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import pandas as pd

from playtests.frames.frames import Frames, rows_of
from playtests.measures import balance, timing
from playtests.measures.estimating import KINDS, Column, by_deal, sample
from playtests.measures.intervals import COLUMNS, Sample, combined_difference, difference
from playtests.measures.repertoire import when_legal
from playtests.measures.seats import at_the_ends, with_openings
from playtests.measures.shape import Shape, scope_of
from playtests.measures.sureness import Row

Measure = Callable[[Frames], pd.DataFrame]
LENGTH, MOVES = "length of a deal", "moves in a deal"


class Figure:
    """The mean of a value over some rows of the frames."""

    part = ""

    def __init__(self, frames: Frames, kind: str, rows: pd.DataFrame, value: Column) -> None:
        self.unit, self._what = KINDS[kind].unit, (frames, rows, value, kind)

    @cached_property
    def sample(self) -> Sample:
        return sample(*self._what)

    @property
    def row(self) -> Row | None:
        """Its estimate and interval, if anything was observed."""
        return dict(zip(COLUMNS, self.sample.summary(), strict=True)) if self.sample.n else None

    def less(self, first: "Figure") -> list[float]:
        return difference(first.sample, self.sample)

    def by_deal(self, _among: "pd.Index[str]") -> pd.DataFrame:
        return by_deal(*self._what)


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


def _moves_made(frames: Frames) -> "pd.Series[float]":
    """Only a screen or a simulation is sure to have them all."""
    deals = frames.finished
    made = frames.actions["deal"].value_counts().reindex(deals["deal"]).set_axis(deals.index)
    return made.astype(float).where(deals["deck_out"].notna())


def figures_of(frames: Frames, actions: Sequence[str], of_all: Sequence[str]) -> dict[str, Figure]:
    """The kit's, by name. ``of_all`` are the actions to give as a share of all card actions too."""
    deals, timed = frames.finished, timing.among_people(frames)
    seats, moves, answers = with_openings(frames), frames.card_choices, frames.answers
    wanted: dict[str, tuple[str, pd.DataFrame, Column]] = {
        LENGTH: ("time", timed, timing.lengths(timed)),
        MOVES: ("count", deals, _moves_made(frames)),
        "rating of a deal": ("rating", answers[answers["topic"] == "deal"], "rating"),
        "enjoyment": ("rating", answers[answers["topic"] == "enjoyment"], "rating"),
    }
    for end, is_there in at_the_ends(frames, seats).items():
        wanted[f"{end}’s edge"] = "edge", seats[is_there], "won"
    wanted["edge of a lock"] = "edge", seats[seats["locked"] == 1], "won"
    for action in actions:
        is_chosen, is_legal = when_legal(moves, action)
        wanted[f"{action} when legal"] = "share", moves.loc[is_legal, ["deal"]], is_chosen
    for action in of_all:
        wanted[f"{action} among card actions"] = "share", moves, moves["action"] == action
    wanted |= {
        "openings that lock": ("share", seats, "locked"),
        "ended by folds": ("share", deals, balance.by_folds(frames)),
        "best dealt hand wins": ("share", deals, balance.best_dealt_share(frames)),
        "comebacks": ("share", deals, "comeback"),
    }
    return {name: Figure(frames, *what) for name, what in wanted.items()}
