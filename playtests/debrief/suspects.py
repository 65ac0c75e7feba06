"""What a check hands in: something seen, and the tests of whether it goes beyond these players."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.trinity import Rules
from playtests.analysis.intervals import Scale, Sums
from playtests.frames.frames import Frames
from playtests.topics import KIND_OF
from sessions.versions import Version, rules_in

_MOST_VERSIONS = 6
_JUDGED = [topic for topic, kind in KIND_OF.items() if kind != "text"]


class Test(NamedTuple):
    """That a mean lies above, or below, a bound."""

    sums: Sums
    bound: float
    above: bool

    def passes(self, tail: float) -> bool:
        low, high = self.sums.interval(tail)
        return low > self.bound if self.above else high < self.bound


@dataclass
class Suspect:
    key: str
    tests: list[Test]
    seen: str = ""
    """In plain counts. Empty if there is nothing to remark on; its tests still count as made."""
    inferred: str = ""
    next: str = ""
    weight: float = 0
    """How much it matters, if it is real."""
    deals: Callable[[], NDArray[np.bool_]] | None = None
    """Which of all the deals show it."""
    words: str = ""
    """A pattern for the comments that bear on it."""
    change: Mapping[str, Any] = field(default_factory=dict)
    """Rule options that would put it to the test."""
    measure: str = ""
    """The line of ``compare`` that would show the change."""


class Play:
    """The play under one rules version, as masks over the whole frames, which may be huge."""

    def __init__(
        self, frames: Frames, version: Version, sessions: "pd.Index[str]", answers: pd.DataFrame
    ) -> None:
        self.frames, self.version, self.sessions = frames, version, sessions
        self.responses = answers[answers["session"].isin(sessions)]
        deals = frames.deals
        self.deals = np.asarray(deals["finished"] & (deals["version"] == version.name))

    @property
    def rules(self) -> Rules:
        return self.version.rules

    @cached_property
    def seats(self) -> pd.DataFrame:
        frames, seats = self.frames, self.frames.playing_seats
        places = frames.places(seats)
        ours = seats.loc[self.deals[places], ["player", "seat", "won", "locked"]]
        places = places[self.deals[places]]
        return ours.assign(place=places, players=frames.deals["players"].to_numpy()[places])

    def sums(self, places: Any, totals: Any, scale: Scale, counts: Any = 1, fair: Any = 0) -> Sums:
        """Of observations in the deals at these places; ``counts`` of yes-or-no ones in each."""
        groups = self.frames.deals["group"].cat
        codes, totals = groups.codes.to_numpy()[places], np.asarray(totals, float)
        sums = [
            np.bincount(codes, np.broadcast_to(each, codes.shape), len(groups.categories))
            for each in (counts, totals, totals**2, fair)
        ]
        present = sums[0] > 0
        count, total, squares, taken_off = (each[present] for each in sums)
        deals = int(self.at(places).sum())
        return Sums(groups.categories[present], count, total, squares, deals, scale, taken_off)

    def at(self, places: Any) -> NDArray[np.bool_]:
        chosen = np.zeros(len(self.deals), bool)
        chosen[places] = True
        return chosen


def answer_sums(answers: pd.DataFrame, values: Any, scale: Scale) -> Sums:
    codes, groups = pd.factorize(answers["session"])
    numbers = np.asarray(values, float)
    counts, totals, squares = (np.bincount(codes, each) for each in (None, numbers, numbers**2))
    return Sums(pd.Index(groups), counts, totals, squares, 0, scale)


def plays_in(frames: Frames) -> list[Play]:
    """The most played versions. A playtest's feedback is about the version of its first deal."""
    deals, sessions = frames.deals, frames.sessions.set_index("session")
    first = deals.drop_duplicates("session").astype({"session": "str"}).set_index("session")
    about = pd.concat([first[["version", "rules"]].astype("str"), sessions[["version", "rules"]]])
    of_session = about.loc[~about.index.duplicated(), "version"]
    played = deals.drop_duplicates("version")[["version", "rules"]].astype("str")
    rules = pd.concat([played, about]).drop_duplicates("version").set_index("version")["rules"]
    sizes = frames.finished["version"].value_counts().to_dict()
    names = sorted({*of_session, *played["version"]}, key=lambda name: (-sizes.get(name, 0), name))
    answers = frames.coded_answers.responses
    judged = answers["topic"].isin(_JUDGED)
    columns = ["session", "topic", "kind", "question", "rating", "scale", "text"]
    answers = answers.loc[judged, columns]
    return [
        Play(
            frames,
            Version(name, rules_in(rules.fillna("{}")[name])),
            of_session.index[of_session == name],
            answers,
        )
        for name in names[:_MOST_VERSIONS]
    ]
