"""The game's words as students type them in other languages, put into English to be marked.

Every language is tried, whichever the page is in, so that an answer always has the same mark.
"""

import re
import unicodedata
from functools import cache

from engine.languages import Language
from engine.languages.catalogues import LANGUAGES

CONTEXT = "typed"
"""Under it, a catalogue lists each word's spellings, with commas between them."""
WORDS = (
    *("high card", "pair", "two pair", "three of a kind", "straight", "flush", "full house"),
    *("four of a kind", "straight flush", "royal flush", "five of a kind"),
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens"),
    *("jack", "queen", "king", "ace", "jacks", "queens", "kings", "aces", "joker"),
    *("clubs", "diamonds", "hearts", "spades"),
    *("the", "of", "and", "with", "including", "to", "in", "per cent"),
)
_FOREIGN_WORD = re.compile(r"[^\W\d_]{2,}|[^\W\d_jqka]")
"""A letter that stands for a rank is the same in any language."""


def in_english(typed: str) -> list[str]:
    """One reading for each language whose glossary has all of its words.

    >>> in_english("¡Un trío de Reyes!"), in_english("un trío de músicos")
    (['the three of a kind of kings!'], [])
    """
    plain = _plain(typed)
    if not _FOREIGN_WORD.search(plain):
        return []
    readings = (_reading(plain, language) for language in LANGUAGES.values())
    return [reading for reading in readings if reading]


def _reading(plain: str, language: Language) -> str | None:
    english, spellings = _glossary(language)
    if not english or _FOREIGN_WORD.search(spellings.sub("", plain)):
        return None
    return spellings.sub(lambda found: english[found[0]], plain)


@cache
def _glossary(language: Language) -> tuple[dict[str, str], re.Pattern[str]]:
    """The English for each spelling, and a pattern that finds them, the longest first."""
    english: dict[str, str] = {}
    for word in WORDS:
        spellings = language.messages.pgettext(CONTEXT, word)
        if spellings != word:
            english |= dict.fromkeys(filter(None, map(_plain, spellings.split(","))), word)
    longest_first = sorted(english, key=len, reverse=True)
    return english, re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first))})\b")


def _plain(text: str) -> str:
    """Without case, accents, or the marks that open a Spanish question or cry."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return " ".join(re.sub("[\u0300-\u036f¡¿]", "", letters).split())
