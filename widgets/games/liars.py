"""Liar's Poker on a screen."""

from functools import partial
from typing import cast

from engine import liars
from engine.cards import Cards
from engine.liars.view import Call, Turn
from engine.words import counted
from widgets.games.claim_builder import ClaimBuilder
from widgets.games.coach import advice
from widgets.games.review import Review
from widgets.games.table import TablePanel


class LiarsPanel(TablePanel):
    template = "games/liars.html"
    coaching = False
    review: Review | None = None
    """It stays open if someone else at the table starts the next game."""

    def _new_turn(self) -> None:
        super()._new_turn()
        self._builder: ClaimBuilder | None = None

    @property
    def view(self) -> liars.View:
        return cast(liars.View, self.deal.state.view(self.seat))

    @property
    def builder(self) -> ClaimBuilder:
        if self._builder is None:
            self._builder = ClaimBuilder(self.view, partial(self._claim, self.table.turn))
        return self._builder

    def _claim(self, turn: int, claim: liars.Claim) -> None:
        self.play(turn, f"claim {claim}")

    @property
    def discard(self) -> str:
        return f"discard {Cards(self.chosen)}".strip()

    @property
    def advice(self) -> str | None:
        return advice(self.view) if self.coaching and self.my_turn else None

    def toggle_coach(self) -> None:
        self.coaching = not self.coaching

    def toggle_review(self) -> None:
        people = {player: self.names[player] for player in self.people}
        self.review = None if self.review else Review(self.deal, people)

    def play(self, turn: int, move: str) -> None:
        super().play(turn, move)
        self.review = None

    def next_deal(self, turn: int) -> None:
        super().next_deal(turn)
        self.review = None

    def verdict(self, call: Call) -> str:
        truth = "a lie" if call.proof is None else "true"
        return (
            f"{self.name(call.caller)} called “Liar!” on {call.claim}. It was {truth}, "
            f"so {self.name(call.loser)} takes a point."
        )

    def feed(self) -> list[str]:
        """What has happened, newest first."""
        view = self.view
        lines = [self.verdict(call) for call in view.calls[-1:]]
        if not view.outcome:
            lines += [self._told(turn) for turn in view.turns]
        return lines[::-1]

    def _told(self, turn: Turn) -> str:
        if turn.drew is None:
            return f"{self.name(turn.seat)} opened with {turn.claim}."
        drew = f"drew {counted(turn.drew, 'card')}" if turn.drew else "kept all five"
        return f"{self.name(turn.seat)} {drew} and claimed {turn.claim}."
