"""The data frames that all analysis starts from."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from playtests.facts.cache import PLAY_STREAMS, packed
from playtests.facts.columns import unpack
from playtests.session import PEOPLE_SOURCES, SOURCES, Session
from playtests.store.log import Log


@dataclass(frozen=True)
class Frames:
    sessions: pd.DataFrame
    deals: pd.DataFrame
    seats: pd.DataFrame
    actions: pd.DataFrame
    rounds: pd.DataFrame

    @cached_property
    def choices(self) -> pd.DataFrame:
        """The moves that count as choices: people's, in finished deals; bots' in a simulation."""
        simulated = bool(len(self.deals)) and (self.deals["source"] == "simulation").all()
        finished = self.actions["deal"].isin(self.deals.loc[self.deals["finished"], "deal"])
        return self.actions[finished & (self.actions["by"] == ("bot" if simulated else "person"))]


def read_frames(log: Log, source: str | None = None) -> Frames:
    if source not in (None, *SOURCES):
        raise ValueError(f"There is no source {source!r}. Choose from {', '.join(SOURCES)}.")
    kinds = PEOPLE_SOURCES if source in (None, *PEOPLE_SOURCES) else (source,)
    with log.transaction("DEFERRED"):
        everything = (Session(log, info.id) for info in log.streams("playtest"))
        sessions = {each.id: each for each in everything if each.source in kinds}
        streams = [info for info in log.streams(*PLAY_STREAMS) if info.session in sessions]
        frames = unpack(packed(log, streams))
    for frame, column in (("deals", "started"), ("actions", "began"), ("actions", "ended")):
        frames[frame][column] = pd.to_datetime(frames[frame][column], unit="s", utc=True)
    rows = [(s.id, s.name, s.day, s.place, s.source, s.version.name) for s in sessions.values()]
    table = pd.DataFrame(rows, columns=["session", "name", "date", "place", "source", "version"])
    return Frames(table, **frames)
