"""What players choose to do."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from playtests.frames.frames import Frames
from playtests.measures.estimating import counts, estimate, is_each, labelled, side_by_side
from playtests.measures.known_actions import card_actions, declared_actions, on_offer, when_legal
from playtests.measures.seats import with_openings
from playtests.measures.timing import experience_of

_COMMONEST = 8
_LONGEST_SEQUENCE = 6


def _shares(frames: Frames, moves: pd.DataFrame, actions: Sequence[str], by: Any) -> pd.DataFrame:
    chosen = side_by_side("action", {each: when_legal(moves, each) for each in actions}, moves)
    return estimate(frames, moves, chosen, by, "share", among=frames.finished)


def action_shares(frames: Frames, by: str = "version") -> pd.DataFrame:
    """Each action's share of the turns when it was legal, by version, round, seat or experience."""
    if by not in ("version", "round", "seat", "experience"):
        raise ValueError(f"Split by version, round, seat or experience, not {by!r}.")
    moves = frames.card_choices
    split = experience_of(frames, moves) if by == "experience" else by
    return _shares(frames, moves, card_actions(frames), split)


def action_mix(frames: Frames) -> pd.DataFrame:
    """Each card action's share of all card actions. Sheets count, as it needs no legality."""
    moves = frames.card_choices
    chosen = {
        action: (moves["action"] == action, on_offer(frames, moves, action))
        for action in card_actions(frames)
    }
    values = side_by_side("action", chosen, moves)
    return estimate(frames, moves, values, kind="share", among=frames.finished)


def action_uses(frames: Frames) -> pd.DataFrame:
    """Actions aimed at oneself and at another, each as a share of all card actions."""
    moves, uses = frames.card_choices, {}
    on_oneself, is_aim_known = _aims(moves)
    playtest = frames.of_deal(moves, "session")
    for name in (each.name for each in declared_actions(frames) if each.aimed and each.on_self):
        is_chosen = moves["action"] == name
        # Leaving out only the deals with a blank target would keep those that never used it.
        has_blanks = playtest.isin(playtest[is_chosen & ~is_aim_known].unique())
        is_known = on_offer(frames, moves, name) & ~has_blanks
        uses[f"{name} on oneself"] = is_chosen & on_oneself, is_known
        uses[f"{name} on another"] = is_chosen & ~on_oneself, is_known
    values = side_by_side("use", uses, moves)
    return estimate(frames, moves, values, kind="share", among=frames.finished)


def _aims(moves: pd.DataFrame) -> tuple["pd.Series[bool]", "pd.Series[bool]"]:
    """Whether each move was aimed at its own player, and whether that is known."""
    actor = moves["player"]
    target = moves["target_player"].cat.set_categories(actor.cat.categories)
    are_seats_known = moves["seat"].notna() & moves["target"].notna()
    are_names_known = actor.notna() & moves["target_player"].notna()
    on_oneself = (moves["seat"] == moves["target"]).where(are_seats_known, actor == target)
    return on_oneself, are_seats_known | are_names_known


def attacks(frames: Frames) -> pd.DataFrame:
    """Cards taken off another's bet pile: by name within one playtest, otherwise by seat."""
    attacking = [action.name for action in declared_actions(frames) if action.attacks]
    moves = frames.card_choices[frames.card_choices["action"].isin(attacking)]
    on_oneself, is_aim_known = _aims(moves)
    moves = moves[is_aim_known & ~on_oneself]
    if len(frames.sessions) == 1 and not frames.is_simulation:
        sides, name = moves[["player", "target_player"]], frames.name
    else:
        sides, name = moves[["seat", "target"]], "seat {:.0f}".format
    attacker, target = (sides[each].astype("category").map(name, "ignore") for each in sides)
    return counts(frames, moves.assign(attacker=attacker, target=target), ["attacker", "target"])


def opening_sizes(frames: Frames) -> pd.DataFrame:
    """How often an opening pile has each number of cards."""
    seats = with_openings(frames)
    sizes = range(1, int(np.nanmax([5, seats["opening"].max()])) + 1)
    return estimate(frames, seats, is_each("cards", seats["opening"], sizes), kind="share")


def lock_rate(frames: Frames) -> pd.DataFrame:
    """The share of openings that lock."""
    return estimate(frames, with_openings(frames), "locked", kind="share")


def lock_results(frames: Frames) -> pd.DataFrame:
    """Wins above a fair share, for those who locked and those who did not.

    A version under which nobody locked has nothing to compare, and is left out.
    """
    seats = with_openings(frames)
    versions = frames.of_deal(seats, "version")
    seats = seats[versions.isin(versions[seats["locked"] == 1].unique())]
    openings = {"locked": seats["locked"] == 1, "did not lock": seats["locked"] == 0}
    return estimate(frames, seats, "won", labelled("opening", openings), "edge")


def sequences(frames: Frames) -> pd.DataFrame:
    """The commonest runs of card actions by one player in one deal."""
    names = ["", *card_actions(frames)]
    runs = _runs(frames.card_choices, names)
    commonest = runs["run"].value_counts().index[:_COMMONEST]
    values = is_each("sequence", runs["run"], list(commonest))
    values = values.rename(columns=lambda run: " → ".join(_actions_in(run, names)))
    return estimate(frames, runs, values, kind="share", among=frames.finished)


def _runs(moves: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Each seat's card actions as one number, with a digit for each round. None has a gap."""
    moves = moves[moves["round"].between(1, _LONGEST_SEQUENCE)]
    digit = moves["action"].cat.set_categories(names).cat.codes.astype("int64")
    moves = moves.assign(run=digit * len(names) ** (moves["round"].astype("int64") - 1))
    runs = moves.groupby(["deal", "seat"], as_index=False).agg(
        run=("run", "sum"),
        turns=("round", "size"),
        rounds=("round", "nunique"),
        last=("round", "max"),
    )
    return runs[(runs["turns"] == runs["rounds"]) & (runs["rounds"] == runs["last"])]


def _actions_in(run: int, names: list[str]) -> list[str]:
    actions = []
    while run:
        run, digit = divmod(run, len(names))
        actions.append(names[digit])
    return actions


def betting(frames: Frames) -> pd.DataFrame:
    """Folds, bets and raises, each as a share of the turns when it was legal, by round."""
    moves = frames.choices_with("deal", "phase", "round", "action", "legal")
    _, could_fold = when_legal(moves, "fold")  # also where a card action was taken instead
    return _shares(
        frames, moves[(moves["phase"] == "betting") | could_fold], ("fold", "bet", "raise"), "round"
    )
