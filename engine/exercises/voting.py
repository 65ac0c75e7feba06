"""A claim for a whole class to believe or call."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine import liars
from engine.cards import Cards
from engine.exercises.exercise import Exercise, choice
from engine.hands.best import best_five
from engine.hands.comparison import making
from engine.hands.dealer import Dealer, insist
from engine.hands.values import Category
from engine.hands.wording import in_words
from engine.languages import _, current, ngettext, number
from engine.liars.bots.simple import keeping, plain_raises
from engine.liars.outlook import outlook


def vote(about: Mapping[str, Any], dealer: Dealer) -> Exercise:
    """About a fresh hand if the teacher gives the ``claim``; otherwise about a draw."""
    rules = liars.Rules(jokers=0, kickers=False, featured=[Category.PAIR])
    if "claim" in about:
        claim, hand = liars.Claim.parse(about["claim"]), dealer.any_cards(5)
        prompt = _(
            "I have just been dealt five cards, from a pack without jokers. I claim %(claim)s.",
            claim=in_words(claim),
        )
        return _on(prompt, [], claim, hand, float(liars.chance(claim, jokers=0)))
    state = liars.start(2, rules, seed=dealer.rng.getrandbits(64), opener=0)
    passed, opening = state.hand, state.view(0).true_raises()[-1]
    state = state.apply(liars.Move("claim", opening)).apply("accept")
    state = state.apply(keeping(state.view(1), making(best_five(passed))))
    view = state.view(1)
    honest = [each for each in view.true_raises() if each in plain_raises(view, 120)]
    insist(bool(honest) == about["true"])
    better = [each for each in plain_raises(view, 120) if each.ranks[0] == opening.ranks[0]]
    insist(honest or better)
    claim = honest[-1] if honest else dealer.rng.choice(better)
    state = state.apply(liars.Move("claim", claim))
    prompt = ngettext(
        "You passed me these, from a pack without jokers. I swap %(num)s card and claim %(claim)s.",
        "You passed me these, from a pack without jokers. "
        "I swap %(num)s cards and claim %(claim)s.",
        state.drew or 0,
        claim=in_words(claim),
    )
    return _on(prompt, [passed], claim, state.hand, float(outlook(state.view(0)).chance))


def _on(prompt: str, shown: list[Cards], claim: liars.Claim, hand: Cards, odds: float) -> Exercise:
    true, options = claim.holds(hand), (_("Believe"), _("Liar!"))
    this_time = _("This time it was true.") if true else _("This time it was a lie.")
    if 0 < odds < 0.2:
        often = _("The cards make that true about 1 time in %(times)s.", times=number(1 / odds))
    else:
        often = _("The cards make that true %(share)s of the time.", share=current().percent(odds))
    exercise = choice(prompt, shown, options, options[not true], f"{this_time} {often}", [])
    return replace(exercise, turned_over=hand)
