"""The latest search's results, kept in the log so that they outlast the page."""

from typing import Any, NamedTuple

import pandas as pd

from engine.trinity import Rules
from engine.words import listed
from playtests.simulation.searching.goals import GOALS
from sessions.store.log import Log
from sessions.versions import Version, changes_in_words

_KEY = "search"


class Offer(NamedTuple):
    changes: str
    version: Version
    goals: dict[str, list[dict[str, Any]]]
    """For each goal, a row from each judge."""

    def with_verdict(self, verdict: str) -> list[str]:
        return [goal for goal, rows in self.goals.items() if rows[0]["verdict"] == verdict]

    @property
    def is_sound(self) -> bool:
        return bool(self.with_verdict("better")) and not self.with_verdict("worse")


class Found(NamedTuple):
    base: str
    players: int
    tried: int
    offers: list[Offer]


def keep(log: Log, base: Version, players: int, table: pd.DataFrame) -> None:
    rows = table.assign(rules=[each.to_data() for each in table["rules"]]).to_dict("records")
    body = {"base": base.to_body(), "players": players, "tried": table.attrs["tried"]}
    log.settings.put(_KEY, body | {"rows": rows})


def kept(log: Log) -> Found | None:
    if (body := log.settings.get(_KEY)) is None:
        return None
    base, offers = Version.from_body(body["base"]), dict[Rules, Offer]()
    wishes = listed(dict.fromkeys(GOALS[row["goal"]].wish.lower() for row in body["rows"]))
    for row in body["rows"]:
        rules = Rules.from_data(row["rules"])
        version = Version.worded(rules)._replace(note=f"Found by bots that sought {wishes}.")
        offer = offers.setdefault(rules, Offer(changes_in_words(rules, base.rules), version, {}))
        offer.goals.setdefault(row["goal"], []).append(row)
    return Found(base.name, body["players"], body["tried"], list(offers.values()))
