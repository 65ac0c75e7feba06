"""What bots found, in trials of the designer's versions and in the rules lab's studies."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from engine.words import counted
from playtests.design import Design, by_rules
from playtests.frames.frames import Frames
from playtests.journal import Journal
from playtests.simulation.questions import Result, study_results
from playtests.simulation.studies import kept_studies, kept_trials
from playtests.simulation.trials import Outcome, Trial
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


class Tried(NamedTuple):
    """A version that bots have played beside its parent."""

    version: str
    parent: str
    outcome: Outcome


class Studies(Piece):
    template = "dashboards/studies.html"

    def __init__(self, visitor: Visitor, data: Data) -> None:
        self._visitor = visitor
        self._design, self._journal = Design(visitor.log), Journal(visitor.log)
        self._written: Hashable = None
        super().__init__(visitor, data, "studies")

    def inputs_have_changed(self) -> bool:
        before = self._written
        self._written = self._design.refresh(), self._journal.refresh(), *kept_trials(self.log)
        return self._written != before or super().inputs_have_changed()

    def update(self) -> None:
        """Real studies are not shown beside the made-up example."""
        self.tried = [] if self.frames.is_example else list(self._tried())
        self.table = pd.DataFrame() if self.frames.is_example else kept_studies(self.log)
        results = study_results(self.table)
        self.charts = [chart_of(result, self._visitor, self.frames) for result in results]

    def _tried(self) -> Iterator[Tried]:
        versions = by_rules(self._design.versions().values())
        for version in versions.values():
            entry = self._journal[version.rules]
            if entry.parent is None:
                continue
            parent = versions.get(entry.parent.rules, entry.parent)
            trial = Trial.of_prediction(parent, version, entry.prediction, self.frames.finished)
            if outcome := trial.outcome(self.log):
                yield Tried(version.name, parent.name, outcome)

    @property
    def value(self) -> pd.DataFrame:
        return self.table

    @property
    def caption(self) -> str:
        return counted(len(self.tried) + len(self.charts), "result")
