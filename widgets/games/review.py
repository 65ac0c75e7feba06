"""A player's own claims and calls, once the game is over."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.hands.wording import in_words
from engine.languages import N_, _
from engine.liars.judging import LONG_SHOT, Belief, belief, judge_answer, judge_claim
from sessions.classes.decisions import Decision, decisions
from sessions.tables.deals import Deal
from widgets.core.panel import Panel
from widgets.games.coach import how_often, why_believe

VERDICTS = {
    "sensible": N_("Sensible"),
    "close": N_("Could go either way"),
    "forced": N_("No good choice"),
    "unwise": N_("Unwise"),
}


class Judged(NamedTuple):
    decision: Decision
    verdict: str
    why: str

    @property
    def luck(self) -> str:
        """A remark for an unwise answer that worked, or a sensible one that did not."""
        if self.decision.kind == "claim":
            return ""
        worked = (self.decision.kind == "accept") == self.decision.true
        if worked and self.verdict == "unwise":
            return _("You were lucky.")
        if not worked and self.verdict == "sensible":
            return _("A good decision can still turn out badly.")
        return ""


def judged(decision: Decision) -> Judged:
    view = decision.view
    if decision.kind == "claim" and decision.true:
        return Judged(decision, "sensible", _("The truth is safe from a call."))
    odds = belief(decision.faced)
    if decision.kind == "claim":
        return Judged(decision, judge_claim(decision.claim, view, odds), _bluff(decision, odds))
    if len(view.moves) == 1:
        return Judged(decision, "sensible", _("Nothing is higher, so you had to call."))
    return Judged(decision, judge_answer(decision.kind == "liar", odds), why_believe(view, odds))


def _bluff(decision: Decision, odds: Belief) -> str:
    honest = decision.view.true_raises()
    if honest:
        choice = _("You could truly have claimed %(claim)s.", claim=in_words(honest[-1]))
    else:
        choice = _("Nothing higher was true.")
    if odds.certain:
        how_it_looked = _(
            "The other player had seen enough of the cards to know that it was a lie."
        )
    elif honest and honest[-1] > decision.claim:
        how_it_looked = _("There was no need to lie: the truth was higher.")
    elif odds.chance >= LONG_SHOT:
        how_it_looked = _(
            "Believable: a hand would be that good %(often)s.", often=how_often(odds.chance)
        )
    else:
        how_it_looked = _(
            "Hard to believe: a hand would be that good %(often)s.", often=how_often(odds.chance)
        )
    return f"{how_it_looked} {choice}"


class Review(Panel):
    template = "games/review.html"
    verdicts = VERDICTS

    def __init__(self, deal: Deal, people: Mapping[str, str]) -> None:
        """``people`` are the names of those who use this device."""
        self.people, self._deal = people, deal
        self.choose(next(iter(people)))

    def choose(self, player: str) -> None:
        self.player = player
        self.judged = [judged(each) for each in decisions(self._deal) if each.player == player]
