"""Several deals among the same players, with a moving dealer."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.cards import Card
from engine.errors import require_whole
from engine.trinity.rules import MAX_PLAYERS, Rules
from engine.trinity.schedule import turn_order
from engine.trinity.state import State, start


@dataclass(frozen=True)
class Evening:
    """Players are numbered clockwise and keep their numbers; their seats change with each deal."""

    rules: Rules
    stacks: tuple[int, ...]
    dealer: int
    won: tuple[int, ...] = ()
    """A player's number for each deal that they have won. A tie is a win for each."""

    @classmethod
    def start(cls, players: int, rules: Rules | None = None) -> "Evening":
        require_whole("players", players, 2, MAX_PLAYERS)
        rules = rules or Rules()
        rules.require_playable(players)
        return cls(rules, (rules.stack,) * players, players - 1)

    @property
    def order(self) -> tuple[int, ...]:
        """The player in each seat of the next deal."""
        return turn_order(len(self.stacks), self.dealer + 1)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each player's chips or, under rules with no betting, their deals won."""
        if self.rules.has_betting:
            return self.stacks
        return tuple(map(self.won.count, range(len(self.stacks))))

    @property
    def buy_ins(self) -> tuple[int, ...]:
        """The players who have no chips, and start the next deal with a new stack."""
        return tuple(player for player, stack in enumerate(self.stacks) if not stack)

    def deal(self, *, seed: int | None = None, deck: str | Iterable[Card] | None = None) -> State:
        stacks = [self.stacks[player] or self.rules.stack for player in self.order]
        return start(len(stacks), self.rules, seed=seed, deck=deck, stacks=stacks)

    def after(self, deal: State) -> "Evening":
        """The evening once this deal has been paid out and the dealer has moved on."""
        if deal.outcome is None:
            raise ValueError("That deal is not over yet.")
        by_player = sorted(zip(self.order, deal.outcome.stacks, strict=True))
        won = (*self.won, *(self.order[seat] for seat in deal.outcome.winners))
        return Evening(self.rules, tuple(stack for _, stack in by_player), self.order[0], won)
