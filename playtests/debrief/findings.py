"""The findings: every check's, most pressing first, each with how sure it is."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from playtests import topics
from playtests.analysis.intervals import TAIL
from playtests.analysis.opinions import comments
from playtests.debrief import of_opinion, of_play
from playtests.debrief.suspects import Play, Suspect, plays_in
from playtests.frames.frames import Frames
from sessions.versions import Version

FALSE_ALARMS = 0.05
"""The chance that a fair, dull game gets a clear finding, which all the tests share."""
_CHECKS = (
    of_opinion.ratings,
    of_opinion.actions,
    of_play.seats,
    of_play.lock,
    of_play.length,
    of_play.folds,
    of_play.trouble,
)
_BONUS = {"clear": 0.1, "likely": 0.05, "seen": 0.0}


class Found(NamedTuple):
    suspect: Suspect
    play: Play
    strength: str
    """``clear``, ``likely``, or only ``seen``."""
    text: str

    @property
    def key(self) -> str:
        return f"{self.suspect.key} under {self.play.version.name}"

    @property
    def variant(self) -> Version | None:
        """The version that would put it to the test."""
        rules = replace(self.play.rules, **self.suspect.change)
        return None if rules == self.play.rules else Version.worded(rules)

    def deals(self) -> pd.DataFrame:
        deals = self.play.frames.deals
        return deals[self.suspect.deals() if self.suspect.deals else np.zeros(len(deals), bool)]

    def words(self) -> pd.DataFrame:
        written = comments(self.play.frames)
        written = written[written["session"].isin(self.play.sessions)]
        bears = written["text"].str.contains(self.suspect.words, case=False)
        if self.suspect.key == "clarity":
            bears |= written["about"].map(topics.topic_of) == "confusing"
        return written[bears]


def find(frames: Frames) -> list[Found]:
    plays = plays_in(frames)
    suspects = [(each, play) for play in plays for check in _CHECKS for each in check(play)]
    tests = sum(len(each.tests) for each, _ in suspects)
    found = [
        Found(
            each,
            play,
            _strength(each, tests),
            each.seen if len(plays) == 1 else f"{play.version.name} rules: {each.seen}",
        )
        for each, play in suspects
        if each.seen
    ]
    return sorted(found, key=lambda each: -each.suspect.weight - _BONUS[each.strength])


def _strength(suspect: Suspect, tests: int) -> str:
    if any(test.passes(min(FALSE_ALARMS / tests, TAIL)) for test in suspect.tests):
        return "clear"
    return "likely" if any(test.passes(TAIL) for test in suspect.tests) else "seen"


def findings(frames: Frames) -> pd.DataFrame:
    """One row a finding, most pressing first. ``text`` is what was seen, and needs no interval."""
    rows = [
        [text, strength, suspect.next.strip(), suspect.inferred, suspect.key, play.version.name]
        for suspect, play, strength, text in find(frames)
    ]
    columns = ["text", "strength", "next", "inferred", "about", "version"]
    return pd.DataFrame(rows, columns=columns, dtype="str")
