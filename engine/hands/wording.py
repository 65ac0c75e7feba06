"""Cards, hands and claims as a person reads them, in the page's language.

Their notation, which ``str`` gives and the log stores, is the same in every language.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from engine.cards import ACE
from engine.hands.values import RUNS, Category, HandValue, defining_count
from engine.languages import N_, _, current
from engine.words import RANK_WORDS, listed


class Names(NamedTuple):
    kind: str
    """As the ladder lists it."""
    meaning: str
    in_a_sentence: Sequence[str]
    """With none of its defining ranks, with one, and with two."""


_NAMES = {
    Category.HIGH_CARD: Names(
        N_("high card"),
        N_("none of the other hands; its highest card names it"),
        [N_("high card")],
    ),
    Category.PAIR: Names(
        N_("pair"),
        N_("two cards of one rank"),
        [N_("a pair"), N_("a pair of %(first)s")],
    ),
    Category.TWO_PAIR: Names(
        N_("two pair"),
        N_("two cards of one rank and two of another"),
        [
            N_("two pair"),
            N_("two pair, including %(first)s"),
            N_("two pair, %(first)s and %(second)s"),
        ],
    ),
    Category.THREE_OF_A_KIND: Names(
        N_("three of a kind"),
        N_("three cards of one rank"),
        [N_("three of a kind"), N_("three %(first)s")],
    ),
    Category.STRAIGHT: Names(
        N_("straight"),
        N_("five ranks in a row, in any suits"),
        [N_("a straight"), N_("a straight to %(first)s")],
    ),
    Category.FLUSH: Names(
        N_("flush"),
        N_("five cards of one suit"),
        [N_("a flush")],
    ),
    Category.FULL_HOUSE: Names(
        N_("full house"),
        N_("three cards of one rank and two of another"),
        [
            N_("a full house"),
            N_("a full house, %(first)s full"),
            N_("a full house, %(first)s full of %(second)s"),
        ],
    ),
    Category.FOUR_OF_A_KIND: Names(
        N_("four of a kind"),
        N_("four cards of one rank"),
        [N_("four of a kind"), N_("four %(first)s")],
    ),
    Category.STRAIGHT_FLUSH: Names(
        N_("straight flush"),
        N_("five ranks in a row, all of one suit"),
        [N_("a straight flush"), N_("a straight flush to %(first)s")],
    ),
    Category.FIVE_OF_A_KIND: Names(
        N_("five of a kind"),
        N_("five cards of one rank, which takes a joker"),
        [N_("five of a kind"), N_("five %(first)s")],
    ),
}
OTHER_NAMES = "other names"
"""Under this context, a catalogue gives what some countries call a category instead."""
IN_A_SENTENCE = "in a sentence"
"""Under this one, it gives an article to a name that needs none in English, as in "un trío"."""


class Ranked(Protocol):
    """A claim, or a hand's value."""

    @property
    def category(self) -> Category: ...
    @property
    def ranks(self) -> tuple[int, ...]: ...


def kind(category: Category) -> str:
    """Its bare name: "full house"."""
    return _(_NAMES[category].kind)


def meaning(category: Category) -> str:
    return _(_NAMES[category].meaning)


def other_names(category: Category) -> str:
    """Empty where it has only the one."""
    english = _NAMES[category].kind
    names = current().messages.pgettext(OTHER_NAMES, english)
    return "" if names in (english, kind(category)) else names


def in_words(hand: Ranked | Category) -> str:
    """As a sentence names it: "a full house", "a pair of 9s with a king"."""
    category, ranks = (hand, ()) if isinstance(hand, Category) else (hand.category, hand.ranks)
    defining, sides = ranks[: defining_count(category)], ranks[defining_count(category) :]
    names = map(the_rank if category in RUNS else ranks_of, defining)
    places = dict(zip(("first", "second"), names, strict=False))
    english = _NAMES[category].in_a_sentence[len(defining)]
    if english == _NAMES[category].kind:
        main = current().messages.pgettext(IN_A_SENTENCE, english)
    else:
        main = _(english, **places)
    if not sides:
        return main
    return _("%(hand)s with %(cards)s", hand=main, cards=listed(map(a_rank, sides)))


def headline(value: HandValue) -> str:
    """A hand without its kickers: "a pair of 9s", "king high"."""
    category, ranks = value
    if not ranks:
        return _("no cards")
    if category is Category.HIGH_CARD:
        return _("%(rank)s high", rank=_(RANK_WORDS[ranks[0]].bare))
    if category is Category.FLUSH:
        return _("%(a_rank)s-high flush", a_rank=a_rank(ranks[0]))
    if value == (Category.STRAIGHT_FLUSH, (ACE,)):
        return _("a royal flush")
    return in_words(HandValue(category, ranks[: defining_count(category)]))


def a_rank(rank: int) -> str:
    return _(RANK_WORDS[rank].any_one)


def the_rank(rank: int) -> str:
    return _(RANK_WORDS[rank].that_one)


def ranks_of(rank: int) -> str:
    return _(RANK_WORDS[rank].plural)
