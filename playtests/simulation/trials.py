"""One rule change, tried on bots beside the rules that people played."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from engine.game import Bot
from engine.trinity import BOTS
from engine.trinity.bots.styles import STYLES
from engine.words import capital, listed
from playtests.design import Design
from playtests.journal import Prediction
from playtests.measures.comparing import compare
from playtests.measures.figures import LENGTH, MOVES, Measure, name_of
from playtests.measures.units import UNITS, gap_with_interval
from playtests.simulation.running import Runner
from playtests.simulation.studies import keep_trial, kept_trials
from playtests.simulation.tables import simulate
from sessions.store.log import Log
from sessions.versions import Version, as_json

DEALS = 1000
_SEED = 101
_USUAL_PLAYERS = 4
_SIGNIFICANCE = {
    "clear": "a clear change",
    "likely": "likely a real change, though it is one of many measures",
    "no": "chance could explain that",
    "too few deals": "too few deals to say",
}


class Outcome(NamedTuple):
    text: str
    table: pd.DataFrame
    """As ``compare`` gives it."""


class Trial(NamedTuple):
    played: Version
    variant: Version
    players: int
    measure: str

    @classmethod
    def of(cls, played: Version, variant: Version, measure: str, deals: pd.DataFrame) -> "Trial":
        """At the size of table most played in ``deals``: under these two versions, if any were."""
        under_these = deals[deals["rules"].isin([as_json(played.rules), as_json(variant.rules)])]
        sizes = (deals if under_these.empty else under_these)["players"].mode()
        players = _USUAL_PLAYERS if sizes.empty else max(int(sizes.iloc[0]), 2)
        most = min(played.rules.most_players, variant.rules.most_players)
        return cls(played, variant, min(players, most), measure)

    @classmethod
    def of_prediction(
        cls, parent: Version, version: Version, prediction: Prediction | None, deals: pd.DataFrame
    ) -> "Trial":
        return cls.of(parent, version, prediction.measure if prediction else LENGTH, deals)

    @property
    def key(self) -> str:
        what = as_json(self.played.rules), as_json(self.variant.rules), self.players
        return hashlib.blake2s(ascii(what).encode(), digest_size=8).hexdigest()

    def saved(self, log: Log, note: str) -> "Trial":
        """With its variant among the designer's versions, unless one has those rules already."""
        design = Design(log)
        parent = design.version_with(self.played.rules)
        variant = design.adopt(self.variant._replace(note=note), parent.name if parent else "")
        return self._replace(variant=variant)

    def run(self, log: Log, runner: Runner, own: Sequence[Measure] = ()) -> None:
        """Only its comparison is kept. Its deals would mix with the lab's, to another result."""
        bots: Mapping[str, Bot] = STYLES
        deals = DEALS
        if self.played.rules.recover_other != self.variant.rules.recover_other:
            bots, deals = {"strong": BOTS["strong"]}, DEALS // 5  # no style recovers on another
        versions = [self.played._replace(name="before"), self.variant._replace(name="after")]
        with Log.scratch() as scratch:
            frames = simulate(scratch, runner, versions, [self.players], bots, deals, _SEED)
        if not runner.cancelled.is_set():
            table = compare(frames.where(version="before"), frames.where(version="after"), *own)
            rows = json.loads(table.to_json(orient="records"))
            about = {"version": self.variant.name, "deals": deals, "own": list(map(name_of, own))}
            keep_trial(log, self.key, about | {"rows": rows})

    def has_run(self, log: Log, own: Sequence[Measure] = ()) -> bool:
        """At this size of table, and with all of these measures of one's own."""
        kept = kept_trials(log).get(self.key, {})
        return "rows" in kept and set(map(name_of, own)) <= set(kept.get("own", ()))

    def outcome(self, log: Log) -> Outcome | None:
        """What bots found at this size of table, or else at another at which they have played."""
        kept_by_key = kept_trials(log)
        for players in (self.players, *range(2, self.played.rules.most_players + 1)):
            trial = self._replace(players=players)
            kept = kept_by_key.get(trial.key, {})
            if "rows" in kept:
                table = pd.DataFrame(kept["rows"])
                return Outcome(trial._in_words(table, kept["deals"]), table)
        return None

    def _in_words(self, table: pd.DataFrame, deals: int) -> str:
        text = f"Bots played {deals:,} deals under each, {self.players} to a table."
        measure = self.measure
        if measure == LENGTH:
            text, measure = f"{text} They take no time, so their moves stand in for it.", MOVES
        is_asked = table["measure"] == measure
        for row in table[is_asked].to_dict("records"):
            unit = UNITS[row["unit"]]
            before, after = unit.show_alike([row["first"], row["second"]])
            subject = f"{measure}, {row['part']}," if row.get("part") else measure
            text += (
                f" {capital(subject)} went from {before} to {after}{unit.suffix}, "
                f"by {gap_with_interval(row, row['unit'])}: {_SIGNIFICANCE[row['sure']]}."
            )
        if others := table.loc[~is_asked & (table["sure"] == "clear"), "measure"].tolist():
            text += f" It clearly changed {listed(others)}."
        return text
