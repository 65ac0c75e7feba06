"""The columns of each seat that follow from what the whole table saw."""

from collections.abc import Sequence
from math import isnan, nan
from typing import Any

from engine.trinity import Rules
from engine.trinity.piles import recovery
from playtests.frames.rows import ActionRow, SeatRow


def with_public_columns(
    seats: Sequence[SeatRow], actions: Sequence[ActionRow], rules: Rules
) -> list[SeatRow]:
    """``seats`` are in order of play."""
    columns = _piles(len(seats), actions, rules)
    timed = [action for action in actions if action.by == "person"]
    if timed and not any(isnan(action.seconds) for action in timed):
        for seat, row in enumerate(columns):
            row.update(_time_spent(seat + 1, actions, row.get("locked") == 1))
    return [seat._replace(**row) for seat, row in zip(seats, columns, strict=True)]


def _piles(players: int, actions: Sequence[ActionRow], rules: Rules) -> list[dict[str, Any]]:
    columns: list[dict[str, Any]] = [{"folded": 0} for _ in range(players)]
    heights = [0.0] * players
    for action in actions:
        seat = int(action.seat) - 1
        if action.action == "open" and not isnan(action.cards):
            heights[seat] = action.cards
            locked = action.cards == 5 and rules.allow_lock
            columns[seat].update(opening=action.cards, locked=locked)
            columns[seat].update(dict.fromkeys(("hit_early", "lost_top", "lost_bottom"), 0))
        elif action.action == "add":
            heights[seat] += action.cards
        elif action.action == "fold":
            columns[seat]["folded"] = 1
        elif not isnan(action.target):
            target = int(action.target) - 1
            if action.action == "recover":
                heights[recovery(rules, seat, target)[1]] += 1
                continue
            hit = columns[target]
            if target != seat and "opening" in hit:
                hit["hit_early"] |= action.round == 1
                hit["lost_top"] |= heights[target] <= hit["opening"]
                hit["lost_bottom"] |= heights[target] == 1
            heights[target] = max(heights[target] - 1, 0)
    return columns


def _time_spent(seat: int, actions: Sequence[ActionRow], locks: bool) -> dict[str, float]:
    spent = dict.fromkeys(("own_seconds", "waited", "waited_locked", "waited_folded"), 0.0)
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
