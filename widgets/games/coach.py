"""Advice in Liar's Poker, in words. It is given a seat's view, so it knows no hidden card."""

from engine import evaluate, liars
from engine.liars.judging import Belief, belief
from engine.liars.outlook import outlook
from engine.words import counted
from widgets.core.formats import percent


def advice(view: liars.View) -> str:
    if view.phase == "respond":
        return odds_in_words(view)
    holding = f"You hold {evaluate(view.hand).headline}."
    if view.claim is None:
        return f"{holding} Any claim that these cards contain is safe from a call."
    raises = view.true_raises()
    if view.phase == "draw":
        truth = "true" if view.claim.holds(view.hand) else "a lie"
        ahead = f"You can already claim {raises[0]}." if raises else "A true raise takes a draw."
        return f"{holding} The claim was {truth}. {ahead}"
    if not raises:
        return f"{holding} Every raise would be a lie, so choose one that is easy to believe."
    return f"{holding} The lowest true raise is {raises[0]}."


def odds_in_words(view: liars.View) -> str:
    chance, drawn, kept = outlook(view)
    share = percent(float(chance))
    if kept is None:
        return why_believe(view, belief(view))
    if not drawn:
        return f"No card has changed since you held them, so it is {'true' if chance else 'a lie'}."
    swapped = f"Swapping {drawn} of the cards that you passed on"
    return (
        f"{swapped} makes that true {share} of the time, at best."
        if chance
        else f"{swapped} cannot make that true."
    )


def why_believe(view: liars.View, odds: Belief) -> str:
    if odds.certain:
        return odds_in_words(view)
    drawn = outlook(view).drawn
    start = "a deal from this stacked pack" if view.rules.featured else "a fresh deal"
    start = "the cards that you passed on" if view.memories else start
    swaps = f", with {counted(drawn, 'card')} swapped," if drawn else ""
    return f"From {start}{swaps} a hand is that good {how_often(odds.chance)}."


def how_often(chance: float) -> str:
    """No finer than a sample of a few hundred hands can tell."""
    if chance < 0.015:
        return "hardly ever"
    if chance > 0.95:
        return "nearly always"
    tenths = round(10 * chance)
    return f"about {tenths} times in 10" if tenths > 1 else f"about 1 time in {1 / chance:.0f}"
