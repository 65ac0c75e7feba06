"""One question, its answer in a sentence, its chart, and the numbers behind it."""

import json
from collections.abc import Sequence

import pandas as pd

from engine.words import capital, counted
from playtests.analysis.inquiries import Inquiry
from playtests.bluffing.frames import LiarsFrames
from playtests.exchange.spreadsheet import to_csv
from playtests.exchange.tidy import plain_rows
from playtests.frames.frames import Frames
from widgets.analysis.charts import chart
from widgets.core.panel import Download, Panel

AnyFrames = Frames | LiarsFrames
_SERIES = ("version", "played_by", "source", "of", "topic", "stamp", "action")
_OF_ANSWERS = ("ratings", "favourites", "by length", "by winning")
_KNOWN: dict[str | None, Sequence[str]] = {
    "of": ("that deal", "the night"),
    "stamp": ("confused", "rules question"),
}
_NAMES = {"of": "ratings of", "played_by": "played by"}


class Card(Panel):
    template = "analysis/card.html"

    def __init__(self, key: str, inquiry: Inquiry, frames: AnyFrames, static: bool = False) -> None:
        """A ``static`` card is in a report, where nothing can be asked of a kernel."""
        self.key, self.inquiry, self.frames, self.static = key, inquiry, frames, static
        self.table = inquiry.measure(frames)
        self.finding = inquiry.find(self.table)

    @property
    def figure(self) -> str:
        inquiry = self.inquiry
        drawn = chart(
            self.table,
            inquiry.unit,
            inquiry.along,
            inquiry.series,
            inquiry.reference,
            self._known_series(),
        )
        return json.dumps(drawn, allow_nan=False)

    def _known_series(self) -> Sequence[str]:
        series = self.inquiry.series
        if series in ("version", "source") and isinstance(self.frames, Frames):
            return list(self.frames.finished[series].dropna().unique())
        return _KNOWN.get(series, ())

    @property
    def basis(self) -> str:
        """How much play is behind it; and which, if the chart has a single series to show."""
        if isinstance(self.frames, LiarsFrames):
            return str(self.table.attrs["basis"])
        series = self.inquiry.series
        names = list(self.table[series].unique()) if series in _SERIES else []
        which = f"{_NAMES.get(str(series), series)}: {names[0]} · " if len(names) == 1 else ""
        deals, groups = self.table.attrs["deals"], self.table.attrs["playtests"]
        played, unit = (
            len(self.frames.finished),
            "shuffle" if self.frames.is_simulation or "match" in self.table else "playtest",
        )
        is_part = deals < played and "match" not in self.table  # a study has deals of its own
        used = f"{deals:,} of {played:,} deals" if is_part else counted(deals, "deal")
        if self.key in _OF_ANSWERS:
            used = f"up to {counted(int(self.table['n'].max()), 'answer')} each"
        return capital(f"{which}{used}, {counted(groups, unit)}")

    def rows(self) -> list[list[object]]:
        return plain_rows(self.table.round(3))

    def download(self, _key: str) -> Download:
        return as_download(self.key, self.table, self.frames)


class Cards(Panel):
    """Those with no data fold into one line, which says how to get it."""

    template = "analysis/cards.html"

    def __init__(self, cards: list[Card]) -> None:
        self.shown = [card for card in cards if not card.table.empty]
        waiting: dict[str, list[str]] = {}
        for card in (each for each in cards if each.table.empty):
            waiting.setdefault(card.inquiry.needs, []).append(card.inquiry.question)
        self.waiting = dict(sorted(waiting.items(), key=lambda each: -len(each[1])))


def as_download(name: str, table: pd.DataFrame, frames: AnyFrames) -> Download:
    if isinstance(frames, Frames) and frames.is_example:
        name, table = f"made-up {name}", table.assign(made_up="example data")
    return Download(f"{name.replace(' ', '-')}.csv", to_csv(list(table.columns), plain_rows(table)))
