"""A notebook's prose is translated a paragraph at a time, so an edit loses only its own."""

import re
from html import escape

from engine.languages import _
from widgets.core.pages import anchors_in

_BETWEEN_PARAGRAPHS = re.compile(r"(\s*\n[ \t]*\n)")


def paragraphs(markdown: str) -> list[str]:
    return [each for each in _BETWEEN_PARAGRAPHS.split(markdown.strip())[::2] if each]


def translated(markdown: str) -> str:
    """In the page's language. A paragraph that the catalogue lacks stays as it was written."""
    return "".join(map(_paragraph, _BETWEEN_PARAGRAPHS.split(markdown.rstrip())))


def _paragraph(written: str) -> str:
    """A class is sent to a step by its heading as it was written, so that anchor stays."""
    text = _(written)
    lost = (anchor for anchor in anchors_in(written) if anchor not in anchors_in(text))
    return text + "".join(f'<span id="{escape(anchor)}"></span>' for anchor in lost)
