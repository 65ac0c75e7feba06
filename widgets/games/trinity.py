"""Trinity Poker on a screen."""

from typing import cast

from engine import best_five, evaluate, trinity
from engine.cards import Cards
from engine.trinity.piles import scoring_cards
from engine.trinity.showdown import Pot
from engine.words import counted, listed
from playtests import feedback
from sessions.store.log import Log
from sessions.versions import Version
from widgets.core.panel import Form
from widgets.games.narration import in_brief, narrate
from widgets.games.rules_sheet import RulesSheet
from widgets.games.table import TablePanel


class TrinityPanel(TablePanel):
    template = "games/trinity.html"
    aid: RulesSheet | None = None

    def toggle_aid(self) -> None:
        version = Version.of(self.view.rules)
        named = version._replace(name=self.table.version or version.name)
        self.aid = None if self.aid else RulesSheet(named)

    @property
    def _rated(self) -> tuple[Log, str, str, str]:
        """People who share a device give one rating for the table."""
        player = self.people[0] if len(self.people) == 1 else ""
        deal = self.table.deal_id(len(self.table.deals))
        return self.table.log, self.table.session, player, deal

    @property
    def rating(self) -> int | None:
        return feedback.deal_rating(*self._rated)

    def rate(self, rating: int) -> None:
        feedback.rate_deal(*self._rated, rating)

    @property
    def view(self) -> trinity.View:
        return cast(trinity.View, self.deal.state.view(self.seat))

    def with_chosen(self, kind: str) -> str:
        return f"{kind} {Cards(self.chosen)}"

    def why_not_chosen(self, kind: str) -> str | None:
        if not self.chosen:
            return "Tap a card in your hand first." if self.view.hand else "Your hand is empty."
        return self.why_not(self.with_chosen(kind))

    def worth(self, pile: Cards) -> str:
        return evaluate(scoring_cards(self.view.rules, pile)).headline

    def counting(self, pile: Cards) -> Cards:
        return best_five(scoring_cards(self.view.rules, pile)).cards

    def amounts(self) -> list[int]:
        """A few sizes to bet in one tap."""
        amounts = self.view.moves.amounts
        return sorted({amounts[0], amounts[len(amounts) // 3], amounts[-1]})

    def wager(self, amount: int) -> str:
        return str(trinity.Move(self.view.moves.kind, amount=amount))

    def play_amount(self, turn: int, form: Form) -> None:
        self.play(turn, self.wager(max(0, form.whole("amount", "The number of chips"))))

    def last_moves(self) -> dict[int, str]:
        return {step.seat: in_brief(step) for step in self.view.history}

    def paid(self, pot: Pot) -> str:
        winners = listed(map(self.name, pot.winners))
        if len(pot.seats) == 1 < len(self.view.chips.live):
            return f"{counted(pot.chips, 'chip')} back to {winners}"
        return f"{counted(pot.chips, 'chip')} {'shared by' if pot.winners[1:] else 'to'} {winners}"

    def feed(self) -> list[str]:
        """What has happened, newest first."""
        view = self.view
        names = [self.name(seat) for seat in range(len(view.seats))]
        lines = []
        if len(self.table.deals) > 1 and (end := (last := self.table.deals[-2]).end):
            winners = (
                self.names.get(last.players[seat], "someone") for seat in end.body["winners"]
            )
            lines.append(f"The last deal went to {listed(winners)}.")
        for player in self.deal.start.body["buy_ins"]:
            lines.append(f"{self.names[player]} bought in again for {view.rules.stack}.")
        return [*lines, *(narrate(step, names, view.rules) for step in view.history)][::-1]
