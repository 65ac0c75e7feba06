"""The card actions that some play knows: the published ones, and its versions' own."""

import pandas as pd

from engine.trinity import Action
from engine.trinity.actions import ACTIONS, CHIP_ACTIONS
from engine.trinity.moves import CARD_ACTIONS
from playtests.frames.frames import Frames
from sessions.versions import rules_in


def declared_actions(frames: Frames) -> list[Action]:
    stored = [*frames.sessions["rules"].dropna().unique(), *frames.deals["rules"].dropna().unique()]
    own = [action for text in dict.fromkeys(stored) for action in rules_in(text).actions]
    return list(dict.fromkeys((*ACTIONS, *own)))


def card_actions(frames: Frames) -> list[str]:
    """Declared ones count even if nobody chose them; a sheet may also name undeclared ones."""
    declared = [action.name for action in declared_actions(frames)]
    return list(dict.fromkeys((*CARD_ACTIONS, *declared, *frames.card_choices["action"].unique())))


def all_kinds(frames: Frames) -> list[str]:
    return ["open", *card_actions(frames), *CHIP_ACTIONS]


def on_offer(frames: Frames, moves: pd.DataFrame, action: str) -> "pd.Series[bool]":
    """For each move, whether its version has the action, or anyone chose it there all the same."""
    rules = frames.of_deal(moves, "rules")
    declaring = [text for text in rules.unique() if action in rules_in(text).named]
    return rules.isin([*declaring, *rules[moves["action"] == action].unique()])


def when_legal(moves: pd.DataFrame, action: str) -> tuple["pd.Series[bool]", "pd.Series[bool]"]:
    """For each move, whether it was this action, and whether that is known to have been legal."""
    allowing = [kinds for kinds in moves["legal"].dropna().unique() if action in kinds.split()]
    return moves["action"] == action, moves["legal"].isin(allowing)
