"""Liar's Poker: pass one hand round the table, each claim higher than the last."""

from engine.liars.bots import BOTS
from engine.liars.claims import Claim
from engine.liars.moves import Move
from engine.liars.odds import chance
from engine.liars.rules import Rules
from engine.liars.state import State, start
from engine.liars.view import View

__all__ = ["BOTS", "Claim", "Move", "Rules", "State", "View", "chance", "start"]
