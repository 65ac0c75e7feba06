"""Advice in Liar's Poker, in words. It is given a seat's view, so it knows no hidden card."""

from engine import evaluate, liars
from engine.liars.judging import Belief, belief
from engine.liars.outlook import outlook
from engine.words import counted
from widgets.core.formats import percent


def advice(view: liars.View) -> str:
    if view.phase == "respond":
        return why_believe(view, belief(view))
    holding = f"You hold {evaluate(view.hand).headline}."
    if view.claim is None:
        return f"{holding} Any claim that these cards contain is safe from a call."
    raises = view.true_raises()
    if view.phase == "draw":
        truth = "true" if view.claim.holds(view.hand) else "a lie"
        ahead = (
            f"You can already claim {raises[0]}."
            if raises
            else "To claim more truly, you must swap."
        )
        return f"{holding} The claim was {truth}. {ahead}"
    if not raises:
        return (
            f"{holding} Every higher claim would be a lie, so choose one that is easy to believe."
        )
    return f"{holding} The lowest true claim above it is {raises[0]}."


def why_believe(view: liars.View, odds: Belief) -> str:
    """The coach and the review give the same figures."""
    chance, drawn, kept = outlook(view)
    if odds.certain and not drawn:
        return f"No card has changed since you held them, so it is {'true' if chance else 'a lie'}."
    if odds.certain:
        return f"Swapping {drawn} of the cards that you passed on cannot make that true."
    start = "a deal in this level" if view.rules.featured else "a fresh deal"
    start = "the cards that you passed on" if view.memories else start
    swaps = f", after {counted(drawn, 'swap')}," if drawn else ""
    often = f"From {start}{swaps} a hand is that good or better {how_often(odds.chance)}."
    if kept is None or chance == 1:
        return often
    return f"{often} That very claim is true {percent(float(chance))} of the time, at best."


def how_often(chance: float) -> str:
    """No finer than a sample of a few hundred hands can tell."""
    if chance < 0.015:
        return "hardly ever"
    if chance > 0.95:
        return "nearly always"
    tenths = round(10 * chance)
    return f"about {tenths} times in 10" if tenths > 1 else f"about 1 time in {1 / chance:.0f}"
