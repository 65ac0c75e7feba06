"""Cards as self-contained SVG, so that they look the same in a notebook, a page and print."""

from collections.abc import Iterable
from functools import cache
from html import escape
from typing import Protocol

from engine.languages import _
from engine.words import card_name, rank_index


class Face(Protocol):
    """What it takes to draw a card."""

    @property
    def rank(self) -> int: ...
    @property
    def suit(self) -> int | None: ...


# Suits are paths in a 20 by 20 box: fonts would turn the symbols into emoji on some phones.
_SUIT_PATHS = (
    "M10 1a4.3 4.3 0 0 0-3.4 6.9A4.3 4.3 0 1 0 9 13.9Q8.8 17.5 6.5 19h7Q11.2 17.5 11 13.9"
    "A4.3 4.3 0 1 0 13.4 7.9 4.3 4.3 0 0 0 10 1z",
    "M10 0Q13.5 5.5 18 10 13.5 14.5 10 20 6.5 14.5 2 10 6.5 5.5 10 0z",
    "M10 19C7 14.5 1 11 1 6.2 1 .9 8.2.3 10 5.4 11.8.3 19 .9 19 6.2 19 11 13 14.5 10 19z",
    "M10 0C7 4.5 1.5 7.5 1.5 11.7c0 4.2 5.3 5 7.6 1.9Q8.8 17.5 6.5 19h7Q11.2 17.5 10.9 13.6"
    "c2.3 3.1 7.6 2.3 7.6-1.9C18.5 7.5 13 4.5 10 0z",
)
_STAR = "M10 0l2.9 6.6 7.1.7-5.4 4.8 1.6 7L10 15.4 3.8 19.1l1.6-7L0 7.3l7.1-.7z"
_BLACK, _RED, _PURPLE = "#1b2430", "#c0202c", "#6b34a8"


def _card(label: str, drawing: str) -> str:
    return (
        f'<svg class="bl-card" viewBox="0 0 60 84" width="60" height="84" role="img" '
        f'aria-label="{escape(label)}"><rect x=".5" y=".5" width="59" height="83" rx="6" '
        f'fill="#fff" stroke="#a9a69c"/>{drawing}</svg>'
    )


def face(card: Face) -> str:
    return _card(card_name(card.rank, card.suit), _pips(card.rank, card.suit))


@cache
def _pips(rank: int, suit: int | None) -> str:
    if suit is None:
        mark, colour = _STAR, _PURPLE
        index, size = "JOKER", 14
    else:
        mark, colour = _SUIT_PATHS[suit], _RED if suit in (1, 2) else _BLACK
        index, size = rank_index(rank), 24
    squeeze = {2: 23, 5: 49}.get(len(index))
    fit = f' textLength="{squeeze}" lengthAdjust="spacingAndGlyphs"' if squeeze else ""
    return (
        f'<g fill="{colour}"><text x="5" y="{size}" font-size="{size}" font-weight="700" '
        f'font-family="Arial,Helvetica,sans-serif"{fit}>{index}</text>'
        f'<path transform="translate(6 28)scale(.72)" d="{mark}"/>'
        f'<path transform="translate(22 45)scale(1.65)" d="{mark}"/></g>'
    )


def back() -> str:
    return _card(
        _("face-down card"),
        '<rect x="4" y="4" width="52" height="76" rx="3.5" fill="#27467a"/>'
        '<path d="M30 14 48 42 30 70 12 42zM30 27l10 15-10 15-10-15z" fill="none" '
        'stroke="#c9d6ee" stroke-width="1.5"/>',
    )


def row(cards: Iterable[Face] = (), hidden: int = 0) -> str:
    drawn = back() * hidden + "".join(map(face, cards))
    return f'<span style="display:inline-flex;flex-wrap:wrap;gap:4px">{drawn or "no cards"}</span>'


def sheet(title: str, lines: Iterable[tuple[str, str]]) -> str:
    """A titled table of labels (text) beside drawings (HTML)."""
    cell = 'style="text-align:left;padding:4px 12px 4px 0"'
    rows = "".join(
        f"<tr><th {cell}>{escape(label)}</th><td {cell}>{drawn}</td></tr>" for label, drawn in lines
    )
    return f"<p><b>{escape(title)}</b></p><table>{rows}</table>"
