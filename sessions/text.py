"""Checks on what people type."""

import re
import unicodedata

from engine.languages import _

NAME_LENGTH = 24
TITLE_LENGTH = 80
NOTE_LENGTH = 2000
_DIRECTION_CHANGES = re.compile("[\u202a-\u202e\u2066-\u2069]")
_BLANK_LETTERS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
"""Characters that draw nothing, though Unicode does not class them as formatting."""
_KITS_NAMES = re.compile(r"bot\b.*|you|someone")


def tidy(text: str, what: str, limit: int, *, required: bool = False) -> str:
    """One line, without control characters. ``what`` names the field in an error."""
    kept = (
        " " if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" else c for c in text
    )
    line = " ".join(upright("".join(kept)).split())
    if required and not any(unicodedata.category(c)[0] in "LNPS" for c in folded(line)):
        raise ValueError(_("%(what)s is missing.", what=what))
    if len(line) > limit:
        raise ValueError(
            _(
                "%(what)s can have %(most)s characters at most; this has %(count)s.",
                what=what,
                most=limit,
                count=len(line),
            )
        )
    return line


def upright(text: str) -> str:
    """Without the characters that would reverse the sentence around it."""
    return text if text.isascii() else _DIRECTION_CHANGES.sub("", text)


def folded(text: str) -> str:
    """The form in which names are compared: case, spacing and invisible characters aside."""
    if not text.isascii():
        text = _BLANK_LETTERS.sub("", unicodedata.normalize("NFKC", text))
        text = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return " ".join(text.casefold().split())


def loosely(name: str) -> list[str]:
    """The same for a name in another order, or without its accents and punctuation.

    >>> loosely("O’Neil, Zoë") == loosely("zoe oneil")
    True
    """
    letters = unicodedata.normalize("NFKD", folded(name))
    return sorted(re.findall(r"\w+", re.sub("[\u0300-\u036f'’]", "", letters))) or [letters]


def words_in(name: str) -> list[str]:
    """The parts by which a comment may mention someone."""
    return re.findall(r"\w\w+", folded(name))


def require_own_name(name: str) -> None:
    plain = folded(name)
    if _KITS_NAMES.fullmatch(plain) or plain in (folded(_("You")), folded(_("Someone"))):
        raise ValueError(_("At a table, “%(name)s” would be taken for someone else.", name=plain))
