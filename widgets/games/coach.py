"""Advice in Liar's Poker, in words. It is given a seat's view, so it knows no hidden card."""

from engine import evaluate, liars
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
        since = f" Since then {counted(drawn, 'draw')} may have helped." if drawn else ""
        return f"That is true of {share} of freshly dealt hands.{since}"
    if not drawn:
        return f"No card has changed since you held them, so it is {'true' if chance else 'a lie'}."
    swapped = f"Swapping {drawn} of the cards that you passed on"
    return (
        f"{swapped} makes that true {share} of the time, at best."
        if chance
        else f"{swapped} cannot make that true."
    )
