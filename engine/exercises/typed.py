"""Marking a typed answer by its meaning: as a number, as cards, or as a few words."""

import re
import unicodedata
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from engine.cards import parse_cards
from engine.errors import UnreadableError
from engine.exercises import numbers
from engine.exercises.numbers import number_in, read_number
from engine.languages import N_, _
from engine.languages.catalogues import LANGUAGES
from engine.languages.glossary import in_english
from engine.liars.claims import Claim

_SUIT_WORDS = str.maketrans(
    {"♣": " clubs ", "♦": " diamonds ", "♥": " hearts ", "♠": " spades ", "\u2212": "-"}
)
_WORD = re.compile(r"(?:(?<!\w)-(?=\.?\d))?\d*[./]?\d+|[^\W\d]+|[<>=+%]")
_ARTICLE = re.compile(r"^(?:the|an|a(?! (?:[jqka]|\d+|high$)\b)|(?:one|1)(?= pair\b)) ")
"""Before a rank, and in “A high”, an “A” is an ace."""
_RANK_WORDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_SIGNS = {word: str(rank) for rank, word in enumerate(_RANK_WORDS, 2)} | {
    word: word[0] for word in ("jack", "queen", "king", "ace")
}
_SPELLINGS = (
    _SIGNS
    | {f"{word}s": f"{sign} s" for word, sign in _SIGNS.items()}
    | {"one": "1", "sixes": "6 s", "pairs": "pair"}
)
"""The one form in which each is compared: “nines” as “9s” is, which has two words."""
_WANTS_PER_CENT = N_(
    "what percent, what per cent, which percent, which per cent, as a percent, as a per cent, "
    "in percent, in per cent, what %, which %, as a %, in %"
)
"""The phrases by which a question asks for a percentage."""


def bare_words(text: str) -> str:
    """Without case, accents, a leading article or idle punctuation, and with ranks as signs.

    >>> bare_words("A Full-House!"), bare_words("A-2-3-4-5"), bare_words("x = -0.5")
    ('full house', 'a 2 3 4 5', 'x = -0.5')
    >>> bare_words("Three kings") == bare_words("3 Ks")
    True
    """
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_SUIT_WORDS))
    words = _WORD.findall(re.sub("[\u0300-\u036f'’]", "", letters))
    phrase = _ARTICLE.sub("", " ".join(words))
    phrase = re.sub(r"\b([jqka])s\b", r"\1 s", phrase)
    return " ".join(_SPELLINGS.get(word, word) for word in phrase.split()) or text


def cards_in(text: str) -> frozenset[int] | None:
    """In any order and spelling.

    >>> cards_in("the ace of diamonds and the nine of clubs") == cards_in("9 ♣, Ad")
    True
    """
    if re.search(r"\b(?:ten|jack|queen|king|ace)s\b", text.lower()):
        return None  # that “s” makes a plural, and no spade
    plain = re.sub(r"\b(?:the|and)\b|[&+]|[.!]$", " ", text.lower())
    plain = re.sub(r"(?<=\w) (?=[♣♦♥♠]|(?:clubs|diamonds|hearts|spades)\b)(?<! of )", "", plain)
    for rank, word in enumerate(_RANK_WORDS, 2):
        plain = re.sub(rf"\b{word}(?= of )", str(rank), plain)
    try:
        return frozenset(parse_cards(plain)) or None
    except UnreadableError:
        return None


def number_in_english(text: str) -> str:
    """The text itself, unless it is a number in another language's words.

    >>> number_in_english("1 de cada 4"), number_in_english("un trío")
    ('1 in 4', 'un trío')
    """
    return next((each for each in in_english(text) if number_in(each) is not None), text)


def is_number(text: str) -> bool:
    return number_in(number_in_english(text)) is not None


def require_one_reading(text: str) -> None:
    """Refuse a number such as 3.744, whose point may mark thousands or decimals."""
    if is_number(text) and (readings := numbers.other_spellings(text)):
        raise _read_in_two_ways(text, *readings)


def _read_in_two_ways(text: str, usual: str, other: str) -> ValueError:
    return ValueError(
        _(
            "“%(text)s” can be read in two ways. Type %(usual)s or %(other)s, as you mean it.",
            text=text,
            usual=usual,
            other=other,
        )
    )


def read_any_claim(text: str) -> Claim:
    """In any of the kit's languages.

    >>> str(read_any_claim("una pareja de jotas con un 7"))
    'a pair of jacks with a 7'
    """
    return next(filter(None, map(_claim_in, in_english(text))), None) or Claim.parse(text)


def meaning(text: str) -> Fraction | frozenset[int] | str:
    """The same for one answer, however it was typed."""
    if not cards_in(text):
        text = next(iter(in_english(text)), text)
    number = number_in(text)
    return (cards_in(text) or bare_words(text)) if number is None else number


def _claim_in(text: str) -> Claim | None:
    try:
        return Claim.parse(text)
    except UnreadableError:
        return None


def _same_once_translated(text: str, answer: str) -> bool:
    """Word for word, another language gives odd English, such as "three of a kind of kings"."""
    texts, answers = in_english(text), in_english(answer)
    pairs = [*product(texts, [answer, *answers])]
    if not cards_in(answer):  # "As" is a card, unless the student too writes Spanish
        pairs += product([text], answers)
    return any(_mean_the_same(ours, theirs) for ours, theirs in pairs)


def _mean_the_same(one: str, other: str) -> bool:
    claim = _claim_in(one)
    are_one_claim = claim is not None and claim == _claim_in(other)
    return are_one_claim or meaning(one) == meaning(other)


def _wants_per_cent(prompt: str) -> bool:
    """In any language, since the teacher's need not be the page's."""
    lists = (language.messages.gettext(_WANTS_PER_CENT) for language in LANGUAGES.values())
    phrases = [re.escape(phrase.strip()) for each in lists for phrase in each.split(",")]
    return bool(re.search(rf"\b(?:{'|'.join(filter(None, phrases))})", prompt, re.IGNORECASE))


class Typed(NamedTuple):
    answers: tuple[str, ...]
    within: Fraction = Fraction(0)
    """How far off a number may be."""
    prompt: str = ""

    def accepts(self, text: str) -> bool:
        """A ``ValueError`` asks for it again, so that a notation never costs a mark."""
        text = number_in_english(text)
        if self._is_right(text):
            return True
        if all(map(is_number, self.answers)):
            read_number(text)
        elif self._lacks_cards(text):
            raise ValueError(_("Type each card with its rank and suit, such as 10h or Q♠."))
        for usual, other in self._two_readings(text):
            if self._is_right(other):
                raise _read_in_two_ways(text, usual, other)
        return False

    def _lacks_cards(self, text: str) -> bool:
        """Whether the answers are cards and this is not. "As" may be Spanish for an ace instead."""
        are_cards = all(map(cards_in, self.answers))
        are_words_alike = in_english(text) and all(map(in_english, self.answers))
        return are_cards and not are_words_alike and not isinstance(meaning(text), frozenset)

    def _is_right(self, text: str) -> bool:
        return any(self._matches(text, answer) for answer in self.answers)

    def _matches(self, text: str, answer: str) -> bool:
        right = number_in(number_in_english(answer))
        if right is None:
            is_same = meaning(text) == meaning(answer) or bare_words(text) == bare_words(answer)
            return is_same or _same_once_translated(text, answer)
        if number_in(text) is None:
            return False
        if numbers.is_near(text, right, self.within):
            return True
        if not _wants_per_cent(self.prompt):
            return False
        # Asked for a percentage, “50” and “50%” say the same.
        bare = numbers.without_per_cent(text)
        if numbers.is_per_cent(text):
            return right > 1 and numbers.is_near(bare, right, self.within)
        return right <= 1 and numbers.is_near(f"{bare}%", right, self.within)

    def _two_readings(self, text: str) -> list[tuple[str, str]]:
        """Each way in which it may have meant something else: its usual reading, and that."""
        if (number := number_in(text)) is None:
            return []
        readings = [each] if (each := numbers.other_spellings(text)) else []
        bare = numbers.without_per_cent(text)
        if numbers.is_per_cent(text):
            readings.append((f"{float(number):.12g}", bare))
        elif any(number_in_english(answer).endswith(("%", "per cent")) for answer in self.answers):
            readings.append((f"{float(100 * number):.12g}%", f"{bare}%"))
        return readings
