"""Trinity's moves in words."""

from collections.abc import Sequence

from engine.trinity import Rules
from engine.trinity.piles import recovery
from engine.trinity.view import Step
from engine.words import counted


def in_brief(step: Step) -> str:
    number = step.amount or (step.cards if step.kind in ("open", "add") else "")
    verb = {"open": "put down", "raise": "raise to"}.get(step.kind, step.kind)
    return f"{verb} {number}".strip()


def narrate(step: Step, names: Sequence[str], rules: Rules) -> str:
    def whose(seat: int) -> str:
        if names[seat] == "You":
            return "your"
        return "their own" if seat == step.seat else f"{names[seat]}’s"

    cards = counted(step.cards, "card")
    if step.kind == "open":
        did = (
            "locked all five cards" if step.cards == 5 and rules.allow_lock else f"put down {cards}"
        )
    elif step.kind == "remove" and step.target is not None:
        did = f"removed the top card of {whose(step.target)} bet pile"
    elif step.kind == "recover" and step.target is not None:
        source, receiver = recovery(rules, step.seat, step.target)
        pile = "the" if source == receiver else whose(receiver)
        did = f"moved {whose(source)} top discard onto {pile} bet pile"
    else:
        did = {
            "swap": "swapped a card",
            "add": f"added {cards}",
            "bet": f"bet {step.amount or ''}",
            "raise": f"raised to {step.amount}" if step.amount else "raised",
            "call": f"called {step.amount or ''}",
        }.get(step.kind, f"{step.kind}ed")
    return f"{names[step.seat]} {did.strip()}."
