"""The columns of each seat that follow from what the whole table saw."""

from collections.abc import Sequence
from math import isnan, nan
from typing import Any

from engine.trinity import Rules
from engine.trinity.routes import dealt_sizes, route_of
from playtests.frames.rows import ActionRow, SeatRow

HITS = ("hit_early", "lost_top", "lost_bottom")
WAITS = ("own_seconds", "waited", "waited_locked", "waited_folded")


def with_public_columns(
    seats: Sequence[SeatRow], actions: Sequence[ActionRow], rules: Rules
) -> list[SeatRow]:
    """The seats, which are in order of play, with their openings, folds, hits and waits."""
    columns = _piles(len(seats), actions, rules)
    timed = [action for action in actions if action.by == "person"]
    if timed and not any(isnan(action.seconds) for action in timed):
        for seat, row in enumerate(columns):
            row.update(_time_spent(seat + 1, actions, row.get("locked") == 1))
    return [seat._replace(**row) for seat, row in zip(seats, columns, strict=True)]


def _piles(players: int, actions: Sequence[ActionRow], rules: Rules) -> list[dict[str, Any]]:
    columns: list[dict[str, Any]] = [
        {"folded": 0 if rules.has_betting else nan} for _ in range(players)
    ]
    sizes = dealt_sizes(rules, players)
    for row in actions:
        seat, target = int(row.seat) - 1, None if isnan(row.target) else int(row.target) - 1
        if row.action == "fold" and rules.has_betting:
            columns[seat]["folded"] = 1
        if row.action == "open" and not isnan(row.cards):
            columns[seat].update(opening=row.cards, locked=rules.locks(row.cards))
            columns[seat].update(hit_early=0, lost_top=0, lost_bottom=0)
        if (action := rules.meaning_of(row.action)) is None:
            continue
        route = route_of(action, players, seat, target)
        times = route.times(1 if isnan(row.cards) else int(row.cards))
        if action.attacks and target is not None and target != seat:
            _note_hit(columns[target], row.round, sizes[players + target], times)
        route.move_counts(sizes, times)
    return columns


def _note_hit(victim: dict[str, Any], in_round: float, height: int, cards: int) -> None:
    if "opening" in victim:
        victim["hit_early"] |= in_round == 1
        victim["lost_top"] |= height - cards < victim["opening"]
        victim["lost_bottom"] |= 0 < height <= cards


def _time_spent(seat: int, actions: Sequence[ActionRow], locks: bool) -> dict[str, float]:
    spent = dict.fromkeys(WAITS, 0.0)
    waiting = "waited"
    for action in actions:
        if action.by == "person":
            spent["own_seconds" if action.seat == seat else waiting] += action.seconds
        if action.seat == seat and action.action == "fold":
            waiting = "waited_folded"
        elif action.seat == seat and action.action == "open" and locks:
            waiting = "waited_locked"
    return {
        column: round(total, 2) if spent["own_seconds"] else nan for column, total in spent.items()
    }
