"""Trinity Poker: build a face-down bet pile over three rounds, while others meddle with it."""

from engine.trinity.actions import ACTIONS, Action
from engine.trinity.bots import BOTS
from engine.trinity.evening import Evening
from engine.trinity.moves import Move
from engine.trinity.rules import Rules
from engine.trinity.state import State, start
from engine.trinity.view import View

__all__ = ["ACTIONS", "BOTS", "Action", "Evening", "Move", "Rules", "State", "View", "start"]
