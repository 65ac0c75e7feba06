"""One question, its answer in a sentence, its chart, and the numbers behind it."""

import json

import pandas as pd

from engine.words import counted
from playtests.analysis.inquiries import CARDS, Inquiry
from playtests.exchange.spreadsheet import to_csv
from playtests.exchange.tidy import plain_rows
from playtests.facts.frames import Frames
from widgets.analysis.charts import chart
from widgets.core.panel import Download, Panel


class Card(Panel):
    template = "analysis/card.html"

    def __init__(self, key: str, inquiry: Inquiry, frames: Frames, static: bool = False) -> None:
        """A ``static`` card is in a report, where nothing can be asked of a kernel."""
        self.key, self.inquiry, self.frames, self.static = key, inquiry, frames, static
        self.table = inquiry.measure(frames)
        self.finding = inquiry.find(self.table)

    @property
    def figure(self) -> str:
        inquiry = self.inquiry
        drawn = chart(self.table, inquiry.unit, inquiry.along, inquiry.series, inquiry.reference)
        return json.dumps(drawn, allow_nan=False)

    @property
    def basis(self) -> str:
        """What the chart's best-known bars rest on."""
        table = self.table
        apart = [c for c in ("version", "source", "players") if c in table]
        counts = table[["deals", "playtests"]]
        most = (
            counts.groupby([table[c].astype("str") for c in apart]).max()
            if apart
            else counts.max().to_frame().T
        )
        deals = int(most["deals"].sum())
        of = f" of {len(self.frames.finished):,}" if self.inquiry.needs.startswith(CARDS) else ""
        groups = min(
            int(most["playtests"].sum()),
            self.frames.deals["group"].nunique() or len(self.frames.sessions),
        )
        unit = "shuffle" if self.frames.is_simulation else "playtest"
        return f"{deals:,}{of} deal{'s' * (deals != 1 or bool(of))} in {counted(groups, unit)}"

    def rows(self) -> list[list[object]]:
        return plain_rows(self.table.round(3))

    def download(self, _key: str) -> Download:
        return as_download(self.key, self.table, self.frames)


def as_download(name: str, table: pd.DataFrame, frames: Frames | None = None) -> Download:
    if frames and frames.is_example:
        name, table = f"made-up {name}", table.assign(made_up="example data")
    return Download(f"{name.replace(' ', '-')}.csv", to_csv(list(table.columns), plain_rows(table)))
