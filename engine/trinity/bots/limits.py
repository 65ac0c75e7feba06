"""Bots with one option taken away, to measure what that option is worth."""

from dataclasses import dataclass, replace
from random import Random

from engine.game import Bot
from engine.trinity.bots.search import Searcher
from engine.trinity.bots.worlds import best_first, use_of
from engine.trinity.moves import Move, Moves
from engine.trinity.view import View

USES = ("swap", "add", "recover own", "recover other", "remove own", "remove other", "lock")


@dataclass(frozen=True)
class _Barred:
    bot: Bot
    use: str

    def __call__(self, view: View, rng: Random) -> Move:
        if view.phase == "cards":
            listed = tuple(m for m in view.moves.listed if use_of(m, view.seat) != self.use)
            allowed = Moves(listed, "add", () if self.use == "add" else view.moves.hand)
            view = replace(view, moves=allowed or view.moves)  # there may be no passing
        move = self.bot(view, rng)
        move = move if isinstance(move, Move) else Move.parse(move)
        return (
            move._replace(cards=move.cards[:4])
            if use_of(move, view.seat) == self.use == "lock"
            else move
        )


def without(bot: Bot, use: str) -> Bot:
    """The same bot, barred from one use of an action unless nothing else is legal."""
    if use not in USES:
        raise ValueError(f"A bot can be barred from one of: {', '.join(USES)}; not {use!r}.")
    return _Barred(replace(bot, barred=use) if isinstance(bot, Searcher) else bot, use)


@dataclass(frozen=True)
class MustLock:
    """Bets as the bot does, but always lays down all five cards."""

    bot: Bot

    def __call__(self, view: View, rng: Random) -> object:
        return (
            Move("open", best_first(view.hand)) if view.phase == "opening" else self.bot(view, rng)
        )
