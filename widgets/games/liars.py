"""Liar's Poker on a screen."""

from functools import partial
from typing import cast

from engine import liars
from engine.cards import Cards
from engine.words import counted
from sessions.store.log import Event
from sessions.tables.autopilot import SlowWork
from widgets.games.claim_builder import ClaimBuilder
from widgets.games.coach import advice
from widgets.games.ladder import Ladder, Rung
from widgets.games.review import Review
from widgets.games.table import TablePanel, in_a_sentence

_TOLD = 18
"""Moves, which come to about six lines of the feed."""


class LiarsPanel(TablePanel):
    template = "games/liars.html"
    coaching = False
    review: Review | None = None
    _calls_seen = 0

    def _new_turn(self) -> None:
        super()._new_turn()
        self._builder: ClaimBuilder | None = None

    @property
    def view(self) -> liars.View:
        return cast(liars.View, self.deal.state.view(self.seat))

    @property
    def dwelling(self) -> bool:
        """Someone who keeps nobody waiting looks at a call for as long as they like."""
        alone = self.table.people == self.people == [self.holder]
        return alone and not (self.table.turn_seconds or self.stood_in) and self.shows_call

    @property
    def shows_call(self) -> bool:
        state = cast(liars.State, self.deal.state)
        return bool(state.outcome) or (len(state.calls) > self._calls_seen and not state.turns)

    def next_round(self, calls: int) -> None:
        self._calls_seen = calls

    def due_work(self) -> SlowWork | None:
        return None if self.dwelling else super().due_work()

    @property
    def rungs(self) -> list[Rung]:
        return self._ladder().rungs[::-1]

    def _ladder(self) -> Ladder:
        rules = cast(liars.Rules, self.table.rules)
        return Ladder(rules.jokers, rules.top)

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
        return advice(self.view) if self.coaching and self.my_turn and not self.dwelling else None

    def toggle_coach(self) -> None:
        self.coaching = not self.coaching

    def toggle_review(self) -> None:
        people = {player: self.names[player] for player in self.people}
        self.review = None if self.review else Review(self.deal, people)

    def next_deal(self, _number: int) -> None:
        super().next_deal(_number)
        self.review, self._calls_seen = None, 0

    def feed(self) -> list[str]:
        """What has happened, newest first."""
        steps = list(self.deal.steps())[-_TOLD:]
        lines = [self._told(event, cast(liars.State, after)) for _, event, after in steps]
        return [line for line in reversed(lines) if line]

    def _told(self, event: Event, after: liars.State) -> str | None:
        who, kind = self.mover(event), event.body["move"].split()[0]
        if kind == "liar":
            call = after.calls[-1]
            truth, loser = "a lie" if call.proof is None else "true", self.name(call.loser)
            return (
                f"{who} called “Liar!” on {call.claim}. It was {truth}, "
                f"so the penalty point goes to {in_a_sentence(loser)}."
            )
        if kind != "claim":
            return f"{who} took the turn." if event.body["by"] == "timeout" else None
        _, claim, drew = after.turns[-1]
        if drew is None:
            return f"{who} opened with {claim}."
        swapped = f"swapped {counted(drew, 'card')}" if drew else "kept all five"
        return f"{who} {swapped} and claimed {claim}."
