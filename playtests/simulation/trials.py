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
from playtests.measures.comparing import compare
from playtests.measures.figures import LENGTH, MOVES, Measure, name_of
from playtests.measures.units import UNITS, gap_with_interval
from playtests.simulation.running import Runner
from playtests.simulation.studies import keep_trial, kept_trials
from playtests.simulation.tables import simulate
from sessions.store.log import Log
from sessions.text import folded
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


def table_sizes(deals: pd.DataFrame, *versions: Version) -> list[int]:
    """Every size of table at which these can be tried, those most played in ``deals`` first."""
    most = min(version.rules.most_players for version in versions)
    times_played = deals["players"].value_counts().sort_index()
    played = times_played.sort_values(ascending=False, kind="stable").index
    sizes = (*played, _USUAL_PLAYERS, *range(2, most + 1))
    return list(dict.fromkeys(min(max(int(size), 2), most) for size in sizes))


class Trial(NamedTuple):
    played: Version
    variant: Version
    players: int
    measure: str

    @property
    def key(self) -> str:
        what = as_json(self.played.rules), as_json(self.variant.rules), self.players
        return hashlib.blake2s(ascii(what).encode(), digest_size=8).hexdigest()

    def saved(self, log: Log, note: str) -> "Trial":
        """With its variant among the designer's versions, unless one has those rules already."""
        design = Design(log)
        with log.transaction():
            versions = design.versions().values()
            variant = next((each for each in versions if each.rules == self.variant.rules), None)
            if variant is None:
                name, taken = self.variant.name, {folded(each.name) for each in versions}
                while folded(name) in taken:
                    name += ", again"
                parent = design.version_with(self.played.rules)
                variant = Version(name, self.variant.rules, note)
                design.save(variant, parent=parent.name if parent else "")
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

    def outcome(self, log: Log) -> "Outcome | None":
        kept = kept_trials(log).get(self.key, {})
        if "rows" not in kept:
            return None
        table = pd.DataFrame(kept["rows"])
        return Outcome(
            kept["version"], self._in_words(table, kept["deals"]), table, kept.get("own", [])
        )

    def _in_words(self, table: pd.DataFrame, deals: int) -> str:
        text = f"Bots played {deals:,} deals under each, {self.players} to a table."
        measure = self.measure
        if measure == LENGTH:
            text, measure = f"{text} They take no time, so their moves stand in for it.", MOVES
        is_asked = table["measure"] == measure
        for row in table[is_asked].to_dict("records"):
            unit = UNITS[row["unit"]]
            before, after = unit.show_alike([row["first"], row["second"]])
            text += (
                f" {capital(measure)} went from {before} to {after}{unit.suffix}, "
                f"by {gap_with_interval(row, row['unit'])}: {_SIGNIFICANCE[row['sure']]}."
            )
        if others := table.loc[~is_asked & (table["sure"] == "clear"), "measure"].tolist():
            text += f" It clearly changed {listed(others)}."
        return text


class Outcome(NamedTuple):
    version: str
    text: str
    table: pd.DataFrame
    """As ``compare`` gives it."""
    own: list[str]
    """The measures of one's own that it was run with."""

    def is_complete(self, own: Sequence[Measure]) -> bool:
        return all(name_of(measure) in self.own for measure in own)
