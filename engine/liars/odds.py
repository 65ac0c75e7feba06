"""The exact chance that a claim is true."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb

from engine.cards import JOKER_RANK, SUITS, Card, as_cards, full_deck, take
from engine.errors import IllegalMoveError
from engine.hands.values import RUNS, SUITED, defining_count, slots
from engine.liars.claims import Claim, fits_ranks

_OTHER = 0  # stands for every rank that cannot help the claim


def chance(
    claim: Claim | str,
    kept: str | Iterable[Card] = (),
    gone: str | Iterable[Card] = (),
    *,
    jokers: int = 2,
) -> Fraction:
    """The chance that a claim holds of ``kept`` drawn up to five, with ``gone`` out of the pack."""
    claim = claim if isinstance(claim, Claim) else Claim.parse(claim)
    held, out = as_cards(kept), as_cards(gone)
    try:
        _, unseen = take(full_deck(jokers), as_cards((*held, *out)))
    except IllegalMoveError:
        raise ValueError(f"Those cards hold more jokers than the pack's {jokers}.") from None
    draws = 5 - len(held)
    if not 0 <= draws <= len(unseen):
        raise ValueError("A hand is five cards: keep at most five, and leave enough to draw.")
    return Fraction(ways_to_hold(claim, held, unseen), comb(len(unseen), draws))


def ways_to_hold(claim: Claim, kept: Sequence[Card], unseen: Sequence[Card]) -> int:
    """How many draws from the unseen cards make the claim true."""
    if claim.category not in SUITED:
        return _ways(claim, *_relevant(claim, kept, unseen))
    ways = 0
    for suit in SUITS:  # five cards hold at most two jokers, so no hand counts for two suits
        if all(card.suit in (suit, None) for card in kept):
            suited = [card for card in unseen if card.suit in (suit, None)]
            ways += _ways(claim, *_relevant(claim, kept, suited))
    return ways


def _relevant(
    claim: Claim, kept: Sequence[Card], pool: Sequence[Card]
) -> tuple[tuple[int, ...], tuple[tuple[int, int], ...]]:
    """The kept ranks and the pool's size by rank, with the ranks that cannot help lumped."""
    ranks = [card.rank for card in (*kept, *pool)]
    if len(claim.ranks) >= defining_count(claim.category):
        named = slots(claim.category, claim.ranks) if claim.category in RUNS else claim.ranks
        ranks = [rank if rank in named or rank == JOKER_RANK else _OTHER for rank in ranks]
    return tuple(sorted(ranks[: len(kept)])), tuple(sorted(Counter(ranks[len(kept) :]).items()))


@lru_cache(maxsize=1 << 14)
def _ways(claim: Claim, kept: tuple[int, ...], pool: tuple[tuple[int, int], ...]) -> int:
    draws = _draws(pool, 5 - len(kept))
    return sum(ways for drawn, ways in draws if fits_ranks(claim, kept + drawn))


def _draws(pool: tuple[tuple[int, int], ...], size: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each set of ranks that can be drawn, and in how many ways."""
    if not size:
        yield (), 1
        return
    for place, (rank, cards) in enumerate(pool):
        for taken in range(1, min(cards, size) + 1):
            for rest, ways in _draws(pool[place + 1 :], size - taken):
                yield (rank,) * taken + rest, ways * comb(cards, taken)
