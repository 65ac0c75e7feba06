"""Reading a claim as people say it."""

import re

from engine.cards import ACE, RANKS
from engine.errors import UnreadableError
from engine.hands.values import Category, defining_count, describe
from engine.words import RANK_WORDS, rank_index

_SPOKEN = "two three four five six seven eight nine ten"
_RANK_OF = (
    dict(zip(_SPOKEN.split(), RANKS, strict=False))
    | {word.lower(): rank for rank in RANKS for word in (rank_index(rank), RANK_WORDS[rank].bare)}
    | {"t": 10, "deuce": 2, "trey": 3}
)
_RANK = rf"(?:{'|'.join(sorted(_RANK_OF, key=len, reverse=True))})(?:e?s)?"
_SUIT = re.compile(r"\b(?:club|diamond|heart|spade)s?\b|[♣♧♦♢♥♡♠♤]")
_FILLER = re.compile(r"\b(?:i have|the|an|and|of|kickers?|side cards?)\b")

# Each form, once the filler words are gone; # is a rank.
_FORMS = {
    Category.HIGH_CARD: "high card|high card #|# high",
    Category.PAIR: "(?:one |1 )?pair(?: #)?|(?:two|2) #",
    Category.TWO_PAIR: "(?:two|2) pairs?(?: including)?(?: #)?(?:(?: over)? #)?|pair # pair #",
    Category.THREE_OF_A_KIND: "(?:three kind|3 kind|trips?|set)(?: #)?|(?:three|3) #",
    Category.STRAIGHT: "straight(?: to #| # high)?|# high straight",
    Category.FLUSH: "flush(?: to #| # high)?|# high flush",
    Category.FULL_HOUSE: "(?:full house|boat)(?: #(?: full)?(?:(?: over)? #)?)?|# full(?: #)?",
    Category.FOUR_OF_A_KIND: "(?:four kind|4 kind|quads?)(?: #)?|(?:four|4) #",
    Category.STRAIGHT_FLUSH: "straight flush(?: to #| # high)?|# high straight flush",
    Category.FIVE_OF_A_KIND: "(?:five kind|5 kind)(?: #)?|(?:five|5) #",
}


def read_claim(text: str) -> tuple[Category, tuple[int, ...]]:
    """The category and ranks that the text names, not yet checked against each other."""
    if not isinstance(text, str):
        raise UnreadableError(f"A claim is read from text such as 'a pair of 9s', not {text!r}.")
    if _SUIT.search(text.lower()):
        raise UnreadableError("Suits cannot be claimed. Say “a flush”, or “a flush with an ace”.")
    plain = re.sub(r"[-,.:;!()]", " ", re.sub("['’]", "", text.lower()))
    # "a" is an article, unless nothing follows that it could be the article of.
    plain = re.sub(r"\ba\s+(?!high\s*(?:$|with|straight|flush)|kicker|and\b)(?=\S)", "", plain)
    main, *extras = (" ".join(part.split()) for part in _FILLER.sub(" ", plain).split("with"))
    side_words = " ".join(extras).split()
    named = _read_main(main)
    if named is None or not all(re.fullmatch(_RANK, word) for word in side_words) or "" in extras:
        raise UnreadableError(
            f"{text!r} is not a claim. Name a hand, such as “a pair”, “three 9s” or "
            "“a pair of jacks with a 7”."
        )
    category, ranks = named
    if any(word not in _RANK_OF for word in side_words):
        raise UnreadableError("Side cards are single cards: say “with a 7”, not “with 7s”.")
    defining = defining_count(category)
    if side_words and len(ranks) < defining:
        raise UnreadableError(
            f"Name the ranks of {describe(category)} before any side card, "
            "as in “a pair of 9s with an ace”."
        )
    sides = sorted([*ranks[defining:], *map(_rank, side_words)], reverse=True)
    if category is Category.TWO_PAIR:
        ranks.sort(reverse=True)
    return category, (*ranks[:defining], *sides)


def _read_main(words: str) -> tuple[Category, list[int]] | None:
    if words in ("royal flush", "royal"):
        return Category.STRAIGHT_FLUSH, [ACE]
    for category, forms in _FORMS.items():
        if found := re.fullmatch(forms.replace("#", f"({_RANK})"), words):
            return category, [_rank(word) for word in found.groups() if word]
    return None


def _rank(word: str) -> int:
    return next(_RANK_OF[stem] for stem in (word, word[:-1], word[:-2]) if stem in _RANK_OF)
