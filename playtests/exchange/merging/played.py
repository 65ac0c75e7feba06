"""What an import needs to know of a stream's deals."""

from collections import Counter
from typing import NamedTuple

from playtests.frames.rows import MOMENTS, ROW_TYPES, StreamRows


class Played(NamedTuple):
    """Enough of a deal to tell whether another is the same."""

    id: str
    number: int
    finished: bool
    from_sheet: bool
    seconds: float | None
    players: int | None
    actions: int


def deals_in(rows: StreamRows) -> list[Played]:
    moves = Counter(action.deal for action in rows.actions)
    return [
        Played(
            id=deal.deal,
            number=deal.number,
            finished=deal.finished,
            from_sheet=deal.source == "sheet",
            seconds=deal.seconds if deal.seconds > 0 else None,
            players=int(deal.players) if deal.players > 0 else None,
            actions=moves[deal.deal],
        )
        for deal in rows.deals
    ]


def has_sound_times(rows: StreamRows) -> bool:
    every_row = (row for table in ROW_TYPES for row in getattr(rows, table))
    times = (getattr(row, column, 0) for row in every_row for column in ("seconds", *MOMENTS))
    return not any(abs(time) > 1e10 for time in times)
