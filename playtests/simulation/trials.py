"""One rule change, tried on bots beside the rules that people played."""

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

from engine.game import Bot
from engine.trinity import BOTS
from engine.trinity.bots.styles import STYLES
from engine.words import capital, listed
from playtests.analysis.comparing import compare, is_clear
from playtests.analysis.sentences import UNITS, gap_with_interval
from playtests.design import Design
from playtests.simulation.running import Runner
from playtests.simulation.studies import keep_trial
from playtests.simulation.tables import simulate
from sessions.store.log import Log
from sessions.text import folded
from sessions.versions import Version, as_json

DEALS = 1000
_SEED = 101
"""Not the lab's usual one, whose longer run this would replace."""


class Trial(NamedTuple):
    played: Version
    variant: Version
    players: int
    measure: str

    @property
    def key(self) -> str:
        what = as_json(self.played.rules), as_json(self.variant.rules), self.players, self.measure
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
                design.save(variant := Version(name, self.variant.rules, note))
        return self._replace(variant=variant)

    def run(self, log: Log, runner: Runner) -> None:
        versions = [self.played, self.variant]
        bots: Mapping[str, Bot] = STYLES
        deals = DEALS
        if self.played.rules.recover_other != self.variant.rules.recover_other:
            bots, deals = {"strong": BOTS["strong"]}, DEALS // 5  # no style recovers on another
        frames = simulate(log, runner, versions, [self.players], bots, deals, _SEED)
        if runner.cancelled.is_set():
            return
        rows = compare(*(frames.where(version=each.name) for each in versions)).to_dict("records")
        clear = [row["measure"] for row in rows if is_clear(row, len(rows))]
        text = f"Bots played {deals:,} deals under each."
        for row in (each for each in rows if each["measure"] == self.measure):
            before, after = (UNITS[row["unit"]].show(row[side]) for side in ("first", "second"))
            sure = "a clear change" if self.measure in clear else "no clear change"
            text += (
                f" {capital(self.measure)} went from {before} to {after}: {sure}, "
                f"{gap_with_interval(row, row['unit'])}."
            )
        if others := [each for each in clear if each != self.measure]:
            text += f" It also changed: {listed(others)}."
        keep_trial(log, self.key, {"text": text, "versions": [each.name for each in versions]})
