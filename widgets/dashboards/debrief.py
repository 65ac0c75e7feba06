"""What happened, and the few findings that matter most."""

from collections.abc import Hashable
from typing import NamedTuple

import pandas as pd

from engine.words import counted
from playtests.design import Design
from playtests.measures.debrief import counts, findings
from playtests.measures.debrief.findings import Finding
from playtests.measures.summary import count_responses
from playtests.simulation.trials import Outcome, Trial
from sessions.versions import Version
from widgets.core.panel import Download
from widgets.core.visitor import Visitor
from widgets.dashboards import comparison
from widgets.dashboards.deal_lines import DealLine, deal_lines
from widgets.dashboards.dots import Dots
from widgets.dashboards.job import Job
from widgets.dashboards.piece import Data, Piece, as_download

FIRST_FINDINGS, _MOST_SHOWN = 4, 8
STRENGTHS = {
    "clear": ("Clear", "Chance is very unlikely to explain it."),
    "likely": ("Likely", "It would be convincing alone, but it is one of many checks."),
    "seen": ("Seen here", "It may not hold for other groups."),
}


class Evidence(NamedTuple):
    deals: list[DealLine]
    more_deals: int
    comments: pd.DataFrame
    more_comments: int


class Happened(NamedTuple):
    version: str
    play: list[Dots]
    ratings: list[Dots]


class Debrief(Piece):
    template = "dashboards/debrief.html"
    strengths = STRENGTHS

    def __init__(self, visitor: Visitor, data: Data) -> None:
        self.job, self.running = Job(visitor.log), ""
        """The key of the trial that the job was last given."""
        self.opened = ""
        """The key of the finding whose evidence is shown."""
        self.version = ""
        self._shows_all = False
        super().__init__(visitor, data, "debrief")

    def refresh(self) -> Hashable:
        return super().refresh(), self.job.state

    def update(self) -> None:
        self.debrief = findings.Debrief(self.frames, self.all_play)
        self.table = findings.table_of(self.debrief.findings)
        self.versions = [checked.version for checked in self.debrief.checked]
        self.responses = count_responses(self.frames)
        self.gaps = list(counts.not_recorded(self.frames))
        self._evidence: dict[str, Evidence] = {}
        self.show_version(self.version)

    @property
    def value(self) -> pd.DataFrame:
        return self.table

    @property
    def caption(self) -> str:
        return counted(len(self.table), "finding")

    def show_version(self, version: str) -> None:
        """Show what happened under this version. A report shows every version."""
        self.version = version if version in self.versions else next(iter(self.versions), "")
        shown = [each for each in self.versions if each == self.version or not self.is_live]
        self.happened = [self._happened(each) for each in shown]

    def _happened(self, version: str) -> Happened:
        frames = self.frames.where(version=version)
        play, ratings = counts.of_play(frames), counts.of_ratings(frames)
        return Happened(version, list(map(Dots, play)), list(map(Dots, ratings)))

    @property
    def shown(self) -> list[Finding]:
        found = self.debrief.findings
        return found if self._shows_all or not self.is_live else found[:FIRST_FINDINGS]

    def show_all(self) -> None:
        self._shows_all = True

    def toggle_evidence(self, key: str) -> None:
        self.opened = "" if key == self.opened else key

    def evidence(self, finding: Finding) -> Evidence:
        if finding.key not in self._evidence:
            deals, written = finding.deals(self.frames), finding.comments(self.frames)
            self._evidence[finding.key] = Evidence(
                deal_lines(self.all_play, deals[-_MOST_SHOWN:]),
                max(len(deals) - _MOST_SHOWN, 0),
                written[-_MOST_SHOWN:],
                max(len(written) - _MOST_SHOWN, 0),
            )
        return self._evidence[finding.key]

    def trial(self, finding: Finding) -> Trial | None:
        """The trial on bots that would test a finding. The made-up example is offered none."""
        variant, change = finding.variant, finding.check.change
        if not (variant and change and finding.rules) or self.frames.is_example:
            return None
        played = Version(finding.version, finding.rules)
        return Trial.of(played, variant, change.measure, self.frames.finished)

    def saved_as(self, trial: Trial) -> Version | None:
        """The designer's version with the rules that were tried, unless it has gone since."""
        return Design(self.log).version_with(trial.variant.rules)

    def differences(self, outcome: Outcome) -> list[comparison.Line]:
        deals = [int(outcome.table[side].max()) for side in ("first_deals", "second_deals")]
        return comparison.lines_of(outcome.table, deals)

    def try_it(self, key: str) -> None:
        finding = next(each for each in self.debrief.findings if each.key == key)
        if trial := self.trial(finding):
            self.job.start(trial.saved(self.log, note=finding.check.seen).run)
            self.running = trial.key

    def download_findings(self) -> Download:
        return as_download("findings", self.table, self.frames)
