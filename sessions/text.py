"""Checks on what people type."""

import unicodedata

NAME_LENGTH = 24
TITLE_LENGTH = 80
NOTE_LENGTH = 2000


def tidy(text: str, what: str, limit: int, *, required: bool = False) -> str:
    """One line, without control characters. ``what`` names the field in an error."""
    kept = (
        " " if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" else c for c in text
    )
    line = " ".join("".join(kept).split())
    if required and not line:
        raise ValueError(f"{what} is missing.")
    if len(line) > limit:
        raise ValueError(f"{what} can have {limit} characters at most; this has {len(line)}.")
    return line


def folded(text: str) -> str:
    """The form in which names are compared: case and spacing aside."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
