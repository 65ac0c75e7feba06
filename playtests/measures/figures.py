"""The single figures by which versions are compared: the kit's, and any measure of one's own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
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
Selection = tuple[pd.DataFrame, Column]
"""Some rows of the frames, and the value to take from each."""
LENGTH, MOVES = "length of a deal", "moves in a deal"
_WHEN_LEGAL, _AMONG_ALL = " when legal", " among card actions"


class Figure:
    """The mean of a value over some rows of the frames, which are selected when first needed."""

    part = ""

    def __init__(self, frames: Frames, kind: str, select: Callable[[], Selection]) -> None:
        self.unit = KINDS[kind].unit
        self._frames, self._kind = frames, kind
        self._select = select

    @cached_property
    def _selection(self) -> Selection:
        return self._select()

    @cached_property
    def sample(self) -> Sample:
        rows, value = self._selection
        return sample(self._frames, rows, value, self._kind)

    @property
    def row(self) -> Row | None:
        """Its estimate and interval, if anything was observed."""
        return dict(zip(COLUMNS, self.sample.summary(), strict=True)) if self.sample.n else None

    def less(self, first: "Figure") -> list[float]:
        return difference(first.sample, self.sample)

    def by_deal(self, _among: "pd.Index[str]") -> pd.DataFrame:
        rows, value = self._selection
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
        """Which row it is, such as "with 4 players"."""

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


class Figures:
    """The figures of some play, by name. One's ``own`` measures go by their functions' names."""

    def __init__(self, frames: Frames, own: Sequence[Measure] = ()) -> None:
        self.frames = frames
        self._own = {name_of(measure): measure for measure in own}

    def called(self, name: str, like: Any = None) -> Any:
        """``like`` is the figure of that name in other play, which this will be compared with."""
        if name in self._own:
            return OwnFigure(self.frames, self._own[name], like)
        if name in _KIT:
            kind, select = _KIT[name]
            return Figure(self.frames, kind, partial(select, self))
        for ending, of_action in ((_WHEN_LEGAL, self.when_legal), (_AMONG_ALL, self.among_all)):
            if name.endswith(ending):
                return Figure(self.frames, "share", partial(of_action, name.removesuffix(ending)))
        raise ValueError(f"“{name}” is not among this page’s measures. Give it to widgets.journal.")

    @cached_property
    def seats(self) -> pd.DataFrame:
        return with_openings(self.frames)

    def of_deals(self, value: str | Callable[[Frames], Column]) -> Selection:
        return self.frames.finished, value if isinstance(value, str) else value(self.frames)

    def lengths(self) -> Selection:
        timed = timing.among_people(self.frames)
        return timed, timing.lengths(timed)

    def ratings(self, topic: str) -> Selection:
        answers = self.frames.answers
        return answers[answers["topic"] == topic], "rating"

    def wins_of_seat(self, end: str) -> Selection:
        return self.seats[at_the_ends(self.frames, self.seats)[end]], "won"

    def wins_of_locks(self) -> Selection:
        return self.seats[self.seats["locked"] == 1], "won"

    def when_legal(self, action: str) -> Selection:
        choices = self.frames.card_choices
        is_chosen, is_legal = when_legal(choices, action)
        return choices.loc[is_legal, ["deal"]], is_chosen

    def among_all(self, action: str) -> Selection:
        choices = self.frames.card_choices
        return choices, choices["action"] == action


_KIT: dict[str, tuple[str, Callable[[Figures], Selection]]] = {
    LENGTH: ("time", Figures.lengths),
    MOVES: ("count", lambda play: play.of_deals("moves")),
    "rating of a deal": ("rating", lambda play: play.ratings("deal")),
    "enjoyment": ("rating", lambda play: play.ratings("enjoyment")),
    "first seat’s edge": ("edge", lambda play: play.wins_of_seat("first seat")),
    "last seat’s edge": ("edge", lambda play: play.wins_of_seat("last seat")),
    "edge of a lock": ("edge", Figures.wins_of_locks),
    "openings that lock": ("share", lambda play: (play.seats, "locked")),
    "ended by folds": ("share", lambda play: play.of_deals(balance.by_folds)),
    "best dealt hand wins": ("share", lambda play: play.of_deals(balance.best_dealt_share)),
    "comebacks": ("share", lambda play: play.of_deals("comeback")),
}
"""The kit's figures, apart from those of each action: their kinds, and how to select them."""


def figure_names(actions: Sequence[str], of_all: Sequence[str] = ()) -> list[str]:
    """The kit's. ``of_all`` are the actions to give as a share of all card actions too."""
    of_actions = [action + _WHEN_LEGAL for action in actions]
    of_actions += [action + _AMONG_ALL for action in of_all]
    return [*_KIT, *of_actions]
