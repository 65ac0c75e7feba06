"""Claims: their order, their truth and their proof.

Claims form a tree: each names one rank more than its parent. Walking it depth first, low ranks
first, lists them from lowest to highest.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from engine.cards import JOKER_RANK, RANKS, SUITS, Card, Cards, as_cards
from engine.errors import UnreadableError
from engine.hands.best import fill
from engine.hands.values import (
    GROUPS,
    RUN_TOPS,
    RUNS,
    SUITED,
    Category,
    defining_count,
    describe,
    run_to,
    slots,
)
from engine.liars.reading import read_claim
from engine.words import RANK_WORDS

_STRAIGHTS = {frozenset(run_to(top)) for top in RUN_TOPS}


@dataclass(frozen=True, order=True, slots=True)
class Claim:
    category: Category
    ranks: tuple[int, ...] = ()
    """The defining ranks as far as they are named, then side cards from the top."""

    def __post_init__(self) -> None:
        if fault := _fault(self.category, self.ranks):
            raise UnreadableError(fault)

    @classmethod
    def parse(cls, text: str) -> "Claim":
        return cls(*read_claim(text))

    @property
    def names_kickers(self) -> bool:
        """The first card of a high card or a flush gives it its name, so it is no kicker."""
        return len(self.ranks) > (defining_count(self.category) or 1)

    def holds(self, cards: str | Iterable[Card]) -> bool:
        """Whether different cards can fill every slot of the claim."""
        hand = as_cards(cards)
        if self.category in SUITED:
            return self.proof(hand) is not None
        return fits_ranks(self, [card.rank for card in hand])

    def proof(self, cards: str | Iterable[Card]) -> Cards | None:
        """Just the cards that fill the slots, with as few jokers as can be; None if it is false."""
        hand = as_cards(cards)
        proofs = (proof for proof in self._fillings(hand) if proof is not None)
        return min(proofs, key=lambda proof: sum(card.is_joker for card in proof), default=None)

    def _fillings(self, hand: Cards) -> Iterator[Cards | None]:
        suits: Iterable[int | None] = SUITS if self.category in SUITED else [None]
        for suit in suits:
            usable = [card for card in hand if suit is None or card.suit in (suit, None)]
            if suit is not None and len(usable) < 5:
                continue
            for wanted in _ways_to_fill(self):
                named = fill(wanted, usable)
                if named is not None and self.category is Category.FLUSH:
                    others = sorted(set(usable) - set(named), key=lambda c: (c.is_joker, -c.rank))
                    named = Cards((*named, *others)[:5])
                yield named

    def __str__(self) -> str:
        return describe(self.category, self.ranks)

    def __repr__(self) -> str:
        return f"Claim.parse('{self}')"


def _fault(category: Category, ranks: tuple[int, ...]) -> str | None:
    """Why these ranks make no claim of this category, if they do not."""
    defining = defining_count(category)
    room = 0 if category in RUNS else 5 - sum(GROUPS[category])
    sides = ranks[defining:]
    if any(rank not in RANKS for rank in ranks):
        return "Ranks run from 2 to 14, the ace."
    if len(sides) > room:
        allowed = ("no side cards", "one side card")[room] if room < 2 else f"{room} side cards"
        return f"A hand has five cards, so {describe(category)} has room for {allowed}."
    if len(set(ranks)) < len(ranks):
        twice = next(rank for rank in ranks if ranks.count(rank) > 1)
        name = RANK_WORDS[twice].bare
        return f"The {name} is named twice. Each part of a claim needs its own rank."
    if category in RUNS and ranks and ranks[0] not in RUN_TOPS:
        return f"The lowest straight is A-2-3-4-5, so none ends at {RANK_WORDS[ranks[0]].any_one}."
    if frozenset(sides) in _STRAIGHTS:
        return f"Those five ranks are a straight, so they are not {describe(category)}."
    pairs = ranks[:2] if category is Category.TWO_PAIR else ()
    if any(list(part) != sorted(part, reverse=True) for part in (sides, pairs)):
        return "Name ranks from the highest down."
    return None


@lru_cache(maxsize=2048)
def refinements(claim: Claim) -> tuple[Claim, ...]:
    """The claims that name one more rank, lowest first."""
    options = ((*claim.ranks, rank) for rank in RANKS)
    return tuple(
        Claim(claim.category, each) for each in options if not _fault(claim.category, each)
    )


def _from(claim: Claim) -> Iterator[Claim]:
    yield claim
    for refined in refinements(claim):
        yield from _from(refined)


def categories(jokers: int) -> list[Category]:
    """The categories that a deck with this many jokers can make."""
    return [each for each in Category if jokers or each is not Category.FIVE_OF_A_KIND]


@cache
def all_claims(
    jokers: int = 2, top: Category = Category.FIVE_OF_A_KIND, kickers: bool = True
) -> tuple[Claim, ...]:
    """Every claim that such a deck can make true, up to a category, lowest first."""
    return tuple(
        claim
        for category in categories(jokers)
        if category <= top
        for claim in _claims_of(category)
        if kickers or not claim.names_kickers
    )


@cache
def _claims_of(category: Category) -> tuple[Claim, ...]:
    return tuple(_from(Claim(category)))


@cache
def highest_from(claim: Claim, kickers: bool = True) -> Claim:
    """The highest claim that starts like this one."""
    while (refined := refinements(claim)) and (kickers or not refined[-1].names_kickers):
        claim = refined[-1]
    return claim


def true_claims(
    cards: Sequence[Card], above: Claim | None = None, kickers: bool = True
) -> list[Claim]:
    """Every claim that holds of these cards, lowest first."""
    found, waiting = [], [Claim(each) for each in Category if not above or each >= above.category]
    ranks = [card.rank for card in cards]
    while waiting:
        claim = waiting.pop()
        if fits_ranks(claim, ranks) and (claim.category not in SUITED or claim.holds(cards)):
            found.append(claim)
            waiting += (each for each in refinements(claim) if kickers or not each.names_kickers)
    return sorted(claim for claim in found if above is None or claim > above)


@lru_cache(maxsize=4096)
def _ways_to_fill(claim: Claim) -> tuple[tuple[int, ...], ...]:
    """The ranks called for by each way of choosing the unnamed defining ranks, highest first."""
    category, ranks = claim.category, claim.ranks
    choices = [ranks]
    for _ in range(defining_count(category) - len(ranks)):
        pool = RUN_TOPS if category in RUNS else RANKS
        choices = [(*some, rank) for some in choices for rank in reversed(pool) if rank not in some]
    return tuple(slots(category, choice) for choice in choices)


def fits_ranks(claim: Claim, ranks: Sequence[int]) -> bool:
    """Whether cards of these ranks fill the claim's slots, suits aside."""
    jokers, held = ranks.count(JOKER_RANK), _tally(ranks)
    return any((wanted & ~held).bit_count() <= jokers for wanted in _tallies(claim))


@lru_cache(maxsize=4096)
def _tallies(claim: Claim) -> frozenset[int]:
    return frozenset(map(_tally, _ways_to_fill(claim)))


def _tally(ranks: Iterable[int]) -> int:
    """One bit for a rank's first card, one for its second, and so on."""
    bits = 0
    for rank in ranks:
        bit = 1 << rank
        while bits & bit:
            bit <<= 16
        bits |= bit
    return bits
