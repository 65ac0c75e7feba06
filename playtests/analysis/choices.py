"""What players choose to do."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from engine.trinity.rules import MAX_PLAYERS
from playtests.analysis.grouping import Grouped, by_version, known_where, labelled
from playtests.analysis.intervals import EDGE
from playtests.analysis.repertoire import card_actions, declared_actions, is_in_play, on_offer
from playtests.analysis.timing import experience_of
from playtests.frames.frames import Frames

_COMMONEST = 8
_LONGEST_SEQUENCE = 6


def when_legal(moves: pd.DataFrame, action: str) -> Any:
    """1 where the action was chosen, 0 where it was legal and was not; otherwise unknown."""
    legal = np.array([*(action in kinds.split() for kinds in moves["legal"].cat.categories), False])
    return known_where(legal[moves["legal"].cat.codes], moves["action"] == action)


def _shares(frames: Frames, moves: pd.DataFrame, actions: Sequence[str], **by: Any) -> pd.DataFrame:
    chosen = ((action, when_legal(moves, action)) for action in actions)
    return Grouped(frames, moves, **by).each("action", chosen)


def action_shares(frames: Frames, by: str = "version") -> pd.DataFrame:
    """Each action's share of the turns when it was legal, by version, round, seat or experience."""
    moves = frames.card_choices
    if by not in ("version", "round", "seat", "experience"):
        raise ValueError(f"Split by version, round, seat or experience, not {by!r}.")
    if by == "version":
        column: Any = frames.of_deal(moves, "version")
    else:
        column = experience_of(frames, moves) if by == "experience" else moves[by]
    return _shares(frames, moves, card_actions(frames), **{by: column})


def action_mix(frames: Frames) -> pd.DataFrame:
    """Each card action's share of all card actions. Sheets count, as it needs no legality."""
    moves = frames.card_choices
    actions = [action for action in card_actions(frames) if action != "pass"]
    actions = [action for action in actions if is_in_play(frames, action)]
    shares = (
        (action, known_where(on_offer(frames, moves, action), moves["action"] == action))
        for action in actions
    )
    return Grouped(frames, moves).each("action", shares)


def action_uses(frames: Frames) -> pd.DataFrame:
    """Actions aimed at oneself and at another, each as a share of all card actions."""
    moves = frames.card_choices
    own, unaimed = moves["target"] == moves["seat"], moves["target"].isna()
    places, uses = frames.places(moves), {}
    for action in (
        a for a in declared_actions(frames) if a.aimed and a.on_self and is_in_play(frames, a.name)
    ):
        chosen = moves["action"] == action.name
        blank = np.bincount(places[chosen & unaimed], minlength=len(frames.deals)) > 0
        known = on_offer(frames, moves, action.name) & ~blank[places]  # a sheet may have no targets
        uses[f"{action.name} on oneself"] = known_where(known, chosen & own)
        uses[f"{action.name} on another"] = known_where(known, chosen & ~own)
    return by_version(frames, moves).each("use", uses)


def attacks(frames: Frames) -> pd.DataFrame:
    """Cards taken off another's bet pile: by name within one playtest, otherwise by seat."""
    moves = frames.card_choices
    attacking = moves["action"].isin([a.name for a in declared_actions(frames) if a.attacks])
    moves = moves[attacking & (moves["target"] > 0) & (moves["target"] != moves["seat"])]
    by_name = len(frames.sessions) == 1 and not frames.is_simulation
    columns = ["player", "target_player"] if by_name else ["seat", "target"]
    table = moves.groupby(columns, observed=True).size().reset_index()
    table.columns = pd.Index(["attacker", "target", "count"])
    for side in ("attacker", "target"):
        table[side] = [frames.name(each) if by_name else f"seat {each:.0f}" for each in table[side]]
    return counted_in(frames, moves, table)


def counted_in(frames: Frames, rows: pd.DataFrame, table: pd.DataFrame) -> pd.DataFrame:
    """A table of plain counts, with the deals and playtests that they come from."""
    groups = frames.of_deal(rows, "group")
    table.attrs = {"deals": rows["deal"].nunique(), "playtests": groups.nunique()}
    return table


def opening_sizes(frames: Frames) -> pd.DataFrame:
    """How often an opening pile has each number of cards."""
    seats = frames.playing_seats
    grouped = by_version(frames, seats)
    largest = int(np.nanmax([5, seats["opening"].max()]))
    return grouped.spread("cards", seats["opening"], range(1, largest + 1))


def edge(frames: Frames, seats: pd.DataFrame) -> Any:
    """A seat's share of the win, less a fair share."""
    return seats["won"] - 1 / frames.of_deal(seats, "players")


def lockers_edge(frames: Frames) -> Any:
    seats = frames.playing_seats
    return edge(frames, seats).where(seats["locked"] == 1)


def lock_rate(frames: Frames) -> pd.DataFrame:
    """The share of openings that lock."""
    seats = frames.playing_seats
    return by_version(frames, seats).share(seats["locked"])


def lock_results(frames: Frames) -> pd.DataFrame:
    """Wins above a fair share, for those who locked and those who did not."""
    seats = frames.playing_seats
    opening = labelled({"locked": seats["locked"] == 1, "did not lock": seats["locked"] == 0})
    grouped = Grouped(frames, seats, opening=opening, version=frames.of_deal(seats, "version"))
    return grouped.mean(edge(frames, seats), EDGE)


def sequences(frames: Frames) -> pd.DataFrame:
    """The commonest runs of card actions by one player in one deal."""
    moves = frames.card_choices
    moves = moves[(moves["seat"] > 0) & moves["round"].between(1, _LONGEST_SEQUENCE)]
    names = ["", *card_actions(frames)]
    players, runs = _runs(frames, moves, names)
    same_run = runs.groupby(list(runs.columns), sort=False).ngroup()
    commonest = {}
    for run in same_run.value_counts().index[:_COMMONEST]:
        is_this = same_run == run
        codes = runs[is_this].iloc[0]
        commonest[" → ".join(names[code] for code in codes if code)] = is_this
    deals = frames.deals[["deal"]].iloc[players // MAX_PLAYERS]
    return Grouped(frames, deals).each("sequence", commonest)


def _runs(frames: Frames, moves: pd.DataFrame, names: list[str]) -> tuple[Any, pd.DataFrame]:
    """Each seat of each deal, and a row of its actions in order, as places in ``names``."""
    seat = frames.places(moves).astype(np.int64) * MAX_PLAYERS + moves["seat"].to_numpy(int) - 1
    row, seats = pd.factorize(seat, sort=True)
    column = pd.Series(row).groupby(row).cumcount().to_numpy()
    runs = np.zeros((len(seats), column.max(initial=0) + 1), np.int16)
    runs[row, column] = moves["action"].cat.set_categories(names).cat.codes
    return seats, pd.DataFrame(runs)


def betting(frames: Frames) -> pd.DataFrame:
    """Folds, bets and raises, each as a share of the turns when it was legal, by round."""
    moves = frames.choices
    moves = moves.loc[moves["phase"] == "betting", ["deal", "round", "action", "legal"]]
    return _shares(frames, moves, ("fold", "bet", "raise"), round=moves["round"])
