"""How much has been played, by whom, and under which rules."""

import re

import pandas as pd

from playtests.frames.frames import SEVERAL, Frames, versions_played
from playtests.measures.seats import in_whole_deals

_NOBODY_IN_PARTICULAR = re.compile(r"(?:Chair|Player) \d+|Someone")


def playtest_list(frames: Frames) -> pd.DataFrame:
    """One row for each playtest, with its deals, median length, responses and mean enjoyment."""
    deals, responses = frames.finished.groupby("session"), frames.responses
    enjoyment = responses[responses["topic"] == "enjoyment"]
    table = frames.sessions.set_index("session")[["name", "date", "source", "version"]]
    table.update(versions_played(frames.deals))
    table = table.assign(
        deals=deals.size(),
        players=deals["players"].max(),
        median_seconds=deals["seconds"].median(),
        responses=responses.groupby("session")["player"].nunique(),
        enjoyment=enjoyment.groupby("session")["rating"].mean(),
    )
    table["median_seconds"] = table["median_seconds"].mask(table["version"] == SEVERAL)
    counts = {"deals": 0, "responses": 0}
    return table.fillna(counts).astype(dict.fromkeys(counts, int)).reset_index()


def play_by_version(frames: Frames) -> pd.DataFrame:
    """Finished deals and their playtests, for each rules version and source."""
    groups = frames.finished.groupby(["version", "source"], as_index=False)
    return groups.agg(deals=("deal", "size"), playtests=("session", "nunique"))


def play_by_player(frames: Frames) -> pd.DataFrame:
    """Deals and wins for each name, or each kind of bot. A name on two playtests is one person.

    ``deals`` is unknown for anyone who is in a deal that does not name all its players.
    """
    seats = frames.playing_seats.assign(is_whole=in_whole_deals(frames, "player"))
    name = seats["bot"] if frames.is_simulation else seats["player"].map(_names(frames, seats))
    table = seats.groupby(name.rename("name").astype("str")).agg(
        deals=("won", "size"), wins=("won", "sum"), is_known=("is_whole", "all")
    )
    table["deals"] = table["deals"].where(table.pop("is_known"))
    return table.sort_values("deals", ascending=False, kind="stable").reset_index()


def _names(frames: Frames, seats: pd.DataFrame) -> dict[str, str]:
    """One group's Chair 1 is not another's."""
    firsts = seats.dropna(subset="player").drop_duplicates("player")
    about = frames.sessions.set_index("session")
    titles = (about["name"] + about["date"].dt.strftime(", %Y-%m-%d").fillna("")).to_dict()
    names = {}
    for player, playtest in zip(firsts["player"], frames.of_deal(firsts, "session"), strict=True):
        name = frames.name(player)
        is_generic = _NOBODY_IN_PARTICULAR.fullmatch(name)
        names[player] = f"{name} ({titles[playtest]})" if is_generic else name
    return names
