"""Advice in Liar's Poker, in words. It is given a seat's view, so it knows no hidden card."""

from collections.abc import Iterator

from engine import evaluate, liars
from engine.hands.wording import headline, in_words
from engine.languages import _, ngettext, number
from engine.liars.judging import Belief, belief
from engine.liars.outlook import outlook
from widgets.core.formats import percent


def advice(view: liars.View) -> str:
    if view.phase == "respond":
        return why_believe(view, belief(view))
    holding = _("You hold %(hand)s.", hand=headline(evaluate(view.hand)))
    return " ".join([holding, *_what_to_claim(view)])


def _what_to_claim(view: liars.View) -> Iterator[str]:
    if view.claim is None:
        yield _("Any claim that these cards contain is safe from a call.")
        return
    raises = view.true_raises()
    if view.phase == "draw":
        yield _("The claim was true.") if view.claim.holds(view.hand) else _("The claim was a lie.")
        if raises:
            yield _("You can already claim %(claim)s.", claim=in_words(raises[0]))
        else:
            yield _("To claim more truly, you must swap.")
    elif raises:
        yield _("The lowest true claim above it is %(claim)s.", claim=in_words(raises[0]))
    else:
        yield _("Every higher claim would be a lie, so choose one that is easy to believe.")


def why_believe(view: liars.View, odds: Belief) -> str:
    """The coach and the review give the same figures."""
    chance, drawn, kept = outlook(view)
    if odds.certain and not drawn:
        if chance:
            return _("No card has changed since you held them, so it is true.")
        return _("No card has changed since you held them, so it is a lie.")
    if odds.certain:
        return _(
            "Swapping %(count)s of the cards that you passed on cannot make that true.", count=drawn
        )
    often = _how_likely(view, drawn, how_often(odds.chance))
    if kept is None or chance == 1:
        return often
    at_best = _(
        "That very claim is true %(share)s of the time, at best.", share=percent(float(chance))
    )
    return f"{often} {at_best}"


def _how_likely(view: liars.View, swaps: int, often: str) -> str:
    if view.memories:
        start = _("the cards that you passed on")
    else:
        start = _("a deal in this level") if view.rules.featured else _("a fresh deal")
    if not swaps:
        return _(
            "From %(start)s a hand is that good or better %(often)s.", start=start, often=often
        )
    return ngettext(
        "From %(start)s, after %(num)s swap, a hand is that good or better %(often)s.",
        "From %(start)s, after %(num)s swaps, a hand is that good or better %(often)s.",
        swaps,
        start=start,
        often=often,
    )


def how_often(chance: float) -> str:
    """No finer than a sample of a few hundred hands can tell."""
    if chance < 0.015:
        return _("hardly ever")
    if chance > 0.95:
        return _("nearly always")
    if (tenths := round(10 * chance)) > 1:
        return _("about %(count)s times in 10", count=tenths)
    return _("about 1 time in %(total)s", total=number(1 / chance))
