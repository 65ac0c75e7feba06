"""The options of Liar's Poker."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from engine.cards import Cards, as_cards, full_deck
from engine.errors import require_whole
from engine.hands.values import Category
from engine.languages import N_
from engine.liars.claims import Claim, all_claims, categories
from engine.options import Choice, Option, RuleSet, Switch, Whole, option
from engine.words import listed

MAX_PLAYERS = 8
MOST_DISCARDS = 4
_TOP = Choice(N_("Highest hand"), words={each: str(each) for each in Category}, always_stored=False)
MOST_STACKED = 30
Stacked = Category | Cards
"""A round's first hand: any of one category, or just these five cards."""


@dataclass(frozen=True)
class Featured(Option):
    def checked(self, name: str, value: Any) -> tuple[Stacked, ...]:
        if not isinstance(value, list | tuple) or len(value) > MOST_STACKED:
            raise ValueError(f"{name} must be a list of up to {MOST_STACKED} categories or hands.")
        return tuple(_stacked(name, each) for each in value)

    def stored(self, value: Sequence[Stacked]) -> list[int | str]:
        return [int(each) if isinstance(each, Category) else str(each) for each in value]

    def in_words(self, value: Sequence[Stacked]) -> str:
        return listed(map(str, value)) or "none"


def _stacked(name: str, value: Any) -> Stacked:
    if not isinstance(value, str | Cards):
        return cast(Category, _TOP.checked(f"Each of {name}", value))
    categories_by_name = {str(each): each for each in Category}
    if (words := str(value).lower()) in categories_by_name:
        return categories_by_name[words]
    if len(hand := as_cards(value)) != 5:
        raise ValueError(f"A stacked hand has five cards, but “{value}” has {len(hand)}.")
    return hand


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(RuleSet):
    points: int = option(5, Whole(N_("Points that end the game"), low=1, tries=(1, 2, 3, 5, 7)))
    jokers: int = option(2, Whole(N_("Jokers"), low=0, high=2, tries=(0, 1, 2)))
    top: Category = option(Category.FIVE_OF_A_KIND, _TOP)
    kickers: bool = option(True, Switch(N_("Claims may name kickers"), always_stored=False))
    featured: Sequence[Stacked] = option((), Featured("Stacked hands", always_stored=False))
    """The first rounds deal one of these each, in order. Half the later ones deal a category."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for hand in (each for each in self.featured if isinstance(each, Cards)):
            if not set(hand) <= set(full_deck(self.jokers)):
                raise ValueError(f"These rules have too few jokers to deal {hand}.")
        for category in self.featured_categories:
            if category not in self.categories:
                raise ValueError(f"These rules have no {category}, so it cannot be featured.")

    @property
    def featured_categories(self) -> list[Category]:
        return [each for each in self.featured if isinstance(each, Category)]

    @property
    def categories(self) -> list[Category]:
        """Those that may be claimed, lowest first."""
        return [each for each in categories(self.jokers) if each <= self.top]

    @property
    def claims(self) -> tuple[Claim, ...]:
        """Every claim that may be made, lowest first."""
        return all_claims(self.jokers, self.top, self.kickers)

    def allows(self, claim: Claim) -> bool:
        return claim <= self.claims[-1] and (self.kickers or not claim.names_kickers)

    @property
    def most_players(self) -> int:
        return MAX_PLAYERS

    def require_playable(self, players: int) -> None:
        require_whole("The number of players", players, 2, MAX_PLAYERS)


STANDARD_RULES = Rules()
