"""A player's own claims and calls, once the game is over."""

from collections.abc import Mapping

from sessions.classes.decisions import Decision, decisions
from sessions.tables.deals import Deal
from widgets.core.panel import Panel
from widgets.games.coach import odds_in_words


class Review(Panel):
    template = "games/review.html"

    def __init__(self, deal: Deal, people: Mapping[str, str]) -> None:
        """``people`` are the names of those who use this device."""
        self.people, self.player = people, next(iter(people))
        self._decisions = list(decisions(deal))

    def choose(self, player: str) -> None:
        self.player = player

    @property
    def decisions(self) -> list[Decision]:
        return [each for each in self._decisions if each.player == self.player]

    def lesson(self, decision: Decision) -> str:
        view = decision.view
        if decision.kind != "claim":
            return odds_in_words(view)
        if decision.true:
            return ""
        honest = view.true_raises()
        return f"You could truly have claimed {honest[-1]}." if honest else "No raise was true."
