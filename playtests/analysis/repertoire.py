"""The card actions that some play knows: the published ones, and its versions' own."""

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
