"""Ranks, suits and lists in words. Ranks run from 2 to 14, the ace."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.languages import N_, _, current


class RankWords(NamedTuple):
    """In English, which is also the notation. ``_`` gives each in the page's language."""

    bare: str
    plural: str
    any_one: str
    that_one: str


RANK_WORDS = {
    2: RankWords(N_("2"), N_("2s"), N_("a 2"), N_("the 2")),
    3: RankWords(N_("3"), N_("3s"), N_("a 3"), N_("the 3")),
    4: RankWords(N_("4"), N_("4s"), N_("a 4"), N_("the 4")),
    5: RankWords(N_("5"), N_("5s"), N_("a 5"), N_("the 5")),
    6: RankWords(N_("6"), N_("6s"), N_("a 6"), N_("the 6")),
    7: RankWords(N_("7"), N_("7s"), N_("a 7"), N_("the 7")),
    8: RankWords(N_("8"), N_("8s"), N_("an 8"), N_("the 8")),
    9: RankWords(N_("9"), N_("9s"), N_("a 9"), N_("the 9")),
    10: RankWords(N_("10"), N_("10s"), N_("a 10"), N_("the 10")),
    11: RankWords(N_("jack"), N_("jacks"), N_("a jack"), N_("the jack")),
    12: RankWords(N_("queen"), N_("queens"), N_("a queen"), N_("the queen")),
    13: RankWords(N_("king"), N_("kings"), N_("a king"), N_("the king")),
    14: RankWords(N_("ace"), N_("aces"), N_("an ace"), N_("the ace")),
}
SUIT_NAMES = (N_("clubs"), N_("diamonds"), N_("hearts"), N_("spades"))


def rank_index(rank: int) -> str:
    """What a card's corner shows: "10", "Q"."""
    return RANK_WORDS[rank].bare[0].upper() if 10 < rank < 15 else str(rank)


def card_name(rank: int, suit: int | None, *, definite: bool = False) -> str:
    """In the page's language: "9 of hearts", or "the 9 of hearts". A joker has no suit."""
    if suit is None:
        return _("the joker") if definite else _("joker")
    word = RANK_WORDS[rank].that_one if definite else RANK_WORDS[rank].bare
    return _("%(rank)s of %(suit)s", rank=_(word), suit=_(SUIT_NAMES[suit]))


def listed(items: Iterable[str], joiner: str = "and") -> str:
    return current().listed(list(items) or [""], joiner)


def counted(number: int, noun: str) -> str:
    """Only for pages that are always in English. Others use ``ngettext``."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
