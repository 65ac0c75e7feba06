"""What bots have found out, kept so that the dashboard can show it beside people's play."""

import json
from collections.abc import Callable
from typing import Any

import pandas as pd

from playtests.measures.intervals import COLUMNS
from sessions.store.log import Log
from sessions.store.settings import REVISIONS

_STUDIES, _TRIALS = "studies", "trials"
_MOST_TRIALS = 100


def keep_studies(log: Log, table: pd.DataFrame) -> None:
    """A new result takes the place of an earlier one of the same match."""
    with log.transaction():
        every = pd.concat([kept_studies(log), table])
        every = every.drop_duplicates(list(every.columns.difference(COLUMNS)), keep="last")
        log.settings.put(_STUDIES, json.loads(every.to_json(orient="records")))
        log.settings.count(REVISIONS)


def kept_studies(log: Log) -> pd.DataFrame:
    return pd.DataFrame(log.settings.get(_STUDIES, []))


def keep_trial(log: Log, key: str, verdict: dict[str, Any]) -> None:
    with log.transaction():
        trials = [*(kept_trials(log) | {key: verdict}).items()]
        log.settings.put(_TRIALS, dict(trials[-_MOST_TRIALS:]))


def kept_trials(log: Log) -> dict[str, dict[str, Any]]:
    return dict(log.settings.get(_TRIALS, {}))


def copy_studies(log: Log, to: Log, unless: Callable[[str], bool]) -> None:
    """Copy the studies and trials, but none of a version that has such text in any label."""
    studies = log.settings.get(_STUDIES, [])
    barred = {row["version"] for row in studies if unless(f"{row['version']} {row['match']}")}
    to.settings.put(_STUDIES, [row for row in studies if row["version"] not in barred])
    for key, trial in kept_trials(log).items():
        labels = [trial.get("version", ""), *(row["measure"] for row in trial.get("rows", ()))]
        if not any(map(unless, labels)):
            keep_trial(to, key, trial)


def forget_studies(log: Log) -> None:
    with log.transaction():
        log.settings.put(_STUDIES, [])
        log.settings.put(_TRIALS, {})
