"""Opponents for Liar's Poker. Each is a function of its seat's view and its own randomness."""

from engine.game import Bot
from engine.liars.bots.simple import by_the_odds, gentle
from engine.liars.bots.strong import strong

BOTS: dict[str, Bot] = {"gentle": gentle, "odds": by_the_odds, "strong": strong}
