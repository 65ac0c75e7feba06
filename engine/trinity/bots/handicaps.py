"""Bots with one option taken away, to measure what that option is worth."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from engine.game import Bot
from engine.trinity.bots.either import as_phase
from engine.trinity.bots.heuristics import sorted_hand, use_of, uses_of
from engine.trinity.bots.search import Searcher
from engine.trinity.bots.strong import Strong
from engine.trinity.moves import Move
from engine.trinity.rules import STANDARD_RULES, Rules
from engine.trinity.schedule import WITH_CARDS
from engine.trinity.view import View


@dataclass(frozen=True, repr=False)
class _Barred:
    bot: Bot
    use: str

    def __repr__(self) -> str:
        return f"<{self.bot!r}, without {self.use}>"

    def __call__(self, view: View, rng: Random) -> Move:
        seat, rules = view.seat, view.rules
        if view.phase in WITH_CARDS:
            allowed = view.moves.where(lambda move: use_of(move, seat, rules) != self.use)
            view = replace(view, moves=allowed if allowed.kinds else view.moves)
        move = self.bot(view, rng)
        move = move if isinstance(move, Move) else Move.parse(move, rules)
        if use_of(move, seat, rules) == self.use == "lock" and len(move.cards) > 1:
            return move._replace(cards=move.cards[:-1])
        return move


def without(bot: Bot, use: str, rules: Rules | None = None) -> Bot:
    """The same bot, barred from one use of an action unless nothing else is legal."""
    if use not in (uses := uses_of(rules or STANDARD_RULES)):
        hint = "" if rules else " For a version's own action, give its rules too."
        raise ValueError(f"A bot can be barred from one of: {', '.join(uses)}; not {use!r}.{hint}")
    return _Barred(replace(bot, barred=use) if isinstance(bot, Searcher | Strong) else bot, use)


@dataclass(frozen=True)
class NeverBets:
    """Plays the cards as the bot does, and checks whenever it has no card action."""

    bot: Bot

    def __call__(self, view: View, rng: Random) -> Any:
        view = as_phase(view, "cards") if view.phase == "either" else view
        has_cards_to_play = view.phase != "betting" and view.moves.kinds
        return self.bot(view, rng) if has_cards_to_play else Move("check")


@dataclass(frozen=True)
class MustLock:
    """Bets as the bot does, but always lays down all five cards."""

    bot: Bot

    def __call__(self, view: View, rng: Random) -> object:
        return Move("open", sorted_hand(view)) if view.phase == "opening" else self.bot(view, rng)
