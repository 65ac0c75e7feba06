"""The definition of a hand's value. Every faster path is a table built from these functions.

A hand is worth the better of what its ranks make and what any one of its suits makes.
"""

from collections import Counter
from collections.abc import Collection, Iterable

from engine.cards import ACE, RANKS, SUITS, Card
from engine.hands.values import GROUPS, RUN_TOPS, Category, HandValue, run_to

NOTHING = HandValue(Category.HIGH_CARD, ())
_RUNS_FROM_THE_TOP = [(top, frozenset(run_to(top))) for top in reversed(RUN_TOPS)]
_UNSUITED_FROM_THE_TOP = sorted({*GROUPS, Category.STRAIGHT} - {Category.FLUSH}, reverse=True)


def plain_value(cards: Collection[Card]) -> HandValue:
    natural = [card for card in cards if not card.is_joker]
    jokers = len(cards) - len(natural)
    return max(
        value_of_ranks((card.rank for card in natural), jokers),
        *(value_of_suit({c.rank for c in natural if c.suit == suit}, jokers) for suit in SUITS),
    )


def value_of_ranks(ranks: Iterable[int], jokers: int) -> HandValue:
    """The best that these ranks make, suits aside."""
    held = Counter(ranks)
    if not held and jokers:  # with nothing to match, jokers are best as aces
        held, jokers = Counter({ACE: jokers}), 0
    most = max(held.values(), default=0) + jokers
    for category in _UNSUITED_FROM_THE_TOP:
        if category is Category.STRAIGHT:
            if len(held) + jokers >= 5 and (top := _highest_run(held, jokers)):
                return HandValue(category, (top,))
        elif GROUPS[category] > (most, 5):
            continue  # its largest group is out of reach
        elif (groups := _highest_groups(held, GROUPS[category], jokers)) is not None:
            kickers = sorted(held.keys() - set(groups), reverse=True)
            return HandValue(category, (*groups, *kickers[: 5 - sum(GROUPS[category])]))
    return NOTHING


def value_of_suit(ranks: Collection[int], jokers: int) -> HandValue:
    """The flush or straight flush that one suit's ranks make, if any."""
    if len(ranks) + jokers < 5:
        return NOTHING
    if top := _highest_run(ranks, jokers):
        return HandValue(Category.STRAIGHT_FLUSH, (top,))
    wild = [rank for rank in reversed(RANKS) if rank not in ranks][:jokers]
    return HandValue(Category.FLUSH, tuple(sorted([*ranks, *wild], reverse=True)[:5]))


def _highest_run(ranks: Collection[int], jokers: int) -> int | None:
    runs = (top for top, run in _RUNS_FROM_THE_TOP if len(run.difference(ranks)) <= jokers)
    return next(runs, None)


def _highest_groups(
    held: Counter[int], sizes: tuple[int, ...], jokers: int, used: tuple[int, ...] = ()
) -> tuple[int, ...] | None:
    """The highest different ranks that make groups of these sizes."""
    if not sizes:
        return used
    for rank in reversed(RANKS):
        short = max(0, sizes[0] - held.get(rank, 0))
        if short <= jokers and rank not in used:
            found = _highest_groups(held, sizes[1:], jokers - short, (*used, rank))
            if found is not None:
                return found
    return None
