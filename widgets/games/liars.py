"""Liar's Poker on a screen."""

from functools import partial
from typing import cast

from engine import liars
from engine.cards import Cards
from engine.languages import _
from sessions.store.log import Event
from sessions.tables.autopilot import SlowWork
from widgets.games import liars_feed
from widgets.games.claim_builder import ClaimBuilder
from widgets.games.coach import advice
from widgets.games.ladder import Ladder, Rung
from widgets.games.review import Review
from widgets.games.table import TablePanel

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
    def rests_on_the_call(self) -> bool:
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
        return None if self.rests_on_the_call else super().due_work()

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
        is_wanted = self.coaching and self.my_turn and not self.rests_on_the_call
        return advice(self.view) if is_wanted else None

    def toggle_coach(self) -> None:
        self.coaching = not self.coaching

    def toggle_review(self) -> None:
        people = {player: self.names[player] for player in self.people}
        self.review = None if self.review else Review(self.deal, people)

    def next_deal(self, _number: int) -> None:
        super().next_deal(_number)
        self.review, self._calls_seen = None, 0

    def feed(self) -> dict[int, str]:
        """What has happened, newest first, by the number of each move."""
        steps = list(enumerate(self.deal.steps()))[-_TOLD:]
        lines = {
            number: self._told(event, cast(liars.State, after))
            for number, (_before, event, after) in reversed(steps)
        }
        return {number: line for number, line in lines.items() if line}

    def _told(self, event: Event, after: liars.State) -> str:
        """One move, in a sentence or two. Accepting and drawing are told with the next claim."""
        player, by = event.body["player"], event.body["by"]
        kind = event.body["move"].split()[0]
        name = self._name_unless_you(player)
        is_by_a_stand_in = by != "person" and not self.table.ever_seated[player].bot
        sentences = []
        if by == "timeout" or (is_by_a_stand_in and kind in ("claim", "liar")):
            sentences.append(liars_feed.why_a_bot_moved(name, by))
        mover = _("A bot") if is_by_a_stand_in else name
        if kind == "claim":
            sentences.append(liars_feed.claim_made(mover, after.turns[-1]))
        elif kind == "liar":
            call = after.calls[-1]
            loser = self._name_unless_you(self.deal.players[call.loser])
            sentences.append(liars_feed.call_made(mover, loser, call))
        return " ".join(sentences)

    def _name_unless_you(self, player: str) -> str | None:
        return None if self.speaks_to(player) else self.name_of(player)
