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
    showing = chips.live if len(chips.live) > 1 else ()
    cards = {seat: scoring_cards(rules, piles.bets[seat], piles.table) for seat in showing}
    values = {seat: evaluate(each) for seat, each in cards.items()}

    def best(seats: tuple[int, ...]) -> tuple[int, ...]:
        return best_of(rules, {seat: cards[seat] for seat in seats}) if seats[1:] else seats

    stacks, pots, shared_out = list(chips.stacks), [], -chips.fees
    for level in sorted({chips.staked[seat] for seat in chips.live}):
        size = sum([min(stake, level) for stake in chips.staked]) - shared_out
        shared_out += size
        seats = tuple([seat for seat in chips.live if chips.staked[seat] >= level])
        pots.append(Pot(size, seats, best(seats)))
        share, odd = divmod(size, len(pots[-1].winners))
        for place, seat in enumerate(pots[-1].winners):
            stacks[seat] += share + (place < odd)
    everyone = range(len(stacks))
    return Outcome(
        pots[0].winners,
        tuple(stacks),
        tuple(pots),
        tuple([Cards(piles.bets[seat]) if seat in values else None for seat in everyone]),
        tuple([values.get(seat) for seat in everyone]),
    )
