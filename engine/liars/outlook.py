"""What one seat can work out about the claim that it faces, from its view alone."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from engine.cards import Card, Cards
from engine.liars.claims import Claim
from engine.liars.odds import chance
from engine.liars.view import Memory, Turn, View


class Outlook(NamedTuple):
    chance: Fraction
    drawn: int
    """Cards drawn since this seat last held the hand, or else since the deal."""
    kept: Cards | None
    """Which of the cards that it passed on suit the claim best; None for a fresh hand's chance."""


def best_draw(
    claim: Claim, hand: Sequence[Card], drawn: int, gone: Sequence[Card] = (), *, jokers: int = 2
) -> tuple[Fraction, Cards]:
    """The best chance that drawing this many cards gives the claim, and what to keep for it."""
    choices = []
    for kept in combinations(hand, 5 - drawn):
        discarded = [card for card in hand if card not in kept]
        choices.append((chance(claim, kept, [*gone, *discarded], jokers=jokers), Cards(kept)))
    return max(choices)


def outlook(view: View) -> Outlook:
    """Several players' draws are taken as one draw of as many cards."""
    claim, jokers = view.turns[-1].claim, view.rules.jokers
    memory, turns = since_last_held(view)
    drawn = sum(turn.drew or 0 for turn in turns)
    if memory is None or drawn >= 5:
        return Outlook(chance(claim, jokers=jokers), drawn, None)
    odds, kept = best_draw(claim, memory.held, drawn, known_discards(view), jokers=jokers)
    return Outlook(odds, drawn, kept)


def since_last_held(view: View) -> tuple[Memory | None, tuple[Turn, ...]]:
    """What this seat saw when it last held the hand, if it has, and the turns since then."""
    if not view.memories:
        return None, view.turns
    memory = view.memories[-1]
    return memory, view.turns[memory.turn + 1 :]


def known_discards(view: View) -> list[Card]:
    """This seat's discards in this round, unless a reshuffle may have brought them back."""
    drawn = sum(turn.drew or 0 for turn in view.turns)
    if view.phase == "claim":
        drawn += view.drew or 0
    if view.stock != 47 + view.rules.jokers - drawn:
        return []
    return [card for memory in view.memories for card in memory.discarded]
