"""A deal in one line: where it was played, how long it took, and who won."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from engine.words import capital, listed
from playtests.frames.frames import Frames, rows_of
from widgets.core.formats import clock


class DealLine(NamedTuple):
    deal: str
    title: str
    figure: str
    story: str
    stamps: list[str]
    why_no_replay: str | None


def lines_of(
    frames: Frames, deals: pd.DataFrame, figures: Mapping[str, str] | None = None
) -> list[DealLine]:
    """``figures`` are what each deal is listed for, by its id."""
    seats, stamps = rows_of(frames.seats, deals), rows_of(frames.stamps, deals)
    winners = seats[seats["won"] > 0].to_dict("records")
    playtests = frames.sessions.set_index("session")["name"]
    tags = ["source", "version"]
    varying = [tag for tag in tags if frames.deals[tag].nunique() > 1]
    return [
        DealLine(
            deal["deal"],
            f"{playtests[deal['session']]}, deal {deal['number']}",
            (figures or {}).get(deal["deal"], ""),
            _story(frames, deal, winners, varying),
            stamps.loc[stamps["deal"] == deal["deal"], "stamp"].tolist(),
            None if deal["finished"] else "A deal can be replayed once it is over.",
        )
        for deal in deals.to_dict("records")
    ]


def _story(frames: Frames, deal: Mapping[Any, Any], won: list[Any], tags: list[str]) -> str:
    """``won`` are the winning seats of any deals, and ``tags`` the columns to name at the end."""
    winners = [seat for seat in won if seat["deal"] == deal["deal"]]
    facts = [clock(deal["seconds"])] if deal["seconds"] > 0 else []
    if not deal["finished"]:
        facts.append("unfinished")
    if winners:
        names = listed(
            frames.name(each["player"])
            + (f" (seat {each['seat']:.0f})" if each["seat"] > 0 else "")
            for each in winners
        )
        facts.append(f"won by {names}")
    if deal["ended_by"] == "folds":
        facts.append("the others folded")
    elif pd.notna(deal["winning_hand"]):
        facts.append(deal["winning_hand"])
    return capital(" · ".join([*facts, *(deal[tag] for tag in tags)]))
