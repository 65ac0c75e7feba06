"""The two bots that remember nothing."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import islice
from random import Random

from engine.cards import Card, Cards, full_deck
from engine.hands.best import best_five
from engine.hands.comparison import making
from engine.hands.values import Category, defining_count
from engine.liars.claims import Claim
from engine.liars.moves import Move
from engine.liars.odds import chance
from engine.liars.rules import Rules
from engine.liars.view import View

_BELIEVABLE = Fraction(1, 12)


def is_plain(claim: Claim) -> bool:
    """What people say at a table: the defining ranks, or a high card's or flush's top card."""
    return len(claim.ranks) == (defining_count(claim.category) or 1)


@cache
def _plain_claims(rules: Rules) -> list[Claim]:
    return [c for c in rules.claims if is_plain(c) and c.category >= Category.PAIR]


def plain_raises(view: View, most: int) -> list[Claim]:
    """The lowest plain claims that beat the last one. If there are none, the highest claim."""
    raises = (each for each in _plain_claims(view.rules) if not view.claim or each > view.claim)
    return list(islice(raises, most)) or [view.rules.claims[-1]]


def respond(view: View, believes: bool) -> Move:
    return Move("accept" if believes and Move("accept") in view.moves else "liar")


def keeping(view: View, kept: Sequence[Card]) -> Move:
    return Move("discard", cards=tuple(card for card in view.hand if card not in kept))


def _honest_raise(view: View) -> Claim | None:
    honest = view.true_raises()
    plain = [claim for claim in honest if is_plain(claim)]
    if plain:
        return plain[-1]
    return honest[0] if honest else None


def gentle(view: View, rng: Random) -> Move:
    """Says plainly what it holds, lies clumsily when it must, and calls on a whim."""
    if view.phase == "respond":
        chance_to_call = 0.15 + 0.08 * view.turns[-1].claim.category
        return respond(view, rng.random() > chance_to_call)
    if view.phase == "draw":
        return keeping(view, making(best_five(view.hand)))
    return Move("claim", _honest_raise(view) or rng.choice(plain_raises(view, 40)))


def by_the_odds(view: View, rng: Random) -> Move:
    """Calls what is unlikely, draws to its likeliest raise, and tells the likeliest lie."""
    if view.phase == "respond":
        return respond(view, _chance_of_the_kind(view) > _BELIEVABLE * rng.uniform(0.5, 2))
    if view.phase == "draw":
        return keeping(view, _best_keep(view))
    if honest := _honest_raise(view):
        return Move("claim", honest)
    kept = view.hand[: 5 - max(view.drew or 0, 1)]
    lies = plain_raises(view, 120)
    likeliest = max(lies, key=lambda lie: chance(lie, kept, jokers=view.rules.jokers))
    return Move("claim", likeliest)


def _chance_of_the_kind(view: View) -> Fraction:
    """The chance of the claimed category: in a fresh hand, or by drawing to the claim before."""
    jokers, kind = view.rules.jokers, Claim(view.turns[-1].claim.category)
    before = view.turns[-2].claim.proof(full_deck(jokers)) if view.turns[1:] else None
    return max(chance(kind, jokers=jokers), chance(kind, before or (), jokers=jokers))


def _best_keep(view: View) -> Cards:
    best = best_five(view.hand)
    if view.claim is None or best.value > (view.claim.category, view.claim.ranks):
        return making(best)
    raises = plain_raises(view, 200)
    kinds = [
        Claim(category)
        for category in {c.category for c in raises}
        if category > view.claim.category
    ]

    def best_chance(kept: Cards) -> Fraction:
        gone = [card for card in view.hand if card not in kept]
        return max(
            chance(c, kept, gone, jokers=view.rules.jokers)
            for c in (*sorted(kinds)[:2], *raises[:6])
        )

    return max((Cards(best.cards[:count]) for count in (4, 3, 2, 1)), key=best_chance)
