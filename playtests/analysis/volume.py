"""How much has been played, by whom, and under which rules."""

import re
from typing import Any

import pandas as pd

from playtests.frames.frames import Frames

_NOBODY_IN_PARTICULAR = re.compile(r"(?:Chair|Player) \d+|Someone")


def playtest_list(frames: Frames) -> pd.DataFrame:
    """One row for each playtest, with its deals, median length, responses and mean enjoyment."""
    deals, responses = frames.finished.groupby("session", observed=True), frames.responses
    enjoyment = responses[responses["topic"] == "enjoyment"]
    table = frames.sessions.set_index("session")[["name", "date", "source", "version"]]
    table = table.assign(
        deals=deals.size(),
        players=deals["players"].max(),
        median_seconds=deals["seconds"].median(),
        responses=responses.groupby("session")["player"].nunique(),
        enjoyment=enjoyment.groupby("session")["rating"].mean(),
    )
    counts = {"deals": 0, "responses": 0}
    return table.fillna(counts).astype(dict.fromkeys(counts, int)).reset_index()


def play_by_version(frames: Frames) -> pd.DataFrame:
    """Finished deals and their playtests, for each rules version and source."""
    groups = frames.finished.groupby(["version", "source"], observed=True)
    return groups.agg(deals=("deal", "size"), playtests=("session", "nunique")).reset_index()


def play_by_player(frames: Frames) -> pd.DataFrame:
    """Deals and wins for each name, or each kind of bot. A name on two nights is one person."""
    seats = frames.playing_seats
    who = "bot" if frames.is_simulation else "player"
    table = seats.groupby(who, observed=True).agg(deals=("won", "size"), wins=("won", "sum"))
    names = [each if frames.is_simulation else frames.name(each) for each in table.index]
    if not frames.is_simulation:
        names = _told_apart(frames, seats, table.index, names)
    table = table.groupby(pd.Index(names, name="name", dtype="str")).sum()
    return table.sort_values("deals", ascending=False, kind="stable").reset_index()


def _told_apart(frames: Frames, seats: pd.DataFrame, players: Any, names: list[str]) -> list[str]:
    """One group's Chair 1 is not another's."""
    firsts = seats.drop_duplicates("player")
    playtest = dict(zip(firsts["player"], frames.of_deal(firsts, "session"), strict=True))
    about = frames.sessions.set_index("session")
    titles = (about["name"] + about["date"].dt.strftime(", %Y-%m-%d").fillna("")).to_dict()
    return [
        f"{name} ({titles[playtest[player]]})" if _NOBODY_IN_PARTICULAR.fullmatch(name) else name
        for player, name in zip(players, names, strict=True)
    ]
