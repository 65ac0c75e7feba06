"""One question, its answer in a sentence, its chart, and the numbers behind it."""

import json

import pandas as pd

from engine.words import counted
from playtests.analysis.inquiries import Inquiry
from playtests.exchange.spreadsheet import to_csv
from playtests.exchange.tidy import plain_rows
from playtests.frames.frames import Frames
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
        deals, groups = self.table.attrs["deals"], self.table.attrs["playtests"]
        played, unit = (
            len(self.frames.finished),
            "shuffle" if self.frames.is_simulation else "playtest",
        )
        is_part = deals < played and "match" not in self.table  # a study has deals of its own
        used = f"{deals:,} of {played:,} deals" if is_part else counted(deals, "deal")
        return f"{used}, {counted(groups, unit)}"

    def rows(self) -> list[list[object]]:
        return plain_rows(self.table.round(3))

    def download(self, _key: str) -> Download:
        return as_download(self.key, self.table, self.frames)


def as_download(name: str, table: pd.DataFrame, frames: Frames) -> Download:
    if frames.is_example:
        name, table = f"made-up {name}", table.assign(made_up="example data")
    return Download(f"{name.replace(' ', '-')}.csv", to_csv(list(table.columns), plain_rows(table)))
