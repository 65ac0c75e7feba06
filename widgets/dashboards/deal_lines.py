"""A deal in one line: where it was played, how long it took, and who won."""

from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from engine.words import capital, listed
from playtests.frames.frames import Frames, rows_of
from playtests.measures.significance import Row
from widgets.core.formats import clock

_WHERE = {"screen": "on screens", "table": "at a real table", "sheet": "from a sheet"}


class DealLine(NamedTuple):
    deal: str
    title: str
    figure: str
    summary: str
    stamps: list[str]
    why_no_replay: str | None


def deal_titles(all_play: Frames, deals: pd.DataFrame) -> dict[str, str]:
    """What to call each of these deals, by its id, such as "Thursday, table 2, deal 1 on screens".

    Every table counts its deals from 1, so a title says as much as tells a playtest's deals apart.
    That is judged from ``all_play``, so that no filter changes a title.
    """
    names, titles = all_play.sessions.set_index("session")["name"], {}
    for playtest, wanted in deals.groupby("session"):
        of_playtest = all_play.deals[all_play.deals["session"] == playtest]
        has_several_sources = of_playtest["source"].nunique() > 1
        for source, of_source in wanted.groupby("source"):
            tables = _table_numbers(of_playtest[of_playtest["source"] == source])
            where = f" {_WHERE.get(str(source), str(source))}" if has_several_sources else ""
            for deal, number in zip(of_source["deal"], of_source["number"], strict=True):
                table = f"table {tables[_table_of(deal)]}, " if tables else ""
                titles[deal] = f"{names[str(playtest)]}, {table}deal {number}{where}"
    return titles


def _table_of(deal: str) -> str:
    """A deal's id is its table's, a hyphen and a number."""
    return deal.rpartition("-")[0]


def _table_numbers(deals: pd.DataFrame) -> dict[str, int]:
    """A number for each of these deals' tables, or none if the deals' own numbers all differ."""
    if deals["number"].is_unique:
        return {}
    tables = dict.fromkeys(map(_table_of, deals["deal"].tolist()))
    return {table: number for number, table in enumerate(tables, 1)}


def deal_lines(
    all_play: Frames, deals: pd.DataFrame, figures: Mapping[str, str] | None = None
) -> list[DealLine]:
    """``figures`` are what each deal is listed for, by its id."""
    seats, stamps = rows_of(all_play.seats, deals), rows_of(all_play.stamps, deals)
    winning_seats = seats[seats["won"] > 0].to_dict("records")
    titles = deal_titles(all_play, deals)
    has_several_sources = all_play.deals["source"].nunique() > 1
    has_several_versions = all_play.deals["version"].nunique() > 1
    lines = []
    for deal in deals.to_dict("records"):
        deal_id = deal["deal"]
        winners = [_winner(all_play, seat) for seat in winning_seats if seat["deal"] == deal_id]
        facts = _facts(deal, winners)
        where = _WHERE.get(deal["source"], deal["source"])
        if has_several_sources and not titles[deal_id].endswith(where):
            facts.append(where)
        if has_several_versions:
            facts.append(deal["version"])
        line = DealLine(
            deal=deal_id,
            title=titles[deal_id],
            figure=(figures or {}).get(deal_id, ""),
            summary=capital(" · ".join(facts)),
            stamps=stamps.loc[stamps["deal"] == deal_id, "stamp"].tolist(),
            why_no_replay=None if deal["finished"] else "A deal can be replayed once it is over.",
        )
        lines.append(line)
    return lines


def _winner(frames: Frames, seat: Row) -> str:
    name = frames.name(seat["player"])
    return f"{name} (seat {seat['seat']:.0f})" if seat["seat"] > 0 else name


def _facts(deal: Row, winners: list[str]) -> list[str]:
    facts = [clock(deal["seconds"])] if deal["seconds"] > 0 else []
    if not deal["finished"]:
        facts.append("unfinished")
    if winners:
        facts.append(f"won by {listed(winners)}")
    if deal["ended_by"] == "folds":
        facts.append("the others folded")
    elif pd.notna(deal["winning_hand"]):
        facts.append(deal["winning_hand"])
    return facts
