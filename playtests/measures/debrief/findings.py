"""The findings: what the checks found amiss, most pressing first, each with how sure it is."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from engine.trinity import Rules
from engine.words import counted, listed
from playtests import topics
from playtests.frames.frames import SEVERAL, Frames
from playtests.measures.debrief import of_opinion, of_play, of_stamps
from playtests.measures.debrief.checks import Check, Play
from playtests.measures.intervals import TAIL
from playtests.measures.opinions import comments
from sessions.versions import Version, rules_in

FALSE_ALARMS = 0.05
"""The chance that a fair, dull game gets a clear finding, which all the tests share."""
MOST_VERSIONS = 6
_CHECKS = (
    of_opinion.ratings,
    of_opinion.deal_ratings,
    of_opinion.own_choices,
    of_opinion.actions,
    of_play.seats,
    of_play.lock,
    of_play.length,
    of_play.folds,
    of_stamps.trouble,
)
_BONUS = {"clear": 0.1, "likely": 0.05, "seen": 0.0}


class Checked(NamedTuple):
    """Every check of one version."""

    version: str
    rules: Rules | None
    deals: int
    checks: list[Check]
    told_elsewhere: Collection[str] = ()

    @property
    def all_clear(self) -> str:
        """It names only what was checked."""
        rated, others = _subjects([c for c in self.checks if c.figure and not c.seen])
        sentences = [f"Ratings were not low for {listed(rated, 'or')}."] if rated else []
        sentences += [f"Nothing stood out in {listed(others, 'or')}."] if others else []
        return " ".join(sentences)

    @property
    def unchecked(self) -> str:
        lacking = [check for check in self.checks if not check.figure]
        rated, others = _subjects(
            [check for check in lacking if check.subject not in self.told_elsewhere]
        )
        subjects = [*others, f"the ratings of {listed(rated)}"] if rated else others
        return f"There is too little to check {listed(subjects, 'or')}." if subjects else ""


def _subjects(checks: list[Check]) -> tuple[list[str], list[str]]:
    """Those that are ratings, and the others."""
    named = [check for check in checks if check.subject]
    rated = [check.subject for check in named if check.is_of_a_rating]
    return rated, [check.subject for check in named if not check.is_of_a_rating]


class Finding(NamedTuple):
    check: Check
    version: str
    rules: Rules | None
    text: str
    strength: str
    """``clear``, ``likely``, or only ``seen``."""
    next: str
    variant: Version | None
    """The version that would put it to the test, if people have not played that yet."""
    was_tried: bool

    @property
    def key(self) -> str:
        return f"{self.check.key} under {self.version}"

    def deals(self, frames: Frames) -> pd.DataFrame:
        return frames.deals[frames.deals["deal"].isin(self.check.deals)]

    def comments(self, frames: Frames) -> pd.DataFrame:
        written = comments(frames.where(version=self.version))
        bears = written["text"].isin(self.check.notes)
        if self.check.words:
            bears |= written["text"].str.contains(self.check.words, case=False)
        if self.check.key == "clarity":
            bears |= written["about"].map(topics.topic_of) == "confusing"
        return written[bears]


class Debrief:
    """``history`` is all the play there is, which may show that some advice has been tried."""

    def __init__(self, frames: Frames, history: Frames | None = None) -> None:
        latest = _latest_first(frames)
        self.checked = _each_subject_once([_checked(frames, v) for v in latest[:MOST_VERSIONS]])
        self.unchecked_versions = latest[MOST_VERSIONS:]
        self._history = history or frames
        answers = frames.answers
        self._whole_nights = answers.loc[answers["version"] == SEVERAL, "session"].nunique()
        self._in_history = {c.version: c for c in self.checked} if self._history is frames else {}
        self._tests = sum(len(check.tests) for each in self.checked for check in each.checks)
        found = [self._finding(c, each) for each in self.checked for c in each.checks if c.seen]
        self.findings = sorted(found, key=_urgency)

    def label(self, version: str) -> str:
        """What to call a version. The questionnaire of a night with two belongs to neither."""
        if version != SEVERAL:
            return version
        return "The whole night" if self._whole_nights == 1 else "Whole nights"

    def _finding(self, check: Check, checked: Checked) -> Finding:
        text = f"{self.label(checked.version)}: {check.seen}" if self.checked[1:] else check.seen
        variant, advice, outcome = None, "", ""
        if check.change and checked.rules:
            changed = replace(checked.rules, **check.change.options)
            if changed != checked.rules:
                outcome = self._outcome(check, changed)
                variant = None if outcome else Version.worded(changed)
                advice = outcome or check.change.advice
        return Finding(
            check=check,
            version=checked.version,
            rules=checked.rules,
            text=text,
            strength=self._strength(check),
            next=f"{advice} {check.advice}".strip(),
            variant=variant,
            was_tried=bool(outcome),
        )

    def _strength(self, check: Check) -> str:
        if any(test.passes(min(FALSE_ALARMS / self._tests, TAIL)) for test in check.tests):
            return "clear"
        return "likely" if any(test.passes(TAIL) for test in check.tests) else "seen"

    def _outcome(self, check: Check, changed: Rules) -> str:
        """What happened when the change was played, or nothing if it has not been."""
        played = self._history.finished[["version", "rules"]].drop_duplicates()
        options = check.change.options if check.change else {}
        having_it = {
            version: rules
            for version, text in played.to_numpy()
            if (rules := rules_in(text)) == replace(rules, **options)
        }
        if not having_it:
            return ""
        version = next((v for v in having_it if having_it[v] == changed), [*having_it][-1])
        if version not in self._in_history:
            self._in_history[version] = _checked(self._history, version)
        there = self._in_history[version]
        also = "" if there.rules == changed else ", along with other changes"
        tried = f"The change that would test this has been played as “{version}”{also}"
        same = next((each for each in there.checks if each.key == check.key), None)
        if same is None or not same.figure:
            return (
                f"{tried}, for {counted(there.deals, 'deal')}. Set the two side by side in Compare."
            )
        verdict = "So it is still amiss." if same.seen else "It is no longer amiss there."
        return f"{tried}. There, {same.figure}; here, {check.figure}. {verdict}"


def _latest_first(frames: Frames) -> list[str]:
    order = frames.sessions.sort_values("date", kind="stable", na_position="first")["session"]
    place = pd.Series(range(len(order)), order)
    pairs = [
        rows[["version", "session"]].drop_duplicates() for rows in (frames.deals, frames.answers)
    ]
    uses = pd.concat([each.astype("str") for each in pairs])
    last_use = uses["session"].map(place).groupby(uses["version"], sort=False).max()
    return list(last_use.sort_values(ascending=False, kind="stable").index)


def _checked(frames: Frames, version: str) -> Checked:
    play = Play(frames, version)
    checks = [each for check in _CHECKS for each in check(play)]
    if version == SEVERAL:  # it has only answers, about whole playtests, and never deals of its own
        checks = [check for check in checks if check.figure or check.seen]
    return Checked(version, play.rules, len(play.frames.finished), checks)


def _each_subject_once(versions: list[Checked]) -> list[Checked]:
    """What was checked for whole nights is not also said to be unchecked for their versions."""
    nights = [check for each in versions if each.version == SEVERAL for check in each.checks]
    return [each._replace(told_elsewhere={check.subject for check in nights}) for each in versions]


def _urgency(finding: Finding) -> tuple[bool, float]:
    """What has been acted on comes last."""
    return finding.was_tried, -finding.check.weight - _BONUS[finding.strength]


def table_of(found: list[Finding]) -> pd.DataFrame:
    rows = [
        [each.text, each.strength, each.next, each.check.inferred, each.check.key, each.version]
        for each in found
    ]
    columns = ["text", "strength", "next", "inferred", "about", "version"]
    return pd.DataFrame(rows, columns=columns, dtype="str")


def findings(frames: Frames) -> pd.DataFrame:
    """One row a finding, most pressing first. ``text`` is what was seen, and needs no interval."""
    return table_of(Debrief(frames).findings)
