"""The first page: what happened, and the few findings that matter most."""

from collections.abc import Callable
from typing import Any, NamedTuple

import pandas as pd

from playtests.analysis.summary import count_responses, median_seconds
from playtests.debrief import happenings
from playtests.debrief.findings import Found, find, findings
from playtests.frames.frames import Frames
from playtests.simulation.studies import kept_trials
from playtests.simulation.trials import Trial
from sessions.store.log import Log
from widgets.analysis.card import as_download
from widgets.analysis.dots import Dots
from widgets.analysis.job import Job
from widgets.analysis.replay import Replay
from widgets.analysis.sessions import Moment, moments
from widgets.core.panel import Download, Panel

FIRST_FINDINGS, _MOST_SHOWN = 4, 8
STRENGTHS = {
    "clear": ("Clear", "Chance is very unlikely to explain it."),
    "likely": ("Likely", "It would be convincing alone, but it is one of many checks."),
    "seen": ("Seen here", "It may not hold for other groups."),
}


class Evidence(NamedTuple):
    deals: list[Moment]
    more_deals: int
    words: pd.DataFrame
    more_words: int


class Trials(Job):
    """One runs at a time, and goes on while other pages of the dashboard are shown."""

    key = ""
    """Of the latest."""


class Debrief(Panel):
    template = "analysis/debrief.html"
    strengths = STRENGTHS

    def __init__(
        self,
        frames: Frames,
        log: Log | None = None,
        trials: Trials | None = None,
        compare: Callable[[str, str], None] | None = None,
    ) -> None:
        """Without a log it is for a report, where nothing can be asked of a kernel."""
        self.log, self.trials, self._compare = log, trials, compare
        self.opened, self.shows_all = "", log is None
        self.replay: Replay | None = None
        self.update(frames)

    def update(self, frames: Frames) -> None:
        self.frames, self.found = frames, find(frames)
        self.median, self.responses = median_seconds(frames), count_responses(frames)
        self.play = list(map(Dots, happenings.of_play(frames)))
        self.ratings = list(map(Dots, happenings.of_ratings(frames)))
        self.gaps = list(happenings.not_recorded(frames))
        self._evidence: dict[str, Evidence] = {}
        self.replay = self.replay and self.replay.following(frames)

    @property
    def shown(self) -> list[Found]:
        return self.found if self.shows_all else self.found[:FIRST_FINDINGS]

    def show_all(self) -> None:
        self.shows_all = True

    def toggle_evidence(self, key: str) -> None:
        self.opened = "" if key == self.opened else key

    def evidence(self, found: Found) -> Evidence:
        if found.key not in self._evidence:
            deals, words = found.deals(), found.words()
            self._evidence[found.key] = Evidence(
                moments(self.frames, deals[-_MOST_SHOWN:]),
                max(len(deals) - _MOST_SHOWN, 0),
                words[-_MOST_SHOWN:],
                max(len(words) - _MOST_SHOWN, 0),
            )
        return self._evidence[found.key]

    def watch(self, deal: str | None) -> None:
        self.replay = Replay(self.log, self.frames, deal) if deal and self.log else None

    def trial(self, found: Found) -> Trial | None:
        """The made-up example leaves the designer's own versions alone."""
        if (variant := found.variant) is None or self.frames.is_example:
            return None
        sizes = self.frames.deals.loc[found.play.deals, "players"].mode()
        players = min(int(sizes.iloc[0]) if len(sizes) else 4, variant.rules.most_players)
        return Trial(found.play.version, variant, players, found.suspect.measure)

    def verdict(self, trial: Trial) -> dict[str, Any] | None:
        return kept_trials(self.log).get(trial.key) if self.log else None

    def try_it(self, key: str) -> None:
        found = next(each for each in self.found if each.key == key)
        if self.log and self.trials and (trial := self.trial(found)):
            self.trials.start(trial.saved(self.log, note=found.suspect.seen).run)
            self.trials.key = trial.key

    def compare_trial(self, first: str, second: str) -> None:
        if self._compare:
            self._compare(f"Bots: {first}", f"Bots: {second}")

    def download_findings(self) -> Download:
        return as_download("findings", findings(self.frames), self.frames)
