"""The claim builder: a category, then a rank, then side cards if they are wanted."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from engine import Category
from engine.cards import Cards, full_deck, shuffled
from engine.hands.values import RUNS, defining_count
from engine.hands.wording import in_words, kind
from engine.languages import _
from engine.liars import Claim, View
from engine.liars.claims import highest_from, refinements
from engine.words import rank_index
from widgets.core.panel import Panel
from widgets.games.ladder import RUNGS


class Option(NamedTuple):
    label: str
    claim: Claim
    why_not: str | None


class ClaimBuilder(Panel):
    template = "games/claim_builder.html"

    def __init__(self, view: View, make: Callable[[Claim], None]) -> None:
        self.view, self._make = view, make
        self.draft: Claim | None = None
        self.detailed = False

    def why_not(self, claim: Claim) -> str | None:
        current = self.view.claim
        if current and claim <= current:
            return _("That is not higher than %(claim)s.", claim=in_words(current))
        return None

    def options(self) -> list[Option]:
        """The next choices. One is on offer if any claim that starts with it is a legal raise."""
        rules = self.view.rules
        if self.draft is None:
            claims = [(kind(each), Claim(each)) for each in rules.categories]
        else:
            claims = [(rank_index(each.ranks[-1]), each) for each in self._refinements(self.draft)]
        return [
            Option(label, claim, self.why_not(highest_from(claim, rules.kickers)))
            for label, claim in claims
        ]

    def _refinements(self, claim: Claim) -> list[Claim]:
        return list(filter(self.view.rules.allows, refinements(claim)))

    def example(self, claim: Claim) -> Cards:
        proof = claim.proof(shuffled(full_deck(jokers=2), Random(0))) if claim.ranks else None
        return proof or RUNGS[claim.category].making

    @property
    def question(self) -> str:
        if self.draft is None:
            return ""
        category, named = self.draft.category, len(self.draft.ranks)
        if named >= defining_count(category):
            return _("With which kicker?") if named else _("With which card in it?")
        if category in RUNS:
            return _("Up to which card?")
        if category is Category.FULL_HOUSE:
            return _("And a pair of?") if named else _("Three of which rank?")
        if category is Category.TWO_PAIR:
            return _("And the lower pair?") if named else _("The higher pair?")
        return _("Of which rank?")

    @property
    def names_a_kicker(self) -> bool:
        """Whether the next choice does."""
        return any(option.claim.names_kickers for option in self.options())

    @property
    def can_add_detail(self) -> bool:
        further = (each for option in self.options() for each in self._refinements(option.claim))
        return any(claim.names_kickers for claim in further)

    def pick(self, claim: Claim) -> None:
        """A whole claim is made at once, unless more detail is wanted or needed to raise."""
        whole = len(claim.ranks) >= (defining_count(claim.category) or 1)
        if whole and not self.detailed and not self.why_not(claim):
            self._make(claim)
        else:
            self.draft = claim

    def make(self, claim: Claim) -> None:
        self._make(claim)

    def toggle_detail(self) -> None:
        self.detailed = not self.detailed

    def step_back(self) -> None:
        draft = self.draft
        self.draft = Claim(draft.category, draft.ranks[:-1]) if draft and draft.ranks else None
