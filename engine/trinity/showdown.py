"""The end of a deal: side pots, and who takes them."""

from typing import NamedTuple

from engine.cards import Cards
from engine.hands.lookup import evaluate
from engine.hands.values import HandValue
from engine.trinity.betting import Chips
from engine.trinity.piles import Piles
from engine.trinity.rules import Rules
from engine.trinity.scoring import best_of, scoring_cards


class Pot(NamedTuple):
    chips: int
    seats: tuple[int, ...]
    """Those who can win it."""
    winners: tuple[int, ...]


class Outcome(NamedTuple):
    winners: tuple[int, ...]
    """The seats with the best hand, or the one left in. Side pots may go to others."""
    stacks: tuple[int, ...]
    pots: tuple[Pot, ...]
    shown: tuple[Cards | None, ...]
    """Each seat's bet pile, or None if it was not shown."""
    values: tuple[HandValue | None, ...]


def settle(piles: Piles, chips: Chips, rules: Rules) -> Outcome:
    stacks, everyone = list(chips.stacks), range(len(chips.stacks))
    if len(chips.live) == 1:
        stacks[chips.live[0]] += chips.pot
        pot, nothing = Pot(chips.pot, chips.live, chips.live), (None,) * len(stacks)
        return Outcome(chips.live, tuple(stacks), (pot,), nothing, nothing)
    cards = {seat: scoring_cards(rules, piles.bets[seat], piles.table) for seat in chips.live}
    pots = []
    shared_out = -chips.fees  # which puts the fees into the first pot
    for level in sorted({chips.staked[seat] for seat in chips.live}):
        size = sum([min(stake, level) for stake in chips.staked]) - shared_out
        shared_out += size
        contending = {seat: cards[seat] for seat in chips.live if chips.staked[seat] >= level}
        pots.append(Pot(size, tuple(contending), best_of(rules, contending)))
        share, odd_chips = divmod(size, len(pots[-1].winners))
        for place, seat in enumerate(pots[-1].winners):
            stacks[seat] += share + 1 if place < odd_chips else share
    return Outcome(
        winners=pots[0].winners,
        stacks=tuple(stacks),
        pots=tuple(pots),
        shown=tuple([Cards(piles.bets[seat]) if seat in cards else None for seat in everyone]),
        values=tuple([evaluate(cards[seat]) if seat in cards else None for seat in everyone]),
    )
