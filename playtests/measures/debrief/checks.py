"""A check looks at the play of one version, and says what it saw and how to test that."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from engine.trinity import Rules
from engine.words import counted
from playtests.frames.frames import SEVERAL, Frames
from playtests.measures.intervals import Sample
from playtests.measures.seats import with_openings
from sessions.versions import rules_in


class Test(NamedTuple):
    """That a mean lies above, or below, a bound."""

    sample: Sample
    bound: float
    above: bool

    def passes(self, tail: float) -> bool:
        low, high = self.sample.interval(tail)
        return low > self.bound if self.above else high < self.bound


class Change(NamedTuple):
    """A change of rules that would put a finding to the test."""

    options: Mapping[str, Any]
    advice: str
    measure: str
    """The line of ``compare`` that would show it."""


@dataclass
class Check:
    key: str
    subject: str
    """What it looks at, as a list of such things would name it."""
    figure: str = ""
    """What there is to see, amiss or not. Empty if too little was recorded to check."""
    tests: list[Test] = field(default_factory=list)
    """Whether it goes beyond these players. They count as made even if nothing is amiss."""
    seen: str = ""
    """What is amiss, in plain counts. Empty if nothing is."""
    inferred: str = ""
    advice: str = ""
    change: Change | None = None
    weight: float = 0
    """How much it matters, if it is real."""
    deals: Collection[str] = ()
    """Those that show it."""
    words: str = ""
    """A pattern for the comments that bear on it."""
    notes: Collection[str] = ()
    """Comments that bear on it whatever their words."""
    is_of_a_rating: bool = False


class Play:
    """All that was played and said under one version."""

    def __init__(self, everything: Frames, version: str) -> None:
        self.version, self.frames = version, everything.where(version=version)

    @cached_property
    def rules(self) -> Rules | None:
        """None if there is no one set of them."""
        stored = (self.frames.deals if len(self.frames.deals) else self.frames.sessions)["rules"]
        distinct = {rules_in(text) for text in stored.unique()}
        return distinct.pop() if len(distinct) == 1 and self.version != SEVERAL else None

    @cached_property
    def seats(self) -> pd.DataFrame:
        return with_openings(self.frames)

    def answers_on(self, topic: str, kind: str) -> pd.DataFrame:
        answers = self._answers_by_topic.get(topic, self.frames.answers[:0])
        return answers[answers["kind"] == kind]

    @cached_property
    def _answers_by_topic(self) -> dict[Any, pd.DataFrame]:
        return dict(iter(self.frames.answers.groupby("topic", sort=False)))

    def topics(self, kind: str) -> list[str]:
        answers = self._answers_by_topic.items()
        return [topic for topic, rows in answers if (rows["kind"] == kind).any()]


def leaving_out(deals: int, lacking: str) -> str:
    """A sentence to add, if any deals had to be left out."""
    return (
        f" This leaves out {counted(deals, 'deal')} with no record of {lacking}." if deals else ""
    )


def some_of(some: int, of: int, noun: str) -> str:
    if some == of > 1:
        return f"both {noun}s" if of == 2 else f"all {of:,} {noun}s"
    return f"{some:,} of {counted(of, noun)}"
