"""One run of the rules lab, as its page and ``blufflab simulate`` both ask for it."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from pandas.util import hash_pandas_object

from engine.errors import require_whole
from engine.game import Bot
from engine.words import counted
from playtests.frames.frames import Frames
from playtests.simulation.duels import matches, play_matches
from playtests.simulation.fitness import require_fit_judges
from playtests.simulation.questions import Result, results_of, study_results
from playtests.simulation.running import Runner
from playtests.simulation.studies import keep_studies
from playtests.simulation.tables import MOST_DEALS, simulate
from sessions.store.log import Log
from sessions.versions import Version, names_of


class Experiment(NamedTuple):
    versions: Sequence[Version]
    players: Sequence[int]
    bots: Mapping[str, Bot]
    deals: int
    seed: int
    studies: Sequence[str] = ()
    study_deals: int = 200
    """For each match. Studies use hobbled bots, so their deals stay out of the log."""

    def run(self, log: Log, runner: Runner) -> tuple[Frames, list[Result]]:
        require_whole("The number of deals a match", self.study_deals, 2, MOST_DEALS)
        versions = [Version(name, rules) for rules, name in names_of(self.versions).items()]
        to_play = [
            match
            for study, version in product(self.studies, versions)
            for match in matches(study, version)
        ]
        runner.later = len(to_play) * self.study_deals
        if any(match.judge for match in to_play):
            for version in versions:
                require_fit_judges(runner, version)
        frames = simulate(
            log, runner, self.versions, self.players, self.bots, self.deals, self.seed
        )
        runner.later = 0
        if not to_play or runner.cancelled.is_set():
            return frames, results_of(frames)
        studies = play_matches(runner, to_play, self.study_deals, self.seed)
        if not runner.cancelled.is_set():
            keep_studies(log, studies)
        return frames, results_of(frames) + study_results(studies)


def outcome_of(frames: Frames, is_stopped: bool) -> str:
    """How much was played, with a warning if these bots cannot tell two versions apart."""
    text = f"Bots played {counted(len(frames.deals), 'deal')}."
    if is_stopped:
        text = f"Stopped early. {text}"
    first_to_play: dict[bytes, object] = {}
    for version in frames.deals["version"].unique():
        same = first_to_play.setdefault(_fingerprint(frames.where(version=version)), version)
        if same != version:
            return (
                f"{text} “{version}” played out exactly as “{same}” did, so these bots never used "
                "the change, and say nothing about it. Try the strong bot."
            )
    return text


def _fingerprint(played: Frames) -> bytes:
    """The same for two runs that had the same moves, winners and pots."""
    tables = (played.actions[["action", "target"]], played.seats[["won"]], played.deals[["pot"]])
    return b"".join(hash_pandas_object(each, index=False).to_numpy().tobytes() for each in tables)
