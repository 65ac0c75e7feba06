"""Each category of a 52-card pack counted with combinations, one choice at a time."""

from math import comb, prod
from typing import NamedTuple

from engine.hands.values import RUN_TOPS, Category
from engine.languages import N_


class Factor(NamedTuple):
    choice: str
    written: str
    ways: int


class Formula(NamedTuple):
    factors: tuple[Factor, ...]
    too_good: Factor | None = None
    """Hands that the product counts although they belong higher up."""

    @property
    def product(self) -> int:
        return prod(factor.ways for factor in self.factors)

    @property
    def total(self) -> int:
        return self.product - (self.too_good.ways if self.too_good else 0)


def _choose(choice: str, among: int, wanted: int) -> Factor:
    return Factor(choice, f"C({among}, {wanted})", comb(among, wanted))


def _any_suits(cards: int) -> Factor:
    return Factor(N_("A suit for each of those"), "4" + " ¹²³⁴⁵"[cards], 4**cards)


_RUN = Factor(N_("The top card, from the 5 to the ace"), str(len(RUN_TOPS)), len(RUN_TOPS))
_SUIT = _choose(N_("The suit"), 4, 1)
_RANKS = _choose(N_("Five different ranks"), 13, 5)
_THREE = (_choose(N_("The rank of the three"), 13, 1), _choose(N_("Their three suits"), 4, 3))
_BOTH = Factor(N_("Take away the straight flushes"), f"{_RUN.ways} × 4", _RUN.ways * _SUIT.ways)

FORMULAS = {
    Category.STRAIGHT_FLUSH: Formula((_RUN, _SUIT)),
    Category.FOUR_OF_A_KIND: Formula(
        (_choose(N_("The rank of the four"), 13, 1), _choose(N_("Any other card"), 48, 1))
    ),
    Category.FULL_HOUSE: Formula(
        (*_THREE, _choose(N_("The rank of the pair"), 12, 1), _choose(N_("Its two suits"), 4, 2))
    ),
    Category.FLUSH: Formula((_SUIT, _RANKS), _BOTH),
    Category.STRAIGHT: Formula((_RUN, Factor(N_("A suit for each card"), "4⁵", 4**5)), _BOTH),
    Category.THREE_OF_A_KIND: Formula(
        (*_THREE, _choose(N_("Two other ranks"), 12, 2), _any_suits(2))
    ),
    Category.TWO_PAIR: Formula(
        (
            _choose(N_("The two ranks that are paired"), 13, 2),
            _choose(N_("Two suits for the higher pair"), 4, 2),
            _choose(N_("Two suits for the lower pair"), 4, 2),
            _choose(N_("A card of any other rank"), 44, 1),
        )
    ),
    Category.PAIR: Formula(
        (
            _choose(N_("The rank of the pair"), 13, 1),
            _choose(N_("Its two suits"), 4, 2),
            _choose(N_("Three other ranks"), 12, 3),
            _any_suits(3),
        )
    ),
    Category.HIGH_CARD: Formula(
        (
            Factor(
                N_("Five ranks, not in a row"), f"C(13, 5) − {_RUN.ways}", _RANKS.ways - _RUN.ways
            ),
            Factor(N_("Their suits, not all alike"), "4⁵ − 4", 4**5 - _SUIT.ways),
        )
    ),
}
