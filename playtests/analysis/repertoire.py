"""The card actions that some play knows: the published ones, and its versions' own."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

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
    return list(dict.fromkeys((*CARD_ACTIONS, *declared, *frames.card_tally)))


def all_kinds(frames: Frames) -> list[str]:
    return ["open", *card_actions(frames), *CHIP_ACTIONS]


def on_offer(frames: Frames, rows: pd.DataFrame, action: str) -> NDArray[np.bool_]:
    """For each row, whether its version has the action. One that no version declares always is."""
    rules = frames.deals["rules"].cat
    has = np.array([action in rules_in(text).named for text in rules.categories] + [False])
    offered = has[rules.codes] if has.any() else np.ones(len(frames.deals), bool)
    return np.asarray(offered[frames.places(rows)])


def is_in_play(frames: Frames, action: str) -> bool:
    """Whether any version has it, or anyone chose it all the same."""
    declared = (rules_in(text).named for text in frames.deals["rules"].dropna().unique())
    return any(action in each for each in declared) or action in frames.card_tally
