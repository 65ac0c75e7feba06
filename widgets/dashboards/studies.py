"""What bots found in the rules lab's studies."""

from dataclasses import replace

import pandas as pd

from playtests.frames.frames import Frames
from playtests.simulation.questions import Result, study_results
from playtests.simulation.studies import kept_studies
from widgets.core.visitor import Visitor
from widgets.dashboards.chart import Chart
from widgets.dashboards.piece import Data, Piece


def chart_of(result: Result, visitor: Visitor, frames: Frames) -> Chart:
    """A chart for a panel that holds several, which keeps no state in the page's address."""
    chart = Chart(
        replace(visitor, query={}),
        lambda _: result.table,
        frames,
        result.question,
        result.says,
        result.against,
    )
    chart.is_in_the_address = False
    return chart


class Studies(Piece):
    template = "dashboards/studies.html"

    def __init__(self, visitor: Visitor, data: Data) -> None:
        self._visitor = visitor
        super().__init__(visitor, data, "studies")

    def update(self) -> None:
        """Real studies are not shown beside the made-up example."""
        self.table = pd.DataFrame() if self.frames.is_example else kept_studies(self.log)
        results = study_results(self.table)
        self.charts = [chart_of(result, self._visitor, self.frames) for result in results]

    @property
    def value(self) -> pd.DataFrame:
        return self.table

    @property
    def caption(self) -> str:
        return f"{len(self.charts)} results"
