"""Marking answers that are typed: a number in any usual form, or a few words."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_DECIMAL = re.compile(r"-?(\d+\.?\d*|\.\d+)")
_KEPT_OF_A_FLOAT = Fraction(1, 10**12)


def read_number(text: str) -> Fraction:
    """
    >>> [str(read_number(text)) for text in ("5,108", "0,25", "25 %", "1/4", "1 in 4")]
    ['5108', '1/4', '1/4', '1/4', '1/4']
    """
    plain = unicodedata.normalize("NFKC", text).lower().replace("−", "-").replace("\u2044", "/")
    plain = re.sub(r"(?<=\d) (?=\d{3}\b(?! ?/))", "", plain.strip())
    parts = [part.strip() for part in re.split("/|in|out of", plain.removesuffix("%"))]
    parts = [p.replace(",", "" if _THOUSANDS.fullmatch(p) else ".") for p in parts]
    if len(parts) > 2 or not all(_DECIMAL.fullmatch(part) for part in parts) or len(text) > 40:
        raise ValueError("Type a number, such as 12, 0.25, 1/4 or 25%.")
    top, bottom = (*map(Fraction, parts), Fraction(1))[:2]
    if not bottom:
        raise ValueError("Nothing can be divided by 0.")
    return top / bottom / (100 if plain.endswith("%") else 1)


def gist(text: str) -> str:
    """Without case, accents, punctuation or a leading article."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    words = re.findall(r"\w+", re.sub("[\u0300-\u036f'’]", "", letters))
    return " ".join(words[1:] if words[1:] and words[0] in ("a", "an", "the") else words)


class Typed(NamedTuple):
    answers: tuple[str, ...]
    within: Fraction | None = None
    """How far off a number may be. None if the answers are words."""

    def accepts(self, text: str) -> bool:
        if self.within is None:
            return (gist(text) or text) in (gist(answer) or answer for answer in self.answers)
        given = read_number(text)
        return any(
            abs(given - right) <= self.within or (not self.within and _rounds_to(right, given))
            for right in map(read_number, self.answers)
        )


def _rounds_to(right: Fraction, given: Fraction) -> bool:
    """An answer with over four decimal places may be given to two figures or more."""
    if (right * 10**4).denominator == 1:
        return False
    roundings = (Fraction(f"{float(right):.{figures}g}") for figures in range(2, 13))
    return given in roundings or abs(given - right) < _KEPT_OF_A_FLOAT
