"""Numbers as students type them, and whether one is near enough to the right one."""

import re
import unicodedata
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction

from engine.languages import N_, _

LONGEST = 40
_NOT_A_NUMBER = N_("Type a number, such as 12, 0.25, 1/4 or 25%.")
_DECIMAL = re.compile(r"(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?")
_COMMAS_FOR_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_POINTS_FOR_THOUSANDS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+(,\d+)?")
_EITHER_WAY = re.compile(r"(?<![\d.,])([1-9]\d{0,2})([.,])(\d{3})(?![\d.,])")
_MIXED = re.compile(r"(\d+) (\d+ ?/ ?\d+)")
_ONE_IN = re.compile(r"1 ?in(.+)")
_FIGURES = range(2, 13)
_KEPT_OF_A_FLOAT = Fraction(1, 10**12)


def read_number(text: str) -> Fraction:
    """In its usual reading: see ``other_spellings`` for a text that has another.

    >>> [str(read_number(text)) for text in ("5,108", "0,25", "25 %", "1/4", "1 in 4", "1½")]
    ['5108', '1/4', '1/4', '1/4', '1/4', '3/2']
    """
    plain = _plain(text)
    sign = -1 if plain.startswith("-") else 1
    scale = Fraction(1, 100) if plain.endswith("%") else 1
    bare = re.sub(r"^[-+]|%$", "", plain).strip()
    whole, rest = mixed.groups() if (mixed := _MIXED.fullmatch(bare)) else ("0", bare)
    top, *bottom = map(_decimal, re.split("/|in|out of", rest, maxsplit=1))
    if bottom == [0]:
        raise ValueError(_("Nothing can be divided by 0."))
    return sign * scale * (int(whole) + (top / bottom[0] if bottom else top))


def number_in(text: str) -> Fraction | None:
    try:
        return read_number(text)
    except ValueError:
        return None


def _plain(text: str) -> str:
    """In ASCII, and with a space before a sign such as ½, so that 1½ does not become 11/2."""
    kinds = {sign: unicodedata.decomposition(sign).partition(" ")[0] for sign in text[:LONGEST]}
    if len(text) > LONGEST or {"<super>", "<sub>"} & {*kinds.values()}:  # 2³ is not 23
        raise ValueError(_(_NOT_A_NUMBER))
    spaced = "".join(f" {sign}" if kinds[sign] == "<fraction>" else sign for sign in text)
    plain = " ".join(unicodedata.normalize("NFKC", spaced).lower().split())
    plain = re.sub("[\u2212\u2013]", "-", plain).replace("\u2044", "/")
    return re.sub(" ?per ?cent$", "%", plain)


def _decimal(text: str) -> Fraction:
    digits = re.sub(r"(?<=\d) (?=\d{3}\b)", "", text.strip())
    if _COMMAS_FOR_THOUSANDS.fullmatch(digits):
        digits = digits.replace(",", "")
    elif _POINTS_FOR_THOUSANDS.fullmatch(digits) and not _DECIMAL.fullmatch(digits):
        digits = digits.replace(".", "")
    digits = digits.replace(",", ".")
    if not _DECIMAL.fullmatch(digits):
        raise ValueError(_(_NOT_A_NUMBER))
    return Fraction(digits)


def other_spellings(text: str) -> tuple[str, str] | None:
    """If its point or comma may mark thousands or decimals: both readings, the usual one first.

    >>> other_spellings("5.108"), other_spellings("1 in 1,125"), other_spellings("0.125")
    (('5.1080', '5108'), ('1 in 1125', '1 in 1.1250'), None)
    """
    found = _EITHER_WAY.search(text)
    if found is None:
        return None
    whole, decimal = _EITHER_WAY.sub(r"\1\3", text), _EITHER_WAY.sub(r"\1.\g<3>0", text)
    return (whole, decimal) if found[2] == "," else (decimal, whole)


def is_per_cent(text: str) -> bool:
    return _plain(text).endswith("%")


def without_per_cent(text: str) -> str:
    return _plain(text).removesuffix("%").strip()


def is_near(text: str, right: Fraction, within: Fraction) -> bool:
    """Within the margin, or with none, exact or properly rounded."""
    given = read_number(text)
    if within or given == right:
        return abs(given - right) <= within
    if _ONE_IN.fullmatch(_plain(text)) and right:
        one_in = (1 / right).limit_denominator(1000)  # without the error of a float
        return (_is_long(right) or _is_long(one_in)) and 1 / given in _roundings(one_in)
    return _is_long(right) and (given in _roundings(right) or abs(given - right) < _KEPT_OF_A_FLOAT)


def _is_long(number: Fraction) -> bool:
    """Whether it has over four decimal places, and so may be rounded."""
    return (number * 10**4).denominator != 1


def _roundings(number: Fraction) -> set[Fraction]:
    """To two figures or more, with halves going up, as in school."""
    contexts = (Context(figures, ROUND_HALF_UP) for figures in _FIGURES)
    return {number, *(Fraction(each.divide(*number.as_integer_ratio())) for each in contexts)}
