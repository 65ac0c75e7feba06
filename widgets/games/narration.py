"""Trinity's moves in words."""

from collections.abc import Sequence

from engine.trinity import Rules, View
from engine.trinity.actions import tell
from engine.trinity.view import Step
from engine.words import capital, listed


def on_screen(text: str) -> str:
    """The rules say "bet pile". On a screen it is the pile, and only chips are bet."""
    return text.replace("bet pile", "pile")


def new_actions(rules: Rules, base: Rules) -> list[str]:
    """Each action that ``base`` lacks or has otherwise, with its rule."""
    new = [action for action in rules.actions if action not in base.actions]
    return [f"{capital(action.name)}: {on_screen(str(action))}" for action in new]


def in_the_past(kind: str, amount: int | None) -> str:
    """A move that is not a card action, such as "checked" or "raised to 6"."""
    if kind == "raise":
        return f"raised to {amount}" if amount else "raised"
    verb = "bet" if kind == "bet" else f"{kind}ed"
    return f"{verb} {amount}" if amount else verb


def in_brief(step: Step, rules: Rules) -> str:
    """A seat's last move, such as "add 2" or "call 4"."""
    action = rules.named.get(step.kind)
    number = step.cards if action and action.many else ""
    if action is None and step.amount:
        number = step.amount
    verb = {"open": "put down", "raise": "raise to"}.get(step.kind, step.kind)
    return f"{verb} {number}".strip()


def narrate(step: Step, names: Sequence[str], rules: Rules, mover: str = "") -> str:
    """``mover`` begins the sentence, if not the seat's own name."""

    def whose(seat: int | None) -> str:
        if seat is None or seat == step.seat:
            return "your" if names[step.seat] == "You" else "their own"
        return "your" if names[seat] == "You" else f"{names[seat]}’s"

    if step.kind == "open" and rules.locks(step.cards):
        did = "locked the whole hand"
    elif action := rules.named.get(step.kind):
        aimed_at = names[step.seat if step.target is None else step.target]
        them = "you" if aimed_at == "You" else aimed_at
        did = on_screen(tell(action, whose(step.seat), whose(step.target), them, step.cards))
    else:
        did = in_the_past(step.kind, step.amount)
    return f"{mover or names[step.seat]} {did}."


def privately(before: View, after: View) -> str:
    """What one seat learnt from a move: the cards it was shown, and any in sight that moved."""
    step, told = after.history[-1], []
    if len(after.seen) > len(before.seen):
        told.append(f"You saw {listed(f'the {card.name}' for card in after.seen[-1].cards)}.")
    if step.seat != after.seat or not step.cards:
        piles = [
            (view.hand, view.bet_pile, view.discard_pile, view.table) for view in (before, after)
        ]
        moved = {card for old, new in zip(*piles, strict=True) for card in set(old) ^ set(new)}
        if moved:
            names = listed(f"the {card.name}" for card in sorted(moved))
            told.append(f"{'They were' if len(moved) > 1 else 'It was'} {names}.")
    return " ".join(told)
