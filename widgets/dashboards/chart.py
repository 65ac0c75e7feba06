"""One question: its answer in words, its chart, and the deals behind each mark."""

import inspect
import traceback
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import pandas as pd

from engine.words import capital, counted
from playtests.frames.frames import Frames
from playtests.measures.shape import Shape
from playtests.measures.wording import Says, answer, basis
from widgets.core.panel import Download
from widgets.core.visitor import Visitor
from widgets.dashboards.behind import Tracer
from widgets.dashboards.deal_lines import DealLine, deal_lines
from widgets.dashboards.figure import MOST_COLOURS, Figure, Mark
from widgets.dashboards.piece import Data, Piece, as_download, slug, value_of
from widgets.dashboards.plain_table import PlainTable

Measure = Callable[..., Any]
_DEALS_AT_FIRST = 5


class Listing(NamedTuple):
    """The deals behind one mark."""

    heading: str
    note: str
    lines: list[DealLine]
    has_more: bool


class Chart(Piece):
    template = "dashboards/chart.html"
    is_in_the_address = True

    def __init__(
        self,
        visitor: Visitor,
        measure: Measure,
        data: Data,
        title: str = "",
        says: Says = None,
        against: float | str | None = None,
        needs: str = "",
        options: Mapping[str, Any] | None = None,
    ) -> None:
        """An option that is a list becomes a switch, and one that is a widget is followed."""
        if not callable(measure):
            raise TypeError(
                "A chart takes a function from frames to a table, such as measures.deal_length "
                f"without its brackets, not a {type(measure).__name__}."
            )
        self._measure = measure
        self._says, self._against = says, against
        self.title, self.needs = title or _title_of(measure), needs
        self._options = dict(options or {})
        self.switches = {
            name: {each: capital(str(each)) for each in option}
            for name, option in self._options.items()
            if isinstance(option, list) and option
        }
        self._options |= {name: next(iter(choices)) for name, choices in self.switches.items()}
        self.arguments: dict[str, Any] = {}
        self.opened: tuple[str, str] | None = None
        """The pane and the label whose deals are listed."""
        self._lists_all = False
        super().__init__(visitor, data, slug(self.title))

    def inputs_have_changed(self) -> bool:
        now = {name: value_of(option) for name, option in self._options.items()}
        has_moved = any(value is not self.arguments.get(name) for name, value in now.items())
        self.arguments = now
        return has_moved or super().inputs_have_changed()

    def update(self) -> None:
        self._result, self.failure = None, None
        try:
            result = self._measure(self.frames, **self.arguments)
            self._draw(_as_table(result))
            self._result = result
        except Exception as error:  # it may be anyone's function
            self.failure = _explained(error)

    def _draw(self, table: pd.DataFrame) -> None:
        self.table, self._shape = table, Shape(table)
        if self.is_empty:
            return
        self._tracer = Tracer(self._shape, self.frames)
        versions = _in_order_of_colour(self.frames) if isinstance(self.frames, Frames) else []
        self.answer = answer(self._shape, self._says, self._against)
        self.basis = basis(self._shape)
        self.figure = Figure(self._shape, self._tracer, self._against, versions)

    @property
    def is_empty(self) -> bool:
        return not self._shape.rows

    @property
    def value(self) -> Any:
        return self._result

    @property
    def caption(self) -> str:
        return self.title

    def plain_table(self) -> PlainTable:
        return PlainTable(self.table)

    def choose(self, _key: str, name: str, choice: Any) -> None:
        self._options[name] = choice
        self.opened = self.replay = None

    def toggle(self, _key: str, pane: str, label: str) -> None:
        self.opened = None if self.opened == (pane, label) else (pane, label)
        self.replay, self._lists_all = None, False

    def list_all(self, _key: str) -> None:
        self._lists_all = True

    def listings(self) -> list[Listing]:
        slot = self.figure.slot_called(*self.opened) if self.opened else None
        return [self._listing(slot.label, mark) for mark in slot.marks] if slot else []

    def _listing(self, label: str, mark: Mark) -> Listing:
        behind = self._tracer.behind(mark.row)
        count, figures = behind or (0, {})
        deals = self.frames.deals[self.frames.deals["deal"].isin(figures)][::-1]
        is_share = self._shape.unit == "share"
        written = {}
        if not is_share and None not in figures.values():
            written = {deal: self._shape.show(figure or 0) for deal, figure in figures.items()}
            of_each_deal = deals["deal"].astype("str").map(figures)
            deals = deals.loc[of_each_deal.sort_values(ascending=False, kind="stable").index]
        name = ", ".join(filter(None, (label, mark.series)))
        how_many = counted(count, "deal")
        note = f"It happened in {how_many}." if is_share else f"{how_many}."
        if count > len(deals):
            note += f" These are the latest {len(deals)}."
        shown = deals if self._lists_all else deals[:_DEALS_AT_FIRST]
        heading = f"{name}: {mark.in_full}" if name else mark.in_full
        return Listing(
            heading, note, deal_lines(self.all_play, shown, written), len(deals) > len(shown)
        )

    def download(self, _key: str) -> Download:
        return as_download(self.key, self.table, self.frames)


def _title_of(measure: Measure) -> str:
    """The first line of its docstring, or else its name."""
    function = getattr(measure, "func", measure)
    name = getattr(function, "__name__", "").replace("_", " ").replace("<lambda>", "")
    first_line = (inspect.getdoc(function) or "").partition("\n")[0].replace("``", "")
    return first_line.removesuffix(".") or capital(name) or "A measure"


def _as_table(result: Any) -> pd.DataFrame:
    """A measure's result as a data frame. An index left by ``groupby`` becomes label columns."""
    if pd.api.types.is_number(result):
        return pd.DataFrame({"value": [result]})
    if isinstance(result, pd.Series):
        is_named_apart = result.name is not None and result.name not in result.index.names
        result = result.to_frame(result.name if is_named_apart else "value")
    if not isinstance(result, pd.DataFrame):
        kind = "nothing" if result is None else f"a {type(result).__name__}"
        raise TypeError(
            f"A measure returns a data frame, a series or a number, but this gave {kind}."
        )
    if isinstance(result.columns, pd.MultiIndex):
        result = result.set_axis([" ".join(map(str, each)) for each in result.columns], axis=1)
    has_labels = any(result.index.names) or result.index.dtype.kind not in "iu"
    table: pd.DataFrame = result.reset_index(drop=not has_labels)
    return table


def _explained(error: Exception) -> tuple[str, str]:
    """The error, and the line of the measure at which it arose."""
    steps = traceback.extract_tb(error.__traceback__)[1:]
    line = (steps[0].line or "") if steps and steps[0].filename != __file__ else ""
    return f"{type(error).__name__}: {error}", line


def _in_order_of_colour(frames: Frames) -> list[str]:
    """The most played versions, oldest first, so that two which alternate never swap colours."""
    most_played = frames.versions[:MOST_COLOURS]
    oldest_first = dict.fromkeys([*frames.deals["version"].unique(), *most_played])
    return [version for version in oldest_first if version in most_played]
