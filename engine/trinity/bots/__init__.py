"""Opponents for Trinity Poker. Each is a function of its seat's view and its own randomness."""

from engine.game import Bot
from engine.trinity.bots.gentle import gentle
from engine.trinity.bots.strong import Strong
from engine.trinity.bots.styles import STYLES

BOTS: dict[str, Bot] = {"gentle": gentle, **STYLES, "strong": Strong()}
